"""Measurements. Run one from a checkout, as `python -m benchmarks.NAME`."""
