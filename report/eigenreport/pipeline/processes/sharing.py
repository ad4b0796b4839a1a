"""Lets a worker share a batch of jobs with a copy of itself, which inherits what they need."""

import multiprocessing
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from .workers import CAN_FORK

Jobs = Sequence[Callable[[], Any]]


def in_turn(first: Jobs, second: Jobs) -> list[Any]:
    return [job() for job in [*first, *second]]


def side_by_side(first: Jobs, second: Jobs) -> list[Any]:
    """As `in_turn`, with the first jobs done in the copy. Only their results come back."""
    is_alone = threading.active_count() <= 2  # beside the thread that only watches our parent
    if not (first and CAN_FORK and is_alone):
        return in_turn(first, second)
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    copy = context.Process(target=_send_results, args=(first, theirs))
    with theirs:
        copy.start()
    try:
        later = [job() for job in second]
        try:
            return [*ours.recv(), *later]
        except EOFError:  # done again here, a job that failed raises where it can be explained
            return [*(job() for job in first), *later]
    finally:
        copy.kill()
        copy.join()
        ours.close()


def _send_results(jobs: Jobs, connection: Any) -> None:
    with suppress(Exception):
        connection.send([job() for job in jobs])
