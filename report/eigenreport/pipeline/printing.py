"""Gets the tasks of printing done: from the cache, in this process, or on all cores."""

import gc
import json
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from ..storage.cache import Cache
from ..writers.pdf import library
from ..writers.pdf.printer import Printed, Task
from .processes.workers import CAN_FORK, Workers, cores

OtherWork = Callable[[], object] | None

OBJECTS_OF_A_REPORT = 1_000_000  # most stay in use until it is printed, so a scan frees little


@dataclass
class Press:
    cache: Cache
    workers: Workers | None
    scratch: str
    meanwhile: OtherWork

    def do_all(self, tasks: Mapping[str, Task]) -> dict[str, Printed]:
        places = {name: (f"print-{name.replace('/', '.')}", one.key) for name, one in tasks.items()}
        done: dict[str, Printed] = {}
        for name, place in places.items():
            if entry := self.cache.get(*place):
                logged, pdf = entry.split(b"\n", 1)
                done[name] = pdf, json.loads(logged)

        def keep(name: str, result: Printed) -> None:
            pdf, log = done[name] = result
            self.cache.put(*places[name], json.dumps(log).encode() + b"\n" + pdf)

        due = {name: task for name, task in tasks.items() if name not in done}
        meanwhile, self.meanwhile = self.meanwhile, None
        # A worker that cannot be forked takes longer to start than the other work does.
        if self.workers and len(due) + bool(meanwhile and CAN_FORK) > 1:
            calls = {name: partial(_in_worker, task, self.scratch) for name, task in due.items()}
            self.workers.run(calls, keep, meanwhile or (lambda: None))
        else:
            for name, task in due.items():
                keep(name, task())
        return done


@contextmanager
def press(cache: Cache, in_workers: bool, meanwhile: OtherWork) -> Iterator[Press]:
    """`meanwhile` is other work, which is done if workers leave this process time for it."""
    with (
        tempfile.TemporaryDirectory(prefix="eigenreport-", ignore_cleanup_errors=True) as scratch,
        Workers() as workers,
    ):
        yield Press(cache, workers if in_workers and cores() > 1 else None, scratch, meanwhile)


def _in_worker(task: Task, scratch: str) -> Printed:
    tempfile.tempdir = scratch  # a worker that is stopped midway cannot tidy up itself
    library.is_available()
    gc.set_threshold(OBJECTS_OF_A_REPORT)
    return task()
