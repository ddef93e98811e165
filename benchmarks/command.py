"""A command, from request to durable answer, and whether it slows down late in a long game.

One client sends seeded bids and counts of tricks through the API to a real server on loopback,
which keeps SQLite on disk in a temporary folder. The clock runs from sending the request to having
the whole answer. Processor time is the server's, divided by the number of commands.

The first row is whole classic games of four players. The others compare a 130-round game in round
121 with a game of the same plan in round 1, tap and tap about, so that other load on the machine
falls on both alike. Each round is taken back with undo, untimed, and entered again.
"""

import asyncio
import statistics
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.server_clients import Scorer
from benchmarks.server_common import Server, is_quick, print_table, serving, spread

LONG_PLAN = [5] * 130
LATE_ROUND = 121


async def whole_games(server: Server, games: int, rng: Random) -> tuple[list[float], float]:
    await (await Scorer.start(server.port, rng)).play_to(4)  # Warms the server up.
    scorers = [await Scorer.start(server.port, rng) for _ in range(games)]
    times, began = [], server.processor_ms()
    for scorer in scorers:
        while not scorer.finished:
            times.append(await scorer.tap())
    return times, (server.processor_ms() - began) / len(times)


async def early_and_late(server: Server, taps: int, rng: Random) -> dict[int, list[float]]:
    times: dict[int, list[float]] = {1: [], LATE_ROUND: []}
    scorers = {number: await Scorer.start(server.port, rng, rounds=LONG_PLAN) for number in times}
    await scorers[LATE_ROUND].play_to(LATE_ROUND)
    for _ in range(taps):
        for number, scorer in scorers.items():
            times[number].append(await scorer.tap())
            if scorer.view["round"] > number:
                while scorer.view["rounds"][number - 1]["bids"] != [None] * 4:
                    await scorer.undo()
    return times


def main() -> None:
    quick, rng = is_quick(__doc__), Random(1)
    with TemporaryDirectory() as folder, serving(folder) as server:
        times, processor = asyncio.run(whole_games(server, 1 if quick else 20, rng))
        by_round = asyncio.run(early_and_late(server, 20 if quick else 300, rng))
    print_table(
        ["Commands", "Count", "Median", "95%", "Slowest"],
        ["Classic games", len(times), *spread(times)],
        *([f"Round {n} of 130", len(each), *spread(each)] for n, each in by_round.items()),
    )
    ratio = statistics.median(by_round[LATE_ROUND]) / statistics.median(by_round[1])
    print(f"\nA command takes {processor:.1f} ms of processor time. Target: 95% within 15 ms.")
    print(f"Round {LATE_ROUND} takes {ratio:.2f} times as long as round 1. Target: 1.5 at most.")


if __name__ == "__main__":
    main()
