"""Steps back through a digital deal, so that moves made at once can be shown one at a time."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace as changed

from scorekeeper.game.round import Round
from scorekeeper.game.state import Game


class Moment(NamedTuple):
    round: int
    step: int  # 0 is the deal. Each bid and card is a step, and the scoring is the last.


def present(game: Game) -> Moment:
    return _reached(game.rounds[-1])


def step_after(game: Game, seen: Moment) -> Moment:
    """The next thing that happened, or the present if nothing has."""
    if seen >= present(game):
        return present(game)
    if seen < _reached(game.rounds[seen.round - 1]):
        return Moment(seen.round, seen.step + 1)
    return Moment(seen.round + 1, 0)


def leap_after(game: Game, seen: Moment) -> Moment:
    """The present, unless the scoring of the round in `seen` would be missed on the way."""
    if seen < present(game) and seen < (end := _reached(game.rounds[seen.round - 1])):
        return end
    return present(game)


def steps_since(game: Game, moment: Moment) -> int:
    return (
        sum(_reached(each).step + 1 for each in game.rounds[moment.round - 1 :]) - moment.step - 1
    )


def rewound(game: Game, moment: Moment) -> Game:
    """The cards, bids and scores as they were. Names and seats are as they are now."""
    number, round_ = moment.round, game.rounds[moment.round - 1]
    if round_.complete and moment == _reached(round_):
        return replace(game, rounds=game.rounds[:number], lines=game.lines[:number])
    bids = dict(islice(round_.bids.items(), moment.step))
    round_ = changed(round_, bids=bids, plays=round_.plays[: moment.step - len(bids)], tricks={})
    earlier = number - 1
    return replace(game, rounds=(*game.rounds[:earlier], round_), lines=game.lines[:earlier])


def turn_id(game: Game, player: int) -> str | None:
    """Names the move that `player` is due to make. No later move of theirs has the same name."""
    round_ = game.open_round
    if round_ is None or not game.legal_moves(player):
        return None
    return f"{round_.number}-{len(round_.plays) if round_.all_bid else 'bid'}"


def _reached(round_: Round) -> Moment:
    return Moment(round_.number, len(round_.bids) + len(round_.plays) + round_.complete)
