"""Passes on this machine: in threads, with no socket and no other process."""

import os
import pickle
import tempfile
import threading
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import dask
from dask.callbacks import Callback
from dask.system import CPU_COUNT  # which heeds affinity and a container's quota
from threadpoolctl import threadpool_limits

from ...model.errors import ReportError
from ...numerics.streamed import Runner, Task, task
from .progress import Progress

MOST_THREADS = 4  # each holds a few hundred megabytes


class Local(Runner):
    def __init__(self, file: str) -> None:
        self.progress = Progress(file)

    def compute(self, tasks: Sequence[Task], stages: Sequence[Task]) -> list[Any]:
        keys = {stage.key for stage in stages}
        with (
            self.progress.next_pass(len(stages)) as bar,
            Callback(posttask=lambda key, *_: bar.update(key in keys)),
            threadpool_limits(1, "blas"),
            ThreadPoolExecutor(min(CPU_COUNT, MOST_THREADS)) as pool,
        ):
            return list(dask.compute(*tasks, scheduler=pool))

    def keep(self, tasks: Sequence[Task]) -> list[Task]:
        scratch = Scratch()
        writes = [task(scratch.write, one) for one in tasks]
        return [task(partial(scratch.read, place)) for place in self.compute(writes, writes)]


class Scratch:
    """A temporary file with no name, which is gone with its last use or with the process."""

    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self.lock = threading.Lock()
        weakref.finalize(self, self.file.close)

    def write(self, block: Any) -> int:
        with self.lock:
            place = self.file.seek(0, os.SEEK_END)
            try:
                with open(self.file.fileno(), "wb", closefd=False) as buffered:
                    pickle.dump(block, buffered, protocol=5)
            except OSError as error:
                raise ReportError(
                    f"A table this large needs scratch space in {tempfile.gettempdir()}: "
                    f"{error.strerror}.\nSet TMPDIR to a folder with more room."
                ) from None
            return place

    def read(self, place: int) -> Any:
        with self.lock, open(self.file.fileno(), "rb", closefd=False) as buffered:
            buffered.seek(place)
            return pickle.load(buffered)
