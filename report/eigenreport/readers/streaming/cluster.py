"""Passes on a dask.distributed cluster that the user runs. Its workers read the file themselves."""

import os
import weakref
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

import dask
from distributed import Client, KilledWorker, as_completed

from ... import __version__
from ...model.errors import ReportError
from ...model.flags import flag
from ...numerics.streamed import Runner, Task, task
from .progress import Progress

SECONDS_FOR_THE_SCHEDULER = 10
SECONDS_FOR_A_WORKER = 30


class Cluster(Runner):
    """The scheduler has what a lost worker held made anew, from the file onwards."""

    def __init__(self, address: str, path: Path, library: str) -> None:
        """`library` is the package that reads the file."""
        self.address, self.progress = address, Progress(path.name)
        try:
            self.client = Client(address, timeout=SECONDS_FOR_THE_SCHEDULER, set_as_default=False)
        except (OSError, ValueError):
            raise ReportError(
                f"No Dask scheduler answers at {address}. Check that address, which looks like "
                f"tcp://HOST:8786, or leave out {flag('scheduler')} to work on this machine."
            ) from None
        try:
            self._check(path, library)
        except BaseException:
            self.client.close()
            raise
        # The collector may run in the thread of a scheduler in this process, which must not wait.
        closing = Thread(target=self.client.close, daemon=True)
        weakref.finalize(self, closing.start).atexit = False

    def compute(self, tasks: Sequence[Task], stages: Sequence[Task]) -> list[Any]:
        ticks = [task(_nothing, stage) for stage in stages]  # to wait for a stage would hold it
        with self._talking(), self.progress.next_pass(len(stages)) as bar:
            futures = self.client.compute([*ticks, *tasks])
            try:
                for tick in as_completed(futures[: len(ticks)], loop=self.client.loop):
                    if tick.status in ("error", "cancelled"):
                        tick.result()
                    bar.update()
                return self.client.gather(futures[len(ticks) :])
            finally:
                for future in futures:  # or after an error the cluster would go on with the pass
                    future.release()

    def keep(self, tasks: Sequence[Task]) -> list[Task]:
        with self._talking():
            return self.client.compute(list(tasks))

    def _check(self, path: Path, library: str) -> None:
        with self._talking():
            try:
                self.client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
            except TimeoutError:
                raise ReportError(
                    f"The scheduler at {self.address} has no workers. "
                    f"Start some with: dask worker {self.address}"
                ) from None
            # The scheduler unpacks the tasks, so it needs our code too.
            versions = self.client.run(_version_finder(), ["eigenreport", library])
            versions["the scheduler"] = self.client.run_on_scheduler(
                _version_finder(), ["eigenreport"]
            )
            sizes = self.client.run(os.path.getsize, str(path), on_error="return")
        if lacking := [place for place, found in versions.items() if found != __version__]:
            raise ReportError(
                f"The cluster at {self.address} lacks eigenreport {__version__} or {library}, on "
                f"{lacking[0]}. Install both, for the scheduler and for every worker."
            )
        if blind := [worker for worker, size in sizes.items() if not _is_same(path, size)]:
            raise ReportError(
                f"The worker at {blind[0]} cannot see {path}, or has another file of that name. "
                "Put it where this machine and every worker find it by the same path."
            )

    @contextmanager
    def _talking(self) -> Iterator[None]:
        """A pass's weights travel with its tasks, on purpose."""
        try:
            with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
                yield
        except KilledWorker:
            raise ReportError(
                f"The workers of {self.address} die again and again on the same block. "
                "Give each of their threads 1 GB of memory or more."
            ) from None
        except ReportError:
            raise
        except Exception as error:
            if self.client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise ReportError(f"The scheduler at {self.address} no longer answers.") from None


def _is_same(path: Path, size: object) -> bool:
    """A folder's size differs from one file system to the next."""
    return isinstance(size, int) and (path.is_dir() or size == path.stat().st_size)


def _version_finder() -> Callable[[list[str]], str | None]:
    """An inner function is sent as code and not by name, so it runs where eigenreport is not."""

    def version_of_first(packages: list[str]) -> str | None:
        from importlib import import_module

        try:
            first, *_ = map(import_module, packages)
        except ImportError:
            return None
        return first.__version__

    return version_of_first


def _nothing(_: object) -> None:
    return None
