"""Who holds each seat of a digital deal, and the news of seats changing hands."""

from typing import NamedTuple

from scorekeeper.game.state import Game
from scorekeeper.wording.history import describe_seat_change


class SeatNews(NamedTuple):
    round: int
    text: str
    routine: bool  # A seat's first claim.


def in_play(game: Game) -> tuple[int, ...]:
    """Clockwise. Someone who leaves still plays out the hand that they were dealt."""
    dealt_in = game.open_round.order if game.open_round else ()
    return tuple(seat for seat in game.seating if seat in game.seated or seat in dealt_in)


def free_seats(game: Game) -> tuple[int, ...]:
    if game.phase == "finished":
        return ()
    return tuple(seat for seat in in_play(game) if not (seat in game.taken or game.bot_level(seat)))


def seat_news(game: Game) -> list[SeatNews]:
    news, claimed = [], set()
    for change in game.seat_changes:
        routine = change.kind == "taken" and change.player not in claimed
        news.append(SeatNews(change.round, describe_seat_change(game, change), routine))
        claimed.add(change.player)
    return news
