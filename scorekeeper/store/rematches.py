"""The game that follows a game, and the browsers that move on to it."""

from sqlalchemy import select

from scorekeeper.game.commands import HandToComputer
from scorekeeper.game.sight import SCORER
from scorekeeper.store import games, keys
from scorekeeper.store.database import db, writing
from scorekeeper.store.models import GameRow, Grant, Key
from scorekeeper.store.news import News, announce


def under_way(row: GameRow) -> GameRow | None:
    """The game that the table is playing now, however many rematches on."""
    while row.rematch_id and (rematch := games.find(row.rematch_id)):
        if not rematch.finished:
            return rematch
        row = rematch
    return None


def locked(game_id: str) -> GameRow:
    """Inside `writing()`, so that two people who ask for a rematch at once get the same one."""
    row = db.session.get(GameRow, game_id, with_for_update=True, populate_existing=True)
    if row is None:
        raise games.NoSuchGameError(game_id)
    return row


def bring_everyone(old: GameRow, new: GameRow) -> None:
    """Each browser keeps its part: the pen, a place to watch from, or its seat.

    Old links do not, or replacing a link to the new game would lock nobody out.
    """
    game = games.timeline_of(old).game
    old_keys = select(Key).filter_by(game_id=old.id).order_by(Key.seat)
    with writing():
        for key in db.session.scalars(old_keys).all():
            devices = db.session.scalars(select(Grant.device).filter_by(key_id=key.id)).all()
            if devices and key.seat in game.seated:
                heir = games.take_seat(new.id, SCORER, game.seated.index(key.seat))
            else:
                heir = keys.game_key(new.id, key.role if key.seat is None else "watch")
            for device in devices:
                keys.grant(device, heir)
        for seat, player in enumerate(game.seated):
            if level := game.stand_ins.get(player):
                games.submit(new.id, SCORER, HandToComputer(seat, level))
        old.rematch_id = new.id
        db.session.refresh(new)
        announce(News(old.id))  # A page that loses its stream asks what has changed.
