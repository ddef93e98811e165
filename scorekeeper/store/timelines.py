"""Loads games from their entries, and keeps the busy ones in memory."""

import threading
from collections import OrderedDict

import msgspec
from flask import current_app
from sqlalchemy import select

from scorekeeper.game.facts import Entry
from scorekeeper.game.timeline import Timeline
from scorekeeper.store.database import after_commit, db
from scorekeeper.store.models import EntryRow

_GAMES_KEPT = 160
_decode_entry = msgspec.json.Decoder(Entry).decode


class TimelineCache:
    """Entries are never changed, so a cached game only ever needs the ones added since."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._timelines: OrderedDict[str, Timeline] = OrderedDict()

    def get(self, game_id: str, version: int) -> Timeline | None:
        """None if the game has been deleted since its row was read."""
        with self._lock:
            timeline = self._timelines.get(game_id)
        if timeline is None:
            if (timeline := read_timeline(game_id)) is None:
                return None
        elif timeline.version < version:
            timeline = timeline.extended(_entries(game_id, after=timeline.version))
        self.put(game_id, timeline)
        return timeline

    def put(self, game_id: str, timeline: Timeline) -> None:
        """A write that is rolled back must leave nothing here, so this waits for its commit."""
        after_commit(lambda: self._keep(game_id, timeline))

    def _keep(self, game_id: str, timeline: Timeline) -> None:
        with self._lock:
            kept = self._timelines.pop(game_id, timeline)
            self._timelines[game_id] = timeline if timeline.version > kept.version else kept
            if len(self._timelines) > _GAMES_KEPT:
                self._timelines.popitem(last=False)


def timeline_cache() -> TimelineCache:
    cache: TimelineCache = current_app.extensions["timelines"]
    return cache


def read_timeline(game_id: str) -> Timeline | None:
    """Straight from the database, leaving the cache to the games being played."""
    entries = _entries(game_id, after=0)
    return Timeline.load(entries) if entries else None


def stored_form(entry: Entry) -> str:
    text = msgspec.json.encode(entry).decode()
    _decode_entry(text)  # One entry that cannot be read back would lock everyone out of its game.
    return text


def _entries(game_id: str, after: int) -> list[Entry]:
    texts = db.session.scalars(
        select(EntryRow.entry)
        .where(EntryRow.game_id == game_id, EntryRow.sequence > after)
        .order_by(EntryRow.sequence)
    )
    return [_decode_entry(text) for text in texts]
