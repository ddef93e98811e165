"""Runs slow work in other processes, where it cannot hold up a tap."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Worker:
    """Its processes start when first needed, and are replaced if one dies."""

    def __init__(self, processes: int = 1) -> None:
        self._processes = processes
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, Connection] | None = None

    def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        pool = self._current_pool()
        try:
            return pool.submit(job, *args, **kwargs).result()
        except BrokenProcessPool:
            return self._current_pool(broken=pool).submit(job, *args, **kwargs).result()

    def start(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Does not wait. If the process dies, the job fails and is not tried again."""
        pool = self._current_pool()
        try:
            return pool.submit(job, *args, **kwargs)
        except BrokenProcessPool:
            return self._current_pool(broken=pool).submit(job, *args, **kwargs)

    def close(self, *, interrupt: bool = False) -> None:
        """Without `interrupt`, the server cannot exit until the running jobs end."""
        with self._lock:
            if self._pool:
                self._pool.shutdown(wait=False, cancel_futures=True)
            if self._lifeline and interrupt:
                self._lifeline[1].close()

    def _current_pool(self, broken: ProcessPoolExecutor | None = None) -> ProcessPoolExecutor:
        with self._lock:
            if self._pool is None or self._pool is broken:
                # Forking a process that has threads can copy a held lock.
                context = multiprocessing.get_context("spawn")
                self._lifeline = self._lifeline or context.Pipe(duplex=False)
                held = self._lifeline[0]
                self._pool = ProcessPoolExecutor(self._processes, context, _settle_in, (held,))
            return self._pool


def _settle_in(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_server, args=(lifeline,), daemon=True).start()


def _exit_with_server(lifeline: Connection) -> None:
    """The server holds the other end, which closes when it interrupts us or dies."""
    wait([lifeline])
    os._exit(0)
