"""A game's followers all ask for the same screen at the same moment, so it is made once."""

import gzip
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from flask import Response, request

_SCREENS_KEPT = 200


class _Screen(NamedTuple):
    version: int
    plain: bytes
    zipped: bytes


class SharedScreens:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: OrderedDict[str, _Screen] = OrderedDict()

    def answer(self, name: str, version: int, mimetype: str, make: Callable[[], bytes]) -> Response:
        """`make` must give the same to everyone who names this screen, and not use the database."""
        with self._lock:
            screen = self._latest.pop(name, None)
            if screen is None or screen.version != version:
                plain = make()
                screen = _Screen(version, plain, gzip.compress(plain, compresslevel=1))
            self._latest[name] = screen
            if len(self._latest) > _SCREENS_KEPT:
                self._latest.popitem(last=False)
        if request.accept_encodings["gzip"]:
            return Response(screen.zipped, mimetype=mimetype, headers={"Content-Encoding": "gzip"})
        return Response(screen.plain, mimetype=mimetype)
