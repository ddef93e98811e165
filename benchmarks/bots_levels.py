"""Each level against the one below. Every deal is played twice, with the seats exchanged."""

import argparse
from random import Random

from benchmarks.bots_common import computers, one_round, play_round, with_interval
from scorekeeper.game.state import Level


def margins(
    better: Level, worse: Level, players: int, cards: int, deals: int, seed: int
) -> list[float]:
    """For each deal, how much more a seat scored on average when `better` held its cards."""
    shuffler, rng, found = Random(seed), Random(f"{seed} moves"), []
    for _ in range(deals):
        timeline, lead = (
            one_round(players, cards, shuffler, dealer=shuffler.randrange(players)),
            0.0,
        )
        for side in (0, 1):
            levels = [better if seat % 2 == side else worse for seat in range(players)]
            totals = play_round(timeline, computers(levels, rng)).totals
            lead += sum(totals[side::2]) - sum(totals[1 - side :: 2])
        found.append(lead / players)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60)
    parser.add_argument("--cards", type=int, default=7)
    parser.add_argument("--players", type=int, nargs="+", default=[3, 4, 6])
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    pairs: list[tuple[Level, Level]] = [("normal", "easy"), ("strong", "normal")]
    for better, worse in pairs:
        for players in args.players:
            lead = with_interval(margins(better, worse, players, args.cards, args.deals, args.seed))
            print(f"{better} less {worse}, {players} players: {lead} points a round", flush=True)


if __name__ == "__main__":
    main()
