"""A finished game's story, in a few true lines."""

from collections.abc import Mapping
from itertools import groupby

from scorekeeper.game.state import Game
from scorekeeper.wording.phrases import count, listed

_SHORTEST_RUN_TOLD = 3


def story_of(game: Game) -> dict[str, str]:
    """By heading. A heading is left out when there is nothing to tell."""
    if game.phase != "finished" or not game.completed:
        return {}
    made = {
        player: record
        for player in range(len(game.players))
        if (record := [each.made(player) for each in game.completed if player in each.order])
    }
    story = {
        "Best bidder": _best_bidder(game, made),
        "Longest run": _longest_run(game, made),
        "Biggest comeback": _biggest_comeback(game),
    }
    return {heading: line for heading, line in story.items() if line}


def _best_bidder(game: Game, made: dict[int, list[bool]]) -> str:
    # Someone who played a round or two cannot out-bid those who played them all.
    records = {
        player: (sum(record) / len(record), len(record))
        for player, record in made.items()
        if 2 * len(record) >= len(game.completed)
    }
    best = _best(records)
    if not best or not any(record := made[best[0]]):
        return ""
    return f"{_names(game, best)} made {sum(record)} of {count(len(record), 'bid')}."


def _longest_run(game: Game, made: dict[int, list[bool]]) -> str:
    runs = {
        player: (max((len(list(run)) for hit, run in groupby(record) if hit), default=0),)
        for player, record in made.items()
    }
    best = _best(runs)
    (length,) = runs[best[0]]
    return f"{_names(game, best)} made {length} in a row." if length >= _SHORTEST_RUN_TOLD else ""


def _biggest_comeback(game: Game) -> str:
    """The widest gap to the lead that anyone went on to close."""
    sign = -1 if game.rules.scoring.low_wins else 1
    worst: dict[int, tuple[float, int]] = {}
    closed: list[tuple[float, int, int, int]] = []
    for number in range(1, len(game.lines) + 1):
        totals = {
            player: sign * game.running_total(number, player)
            for player, details in enumerate(game.players)
            if details.first_round <= number
        }
        for player, total in totals.items():
            if (gap := max(totals.values()) - total) > worst.get(player, (0, 0))[0]:
                worst[player] = (gap, number)
            elif gap == 0 and player in worst:
                closed.append((*worst.pop(player), number, player))
    if not closed:
        return ""
    gap, behind_after, led_after, player = max(closed)
    return (
        f"{game.name(player)} was {count(gap, 'point')} behind after round {behind_after}, "
        f"and at the top after round {led_after}."
    )


def _best(records: Mapping[int, tuple[float, ...]]) -> list[int]:
    return [player for player, record in records.items() if record == max(records.values())]


def _names(game: Game, players: list[int]) -> str:
    return listed(map(game.name, players)) + (" each" if len(players) > 1 else "")
