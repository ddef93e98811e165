"""Pages, the HTTP API and live updates."""
