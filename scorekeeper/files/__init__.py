"""Games in and out of files: PDF, CSV, xlsx and JSON."""
