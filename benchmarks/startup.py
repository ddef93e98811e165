"""From running `scorekeeper` to having its first page.

The clock runs from starting the process until the whole home page has arrived on loopback. One
untimed start comes first, so that bytecode is cached as it is after an install. A first start has
an empty data folder and builds its database; a later start finds it there.
"""

import statistics
import time
from tempfile import TemporaryDirectory

from benchmarks.server_common import is_quick, ms_since, print_table, serving, spread


def start_once(folder: str) -> tuple[float, float]:
    """Milliseconds by the clock, and of processor time."""
    began = time.perf_counter()
    with serving(folder) as server:
        return ms_since(began), server.processor_ms()


def main() -> None:
    repeats = 2 if is_quick(__doc__) else 10
    starts: dict[str, list[tuple[float, float]]] = {"First": [], "Later": []}
    with TemporaryDirectory() as folder:
        start_once(folder)
    for _ in range(repeats):
        with TemporaryDirectory() as folder:
            for times in starts.values():
                times.append(start_once(folder))
    rows = []
    for name, times in starts.items():
        clock, processor = zip(*times, strict=True)
        rows.append([name, repeats, *spread(clock), f"{statistics.median(processor):,.0f} ms"])
    print_table(["Start", "Count", "Median", "95%", "Slowest", "Processor"], *rows)
    print("\nTarget: 1,500 ms.")


if __name__ == "__main__":
    main()
