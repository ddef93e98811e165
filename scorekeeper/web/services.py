"""What an app keeps between requests, besides its database."""

import threading
from dataclasses import dataclass, field

from flask import current_app

from scorekeeper.web.clerk import Clerk
from scorekeeper.web.settings import Settings
from scorekeeper.web.shared_screens import SharedScreens
from scorekeeper.worker import Worker


@dataclass
class Services:
    settings: Settings
    printer: Worker = field(default_factory=Worker)
    thinker: Worker = field(default_factory=lambda: Worker(processes=2))
    clerk: Clerk = field(default_factory=Clerk)
    screens: SharedScreens = field(default_factory=SharedScreens)
    threads: list[threading.Thread] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.stream_places = threading.BoundedSemaphore(self.settings.max_streams)
        self.follower_places = threading.BoundedSemaphore(2)
        self.pdf_places = threading.BoundedSemaphore(self.settings.max_pdfs)


def services() -> Services:
    found: Services = current_app.extensions["services"]
    return found
