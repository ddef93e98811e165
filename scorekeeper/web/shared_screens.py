"""A game's followers all ask for the same screen at the same moment, so it is made once."""

import threading
from collections import OrderedDict
from collections.abc import Callable

_SCREENS_KEPT = 200


class SharedScreens:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: OrderedDict[tuple[str, str], tuple[int, bytes]] = OrderedDict()

    def get(self, game_id: str, screen: str, version: int, make: Callable[[], bytes]) -> bytes:
        """`make` must give the same to everyone who names this screen, and not use the database."""
        with self._lock:
            kept = self._latest.pop((game_id, screen), None)
            if kept is None or kept[0] != version:
                kept = version, make()
            self._latest[game_id, screen] = kept
            if len(self._latest) > _SCREENS_KEPT:
                self._latest.popitem(last=False)
            return kept[1]
