"""Waiting for other threads and processes. The deadlines only stop a broken test from hanging."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

PATIENCE = 60


def eventually(condition):
    """Gives the first true answer."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return answer


def race(runners, job):
    """Calls `job(n)` in that many threads, which all start together."""
    start = threading.Barrier(runners)

    def run(number):
        start.wait(PATIENCE)
        return job(number)

    with ThreadPoolExecutor(runners) as pool:
        return list(pool.map(run, range(runners)))
