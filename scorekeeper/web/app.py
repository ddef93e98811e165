"""Builds the app."""

import threading
from collections.abc import Callable
from functools import partial

from flask import Flask
from flask_compress import Compress

from scorekeeper.files.templating import STATIC, TEMPLATES
from scorekeeper.store.database import database_url, db
from scorekeeper.store.news import newsroom
from scorekeeper.store.setup import open_store
from scorekeeper.web import api, assets, computers, errors, limits, pages, security
from scorekeeper.web.services import Services, services
from scorekeeper.web.settings import Settings


def create_app(settings: Settings | None = None, *, background: bool = True) -> Flask:
    """With `background` off, computers do not move and other processes are not heard."""
    settings = settings or Settings.from_environment()
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    app = Flask("scorekeeper", template_folder=TEMPLATES, static_folder=STATIC)
    app.config.update(
        MAX_ENTRIES=settings.max_entries,
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,  # An answer is kept for ever or not at all.
    )
    app.extensions["services"] = Services(settings)
    open_store(app, database_url(settings.database_url, settings.data_dir))
    Compress(app)
    for part in (limits, security, errors, assets, api, pages):
        part.install(app)
    if background:
        _start_background(app)
    return app


def close_app(app: Flask) -> None:
    """Ends the event streams, the background threads and the worker processes."""
    with app.app_context():
        newsroom().close()
        services().printer.close()
        services().thinker.close()
        services().clerk.close()
        for thread in services().threads:
            thread.join(timeout=1)
        db.engine.dispose()


def _start_background(app: Flask) -> None:
    with app.app_context():
        jobs: list[Callable[[], None]] = [partial(computers.play_turns, app)] * computers.THREADS
        jobs.append(partial(computers.pick_up_dropped_turns, app))
        if shared := db.engine.name == "postgresql":
            jobs.append(partial(newsroom().listen_to_other_processes, db.engine))
        for job in jobs:
            services().threads.append(thread := threading.Thread(target=job, daemon=True))
            thread.start()
        if shared:
            newsroom().listening.wait(timeout=5)
