"""Makes the computer players' moves, thinking outside the write lock."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from random import Random

from flask import Flask

from scorekeeper.bots.players import choose
from scorekeeper.bots.position import position_of
from scorekeeper.game import commands
from scorekeeper.game.sight import Viewer
from scorekeeper.rules.errors import StaleCommandError
from scorekeeper.store import games
from scorekeeper.store.database import UNAVAILABLE, NotSavedError, db, now
from scorekeeper.store.news import newsroom
from scorekeeper.web.services import services

THREADS = 2
# A turn that has waited this long was dropped, by a restart or by a process that has gone.
_STALLED = timedelta(seconds=2)

log = logging.getLogger(__name__)


def play_turns(app: Flask) -> None:
    """Runs until the app closes. Games take one move each in turn, so none holds up the rest."""
    with app.app_context():
        turns = newsroom().computers_turns
    while game_id := turns.take():
        with _surviving_faults(app):
            _move(game_id)


def pick_up_dropped_turns(app: Flask) -> None:
    """Runs until the app closes."""
    with app.app_context():
        room = newsroom()
    while not room.closed.is_set():
        with _surviving_faults(app):
            for game_id in games.waiting_for_computers(now() - _STALLED):
                room.computers_turns.put(game_id)
        room.closed.wait(_STALLED.total_seconds())


@contextmanager
def _surviving_faults(app: Flask) -> Iterator[None]:
    with app.app_context():
        try:
            yield
        except (NotSavedError, *UNAVAILABLE) as error:
            log.warning("A computer player is waiting for the database: %s", error)
        except Exception:
            if not newsroom().closed.is_set():
                log.exception("A computer player could not move, and will try again")


def _move(game_id: str) -> None:
    if (row := games.find(game_id)) is None:
        return
    timeline = games.timeline_of(row)
    db.session.close()
    game = timeline.game
    seat, round_ = game.computer_to_move, game.open_round
    if seat is None or round_ is None or (level := game.bot_level(seat)) is None:
        return
    move = services().thinker.run(choose, level, position_of(game, seat), Random())
    # The version makes it exactly one move, however many processes have thought about it.
    command = (
        commands.Bid(round_.number, seat, move, version=timeline.version)
        if isinstance(move, int)
        else commands.PlayCard(round_.number, seat, move, version=timeline.version)
    )
    try:
        games.submit(game_id, Viewer("seat", seat), command)
    except (StaleCommandError, games.NoSuchGameError, games.GameFullError):
        return  # It has no next turn, or whoever changed it has queued that.
