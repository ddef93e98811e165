"""The way in to a digital deal."""

from flask import Blueprint

from scorekeeper.web.pages.access import Access, open_game
from scorekeeper.web.pages.deal.seating import free_seats
from scorekeeper.web.problem import ProblemError

blueprint = Blueprint("deal", __name__, url_prefix="/games/<game_id>")


def open_deal(game_id: str) -> Access:
    access = open_game(game_id)
    if access.row.mode != "deal":
        raise ProblemError(404, "only_in_a_deal", "This game is played with real cards.")
    return access


def first_page(access: Access) -> str:
    """Someone with no seat is offered one, if any is free."""
    return access.url(
        "deal.lobby" if free_seats(access.game) and not access.seats else "deal.table"
    )
