"""A computer player against OpenSpiel's ISMCTS: two against two, each deal from both sides.

ISMCTS is told which cards are undealt, and the computer player is not.
"""

import argparse
from random import Random
from typing import Any, get_args

import pyspiel

from benchmarks.bots_common import one_round, play_round, with_interval
from scorekeeper.bots.players import choose
from scorekeeper.bots.position import Move, position_of
from scorekeeper.game.state import Game, Level
from scorekeeper.game.timeline import Timeline
from tests.support.openspiel import Mirror

PLAYERS = 4


def stock_ismcts(seed: int) -> Any:
    return pyspiel.ISMCTSBot(
        seed,
        pyspiel.RandomRolloutEvaluator(1, seed),
        7.0,  # Exploration, for rewards of 0 or 10.
        1000,  # Simulations a move.
        -1,  # No limit on the deals it imagines.
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        False,
        False,
    )


def play_side(timeline: Timeline, side: int, level: Level, rival: Any, rng: Random) -> Game:
    """Ours are the even seats for side 0, and the odd ones for side 1."""
    mirror = Mirror(timeline.game.rounds[0], "made-or-not")

    def chooser(game: Game, player: int) -> Move:
        if player % 2 == side:
            move = choose(level, position_of(game, player), rng)
        else:
            move = mirror.move_of(rival.step(mirror.state))
        mirror.play(move)
        return move

    return play_round(timeline, chooser)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--cards", type=int, default=7)
    parser.add_argument("--level", choices=get_args(Level), default="strong")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    shuffler, rng, rival = Random(args.seed), Random(f"{args.seed} moves"), stock_ismcts(args.seed)
    margins, our_made, their_made = [], 0, 0
    for _ in range(args.deals):
        timeline, lead = one_round(PLAYERS, args.cards, shuffler), 0.0
        for side in (0, 1):
            totals = play_side(timeline, side, args.level, rival, rng).totals
            ours, theirs = totals[side::2], totals[1 - side :: 2]
            lead += sum(ours) - sum(theirs)
            our_made += sum(map(bool, ours))
            their_made += sum(map(bool, theirs))
        margins.append(lead / PLAYERS)
    bids = PLAYERS * args.deals
    print(f"{args.level} less ISMCTS: {with_interval(margins)} points a round, {args.deals} deals")
    print(f"bids made: {our_made / bids:.1%} against {their_made / bids:.1%}")


if __name__ == "__main__":
    main()
