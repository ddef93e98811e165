"""What the pad's script needs to answer taps on its own: the plan, the entries and the points."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from scorekeeper.game import facts
from scorekeeper.game.round import Round
from scorekeeper.game.state import Game
from scorekeeper.game.timeline import Step, Timeline
from scorekeeper.web.assets import asset_version
from scorekeeper.web.pages.screen import round_title
from scorekeeper.wording.history import describe_step

_STEPS_KEPT = 30  # How far back undo reaches with no connection.
_ROUNDS_BEHIND = 8  # More than those steps of bids and tricks can span.
_TAPS = (facts.RoundOpened, facts.BidMade, facts.TricksCounted, facts.TrumpNamed)


def pad_state(timeline: Timeline) -> dict[str, Any]:
    """Sent with the page, and in answer to every tap."""
    game = timeline.game
    first = max(len(game.lines) - _ROUNDS_BEHIND, 0)
    rounds = (*game.rounds[first:], *game.rounds_to_come())
    return {
        "version": timeline.version,
        "layout": _layout(game),
        "finished": game.phase == "finished",
        "totals": game.totals,
        "rounds": [_round(game, round_) for round_ in rounds],
        "undo": _steps(timeline.done, first),
        "redo": _steps(timeline.undone, first),
        "applied": [entry.id for entry in timeline.entries[-_STEPS_KEPT:]],
    }


def pad_rules(game: Game) -> dict[str, Any]:
    """Sent with the page only. `points` is by hand size, bid and tricks."""
    points = game.rules.scoring.points
    return {
        "names": [player.name for player in game.players],
        "atOnce": game.rules.bidding == "at-once",
        "target": game.rules.target,
        "points": {
            cards: [
                [points(bid, won, cards) for won in range(cards + 1)] for bid in range(cards + 1)
            ]
            for cards in hand_sizes(game)
        },
    }


def hand_sizes(game: Game) -> list[int]:
    beyond_plan = [round_.cards for round_ in (*game.rounds, game.open_round) if round_]
    return sorted({*game.plan, *beyond_plan})


def _layout(game: Game) -> str:
    """Changes when the page itself must be loaded again, as it must after an upgrade."""
    fixed = (asset_version(), game.players, game.rules, hand_sizes(game), game.oversized_hand)
    return hashlib.sha256(msgspec.json.encode(fixed)).hexdigest()[:10]


def _round(game: Game, round_: Round) -> dict[str, Any]:
    scored = round_.number <= len(game.lines)
    return {
        "number": round_.number,
        "title": round_title(game, round_),
        "cards": round_.cards,
        "order": round_.order,
        "hook": game.rules.hook_applies(round_.cards),
        "points": dict(game.lines[round_.number - 1].points) if scored else None,
        **_entries(round_),
    }


def _entries(round_: Round) -> Mapping[str, Any]:
    return {"bids": round_.bids, "tricks": round_.tricks, "trump": round_.trump}


def _steps(steps: Sequence[Step], rounds_left_out: int) -> list[dict[str, Any]]:
    return [_step(step, rounds_left_out) for step in steps[-_STEPS_KEPT:]]


def _step(step: Step, rounds_left_out: int) -> dict[str, Any]:
    """A tap comes with the round before and after it. Anything else only the server can undo."""
    described: dict[str, Any] = {"id": step.entry.id, "label": describe_step(step)}
    before = step.before.open_round
    is_tap = all(isinstance(fact, _TAPS) for fact in step.entry.facts)
    if is_tap and before and before.number > rounds_left_out:
        started = step.after.rounds[before.number - 1 : before.number]
        if after := started[0] if started else step.after.open_round:
            described |= {
                "round": before.number,
                "before": _entries(before),
                "after": _entries(after),
            }
    return described
