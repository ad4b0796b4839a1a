"""Shares calls out among worker processes, which can be cancelled, or kept for the next build."""

import atexit
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from typing import Self, TypeVar

from ...model.errors import ReportError, listing
from ...model.log import log
from .deaths import Died
from .interrupts import uninterrupted
from .worker import Worker

MOST_WORKERS = 4
TICK_SECONDS = 0.1
PROGRESS_SECONDS = 10  # until the first word on a long run; each wait is then twice the last
CAN_FORK = sys.platform == "linux"  # the system's libraries on macOS do not survive it
_THREAD_LIMITS = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)

T = TypeVar("T")


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


def collect_garbage_rarely() -> None:
    """Imports and page layout make millions of long-lived objects; scanning them costs a fifth."""
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)  # nor is there any point in a last scan on the way out


class Workers:
    """Starts workers as they are needed, one a core, and stops them on leaving the `with`."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._busy: dict[Worker, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop(self._idle)

    def run(
        self,
        calls: Mapping[str, Callable[[], T]],
        keep: Callable[[str, T], None],
        meanwhile: Callable[[], object] = lambda: None,
        check: Callable[[], None] = lambda: None,
        on_spare_core: Callable[[], object] | None = None,
    ) -> None:
        """Make the calls, and `keep` what each returns. Any exception cancels those that run.

        Args:
            meanwhile: other work, done once the first calls are under way.
            check: called several times a second, and after the last answer or the first error.
            on_spare_core: other work, done if a core falls idle before the last call returns.
        """
        waiting, started, patience = list(calls), time.monotonic(), PROGRESS_SECONDS
        try:
            self._hand_out(calls, waiting)
            meanwhile()
            while self._busy:
                if on_spare_core and not waiting and len(self._busy) < cores():
                    on_spare_core()
                    on_spare_core = None
                wait([worker.connection for worker in self._busy], TICK_SECONDS)
                try:
                    self._collect(keep)
                    self._hand_out(calls, waiting)
                finally:
                    check()
                if self._busy and time.monotonic() - started > patience:
                    log.info(f"Still at work on {listing(self._busy.values())} ({patience} s)")
                    patience *= 2
        finally:
            cancelled, self._busy = list(self._busy), {}
            self._stop(cancelled)

    def _hand_out(self, calls: Mapping[str, Callable[[], object]], waiting: list[str]) -> None:
        self._stop([worker for worker in self._idle if not worker.process.is_alive()])
        while waiting and len(self._busy) < cores():
            name = waiting.pop(0)
            # Forking is not safe beside other threads, such as the preview server's.
            method = "fork" if CAN_FORK and threading.active_count() == 1 else "spawn"
            if method == "spawn" and os.name == "posix":
                resource_tracker.ensure_running()  # or it would do so below, and unblock Ctrl-C
            with uninterrupted():
                worker = self._idle.pop() if self._idle else Worker(method, _settle_in)
                self._busy[worker] = name
            worker.ask(calls[name])

    def _collect(self, keep: Callable[[str, T], None]) -> None:
        for worker, name in list(self._busy.items()):
            try:
                answer = worker.answer()
            except Died as death:
                raise ReportError(f"{name}: {death}") from None
            for value in answer:
                self._idle.append(worker)
                del self._busy[worker]
                keep(name, value)

    def _stop(self, workers: list[Worker]) -> None:
        self._idle = [worker for worker in self._idle if worker not in workers]
        with uninterrupted():
            for worker in workers:
                worker.stop()


def in_own_process(call: Callable[[], T]) -> T:
    """From within a worker, make the call in a copy of it that is then thrown away."""
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so as to stop the copy first
    copy = Worker("fork" if CAN_FORK else "spawn", collect_garbage_rarely)
    try:
        copy.ask(call)
        while not (answer := copy.answer()):
            wait([copy.connection], TICK_SECONDS)
        return answer[0]
    finally:
        copy.stop()
        signal.signal(signal.SIGTERM, before)


def _settle_in() -> None:
    collect_garbage_rarely()
    # One BLAS thread: small solves run faster, and sums come out the same on any number of cores.
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"), MPLBACKEND="agg")
    # Arrow's own allocator reserves a gigabyte of addresses, which counts against `ulimit -v`.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
