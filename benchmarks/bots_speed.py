"""How long the strong player thinks, by table size. Forced moves, which are free, are left out."""

import argparse
import statistics
import time
from random import Random

from benchmarks.bots_common import one_round, play_round
from scorekeeper.bots.players import choose
from scorekeeper.bots.position import Move, position_of
from scorekeeper.game.state import Game


def move_times(
    players: int, cards: int, moves: int, rng: Random
) -> tuple[list[float], list[float]]:
    """Processor and wall times in milliseconds, of whole rounds that hold at least `moves`."""
    processor: list[float] = []
    wall: list[float] = []

    def timed(game: Game, player: int) -> Move:
        began = time.process_time(), time.perf_counter()
        move = choose("strong", position_of(game, player), rng)
        if len(game.legal_moves(player)) > 1:
            processor.append(1000 * (time.process_time() - began[0]))
            wall.append(1000 * (time.perf_counter() - began[1]))
        return move

    while len(wall) < moves:
        play_round(one_round(players, cards, rng), timed)
    return processor, wall


def summary(times: list[float]) -> str:
    """The interval of the 95th percentile comes from the binomial spread of its rank."""
    ordered, rank = sorted(times), 0.95 * len(times)
    spread = 1.96 * (0.05 * rank) ** 0.5
    low, high = ordered[int(rank - spread) - 1], ordered[min(int(rank + spread), len(times) - 1)]
    typical, slow = statistics.median(times), ordered[int(rank)]
    return (
        f"median {typical:3.0f}, 95% {slow:3.0f} ({low:.0f} to {high:.0f}), most {max(times):3.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=120, help="at each table size")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = Random(args.seed)
    for players in range(3, 8):
        for cards in sorted({2, 7, 52 // players}):
            processor, wall = move_times(players, cards, args.moves, rng)
            table = f"{players} players, {cards:2} cards"
            print(
                f"{table}: processor ms {summary(processor)}; wall ms {summary(wall)}", flush=True
            )


if __name__ == "__main__":
    main()
