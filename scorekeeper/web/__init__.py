"""Pages, the HTTP API and live updates."""

from scorekeeper.web.app import close_app, create_app
from scorekeeper.web.settings import Settings

__all__ = ["Settings", "close_app", "create_app"]
