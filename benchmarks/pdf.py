"""A filled score sheet as a PDF, from request to last byte.

Seeded games are played to their end on a real server on loopback, and their sheets fetched through
the API on A4. The server's very first PDF also starts the worker process and loads WeasyPrint, so
it is given apart.
"""

import asyncio
import time
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.server_clients import Scorer
from benchmarks.server_common import Server, is_quick, ms_since, print_table, serving, spread

SHEETS = [(4, "classic"), (7, "classic"), (4, "whole-pack")]


async def fetch_sheet(scorer: Scorer) -> float:
    began = time.perf_counter()
    await scorer.connection.request(f"{scorer.api}/sheet.pdf")
    return ms_since(began)


async def measure(server: Server, repeats: int) -> None:
    rng = Random(1)
    scorers = [await Scorer.start(server.port, rng, count, preset=name) for count, name in SHEETS]
    for scorer in scorers:
        await scorer.play_to(len(scorer.view["rounds"]) + 1)
    first, rows = await fetch_sheet(scorers[0]), []
    for scorer in scorers:
        name = f"{len(scorer.view['players'])} players, {len(scorer.view['rounds'])} rounds"
        rows.append([name, repeats, *spread([await fetch_sheet(scorer) for _ in range(repeats)])])
    print_table(["Sheet", "PDFs", "Median", "95%", "Slowest"], *rows)
    print(f"\nThe first took {first:,.0f} ms. Target: 1,000 ms after the first.")


def main() -> None:
    repeats = 2 if is_quick(__doc__) else 20
    with TemporaryDirectory() as folder, serving(folder) as server:
        asyncio.run(measure(server, repeats))


if __name__ == "__main__":
    main()
