"""The game that follows a game, and the browsers that move on to it."""

from sqlalchemy import select

from scorekeeper.game.sight import SCORER
from scorekeeper.store import games, keys
from scorekeeper.store.database import db, writing
from scorekeeper.store.models import GameRow, Grant, Key
from scorekeeper.store.news import News, announce


def under_way(row: GameRow, device: str) -> GameRow | None:
    """The game's rematch, if it is still being played and this browser can open it."""
    rematch, _ = (row.rematch_id and keys.held_for(device, row.rematch_id)) or (None, ())
    return rematch if rematch and not rematch.finished else None


def locked(game_id: str) -> GameRow:
    """Inside `writing()`, so that two people who ask for a rematch at once get the same one."""
    row = db.session.get(GameRow, game_id, with_for_update=True, populate_existing=True)
    if row is None:
        raise games.NoSuchGameError(game_id)
    return row


def bring_everyone(old: GameRow, new: GameRow) -> None:
    """Each browser keeps its part: the pen, a place to watch from, or its seat."""
    seated = games.timeline_of(old).game.seated
    with writing():
        for key in db.session.scalars(
            select(Key).filter_by(game_id=old.id).order_by(Key.seat)
        ).all():
            devices = db.session.scalars(select(Grant.device).filter_by(key_id=key.id)).all()
            if devices and key.seat in seated:
                heir = games.take_seat(new.id, SCORER, seated.index(key.seat))
            else:
                heir = keys.game_key(new.id, key.role if key.seat is None else "watch")
            for device in devices:
                keys.grant(device, heir)
        old.rematch_id = new.id
        db.session.refresh(new)
        announce(News(old.id))  # A page that loses its stream asks what has changed.
