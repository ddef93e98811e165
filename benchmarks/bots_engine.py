"""The engine against OpenSpiel: turns, legal moves, trick winners and scores, in random rounds."""

import argparse
from random import Random

from benchmarks.bots_common import one_round
from tests.support.openspiel import SCORINGS, first_disagreement


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng, moves, disagreements = Random(args.seed), 0, 0
    for number in range(1, args.rounds + 1):
        players, scoring = rng.randint(3, 7), rng.choice(list(SCORINGS))
        cards = rng.randint(1, 51 // players)
        timeline = one_round(players, cards, rng, scoring, dealer=rng.randrange(players))
        moves += players * (cards + 1)
        if found := first_disagreement(timeline, scoring, rng):
            disagreements += 1
            print(f"round {number}, {found}")
    print(f"{disagreements} disagreements in {args.rounds:,} rounds of {moves:,} moves")
    if disagreements:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
