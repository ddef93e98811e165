"""Lists of games, read from their digests without loading any."""

from collections.abc import Sequence

from sqlalchemy import select

from scorekeeper.store.database import db
from scorekeeper.store.models import GameRow, Grant, Group, Key

_NEWEST_FIRST = (GameRow.updated_at.desc(), GameRow.id)


def games_of(device: str, *, finished: bool, limit: int, offset: int = 0) -> Sequence[GameRow]:
    """The games of a browser's groups, and those whose links it has opened."""
    held = select(Key).join(Grant).where(Grant.device == device).subquery()
    reached = (
        select(GameRow.id)
        .join(held, held.c.group_id == GameRow.group_id)
        .union(select(held.c.game_id))
    )
    order = (GameRow.played_on.desc().nulls_last(), *_NEWEST_FIRST) if finished else _NEWEST_FIRST
    return db.session.scalars(
        select(GameRow)
        .where(GameRow.id.in_(reached), GameRow.finished == finished)
        .order_by(*order)
        .limit(limit)
        .offset(offset)
    ).all()


def games_in_group(group_id: str | None, limit: int | None = None) -> Sequence[GameRow]:
    """None lists the games that belong to no group, as those made through the API do."""
    games = select(GameRow).filter_by(group_id=group_id, batch=None).order_by(*_NEWEST_FIRST)
    return db.session.scalars(games.limit(limit)).all()


def game_with_uid(group_id: str, uid: str) -> GameRow | None:
    games = select(GameRow).filter_by(group_id=group_id, uid=uid).order_by(*_NEWEST_FIRST)
    return db.session.scalars(games).first()


def all_groups() -> Sequence[Group]:
    return db.session.scalars(select(Group).order_by(Group.created_at)).all()
