"""Tells this process, and on PostgreSQL the other ones, that a game or a key has changed."""

import logging
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from queue import SimpleQueue

import msgspec
from flask import current_app
from sqlalchemy import Engine, func, select

from scorekeeper.store.database import after_commit, db

LISTENER_NAME = "scorekeeper-listener"
HANG_UP = 0  # No game has this version.
_CHANNEL = "scorekeeper"

log = logging.getLogger(__name__)


class News(msgspec.Struct, frozen=True):
    topic: str  # The id of a game, or of a key that has been revoked.
    version: int = HANG_UP


class Turns:
    """Games in which a computer is to move, longest waiting first, and each only once."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: dict[str, None] = {}
        self._closed = False

    def put(self, game_id: str) -> None:
        with self._changed:
            self._waiting[game_id] = None
            self._changed.notify()

    def take(self) -> str | None:
        """Waits for a game, or gives None once closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return None
            del self._waiting[game_id := next(iter(self._waiting))]
            return game_id

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()


class Newsroom:
    """Passes news to the event streams and the computer players of this process."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._inboxes: dict[str, set[SimpleQueue[int]]] = {}
        self.closed = threading.Event()
        self.listening = threading.Event()  # To the other processes.
        self.computers_turns = Turns()

    @contextmanager
    def subscription(self, *topics: str) -> Iterator[SimpleQueue[int]]:
        inbox: SimpleQueue[int] = SimpleQueue()
        with self._lock:
            for topic in topics:
                self._inboxes.setdefault(topic, set()).add(inbox)
        if self.closed.is_set():
            inbox.put(HANG_UP)
        try:
            yield inbox
        finally:
            with self._lock:
                for topic in topics:
                    self._inboxes[topic].discard(inbox)
                    if not self._inboxes[topic]:
                        del self._inboxes[topic]

    def deliver(self, news: News) -> None:
        with self._lock:
            for inbox in self._inboxes.get(news.topic, ()):
                inbox.put(news.version)

    def hang_up_on_all(self) -> None:
        with self._lock:
            topics = list(self._inboxes)
        for topic in topics:
            self.deliver(News(topic))

    def close(self) -> None:
        self.closed.set()
        self.computers_turns.close()
        self.hang_up_on_all()

    def listen_to_other_processes(self, engine: Engine) -> None:
        """Runs until closed, in a thread of its own. PostgreSQL only."""
        import psycopg

        options: Mapping[str, str] = engine.dialect.create_connect_args(engine.url)[1]
        address = psycopg.conninfo.make_conninfo(
            **{name: value for name, value in options.items() if name != "context"}
            # It only ever waits, so without keepalives it would not notice a dead connection.
            | {"application_name": LISTENER_NAME, "keepalives_idle": "30", "connect_timeout": "3"}
        )
        while not self.closed.is_set():
            try:
                with psycopg.connect(address, autocommit=True) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    # News may have been missed. Browsers reconnect and hear the version.
                    self.hang_up_on_all()
                    self.listening.set()
                    while not self.closed.is_set():
                        for notice in connection.notifies(timeout=0.25):
                            self.deliver(msgspec.json.decode(notice.payload, type=News))
            except psycopg.Error as error:
                log.warning("Lost the database's notifications: %s", error)
                self.closed.wait(1)


def newsroom() -> Newsroom:
    room: Newsroom = current_app.extensions["newsroom"]
    return room


def announce(news: News) -> None:
    """Inside `writing()`. Nobody hears of a change that is not on disk."""
    room = newsroom()
    after_commit(lambda: room.deliver(news))
    if db.engine.name == "postgresql":
        db.session.execute(select(func.pg_notify(_CHANNEL, msgspec.json.encode(news).decode())))
