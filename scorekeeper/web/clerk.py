"""Imports and whole-group exports. Each kind has a process of its own, so that no tap waits."""

import gc
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import TypeVar

from flask import Flask, current_app
from flask.ctx import AppContext
from sqlalchemy import URL

from scorekeeper.store import archive
from scorekeeper.store.database import NotSavedError, db
from scorekeeper.store.imports import reading, staging, uploads
from scorekeeper.store.imports.preview import Failure
from scorekeeper.store.setup import open_store
from scorekeeper.web.problem import ProblemError
from scorekeeper.worker import Worker

T = TypeVar("T")

_MOST_IMPORTS, _MOST_EXPORTS = 16, 4  # Running or waiting, in this process.


class Clerk:
    def __init__(self) -> None:
        self._importer, self._exporter = Worker(), Worker()
        self._import_places = threading.BoundedSemaphore(_MOST_IMPORTS)
        self._export_places = threading.BoundedSemaphore(_MOST_EXPORTS)
        self._closed = False

    def read(self, batch: str) -> Future[None] | None:
        """Starts reading an upload. Its row tells any process how that is going."""
        if not self._import_places.acquire(blocking=False):
            busy = Failure("interrupted", "Many files are being read. Try again in a minute.")
            uploads.conclude(batch, "failed", busy)
            return None
        job = self._importer.start(_with_store, db.engine.url, partial(reading.read_upload, batch))
        job.add_done_callback(lambda _: self._import_places.release())
        watched = (current_app.app_context(), batch, job)
        threading.Thread(target=self._watch, args=watched, daemon=True).start()
        return job

    def sweep(self) -> None:
        """If there is no place for it, each import that is waiting sweeps anyway."""
        if self._import_places.acquire(blocking=False):
            job = self._importer.start(_with_store, db.engine.url, staging.sweep)
            job.add_done_callback(lambda _: self._import_places.release())

    def export(self, group_id: str, kind: str, year: int | None) -> tuple[bytes, str]:
        if not self._export_places.acquire(blocking=False):
            message = "Several groups are being exported at once. Try again in a minute."
            raise ProblemError(429, "too_many_exports", message)
        try:
            db.session.close()
            asked = partial(archive.export_group, group_id, kind, year)
            return self._exporter.start(_with_store, db.engine.url, asked).result()
        finally:
            self._export_places.release()

    def close(self) -> None:
        self._closed = True
        for worker in (self._importer, self._exporter):
            worker.close(interrupt=True)

    def _watch(self, context: AppContext, batch: str, job: Future[None]) -> None:
        """Its heartbeat is how a page tells a slow file from a server that has died."""
        with context:
            while not wait([job], uploads.HEARTBEAT.total_seconds()).done and not self._closed:
                with suppress(NotSavedError):
                    uploads.keep_alive(batch)
            if not self._closed and (error := job.exception()):
                current_app.logger.error("An import failed", exc_info=error)
                with suppress(NotSavedError):
                    uploads.interrupt(batch)


def _with_store(url: URL, job: Callable[[], T]) -> T:
    """In the worker process."""
    # Games live until the job ends, and looking for garbage among them took a fifth of its time.
    gc.set_threshold(200_000)
    app = Flask("scorekeeper")
    open_store(app, url)
    with app.app_context():
        try:
            return job()
        finally:
            db.session.close()
            db.engine.dispose()
