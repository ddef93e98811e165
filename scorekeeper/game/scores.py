"""The score sheet's lines: what each completed round was worth."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from scorekeeper.game.round import Round
from scorekeeper.rules.scoring import Formula, extend_run, tidy


class Adjustment(Struct, frozen=True):
    round: int
    player: int
    points: float
    note: str = ""


class Line(Struct, frozen=True):
    """One completed round, by player number."""

    points: Mapping[int, float] = {}  # The formula's score, plus runs and adjustments.
    run_points: Mapping[int, float] = {}
    earned: Mapping[int, float] = {}  # The sum of `points` over this line and all before it.
    runs: Mapping[int, int] = {}  # Made bids in a row so far; negative for misses.


def score_round(
    round_: Round, previous: Line, formula: Formula, adjustments: Sequence[Adjustment]
) -> Line:
    points: dict[int, float] = {}
    run_points, runs = {}, dict(previous.runs)
    for player in round_.order:
        points[player] = formula.points(round_.bids[player], round_.tricks[player], round_.cards)
        if formula.runs:
            runs[player], run_points[player] = extend_run(
                formula.runs, runs.get(player, 0), made=round_.made(player), cards=round_.cards
            )
            points[player] += run_points[player]
    for adjustment in adjustments:
        if adjustment.round == round_.number:
            points[adjustment.player] = points.get(adjustment.player, 0) + adjustment.points
    earned = {**previous.earned}
    for player, worth in points.items():
        points[player] = tidy(worth)
        earned[player] = tidy(earned.get(player, 0) + worth)
    return Line(points, run_points, earned, runs)
