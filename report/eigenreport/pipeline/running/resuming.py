"""When a notebook leaves a snapshot, and when a later run may start from it."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from ...cells.forking import Baseline
from ...cells.snapshots import Record, Snapshots
from ...model.log import log
from ...notebooks.notebook import Notebook
from ...project.config import Project
from ...storage.cache import digest
from ...storage.states import Dependencies, holds, kind_of, names, signature
from ..tracking.dependencies import dependencies
from ..tracking.journal import Entry, subjects
from ..tracking.project_files import PROJECT, survey

SLOW_SECONDS = 0.25  # of cells since the last snapshot, after which another is worth its memory
WORTH_A_WORD_SECONDS = 2


@dataclass(frozen=True)
class Resuming:
    snapshots: Snapshots
    chapter: str
    notebook: Notebook
    project: Project

    def answer(self, request: object) -> Any:
        """From the latest snapshot that a clean run would pass through; None if there is none."""
        keys, usable = self.keys(), {}
        for record in self.snapshots.records():
            if record.chapter != self.chapter:
                continue
            if record.key in keys and self._still_hold(record.conditions):
                usable[keys.index(record.key)] = record
            else:
                self.snapshots.drop(record)
        if usable:
            record = usable[last := max(usable)]
            log.debug(f"{self.chapter}: resuming after {self.notebook.running[last - 1].place}")
            with suppress(EOFError, OSError):
                return self.snapshots.ask(record, request)
            self.snapshots.drop(record)
        return None

    def keeper(self, resume: Callable[[Any], Any], earlier: "Keeper | None") -> "Keeper":
        return Keeper(self, resume, Baseline(earlier.baseline if earlier else None))

    def keys(self) -> list[str]:
        """For each step, a digest of the code up to there."""
        return list(accumulate(self.notebook.steps, digest, initial=str(self.notebook.path)))[1:]

    def conditions(self, entries: list[Entry]) -> Dependencies:
        """All that the cells so far have read or written must stay as it is now."""
        found = dependencies(entries, self.project.root, {}, is_bundled=False)
        found.pop("variable", None)  # they stay as `serve` was started with
        for path in subjects(entries, "read", "opened", "wrote", "altered"):
            found.setdefault("signature", {})[path] = signature(path)
        for folder in subjects(entries, "made"):  # later cells must not find their own leftovers
            found.setdefault("names", {})[folder] = names(folder)
        if PROJECT in found:
            found[PROJECT] = {"": self._project_files()}
        return found

    def _still_hold(self, conditions: Dependencies) -> bool:
        return all(
            state == self._project_files() if aspect == PROJECT else holds(aspect, subject, state)
            for aspect, states in conditions.items()
            for subject, state in states.items()
        )

    def _project_files(self) -> str:
        return digest([one for one in survey(self.project).items() if kind_of(one[0]) != "prose"])


class Keeper:
    """Leaves a snapshot wherever enough time has been spent since the last one."""

    def __init__(
        self, resuming: Resuming, resume: Callable[[Any], Any], baseline: Baseline
    ) -> None:
        self.resuming, self.resume, self.baseline = resuming, resume, baseline
        self.keys, self.since = resuming.keys(), time.monotonic()
        self.remarks: list[str] = []

    def after_step(self, number: int, entries: list[Entry]) -> None:
        seconds, resuming = time.monotonic() - self.since, self.resuming
        if not number or seconds < SLOW_SECONDS:
            return
        if not (obstacle := self.baseline.obstacle()):
            record = Record(
                resuming.chapter, self.keys[number], seconds, 0, resuming.conditions(entries)
            )
            obstacle = resuming.snapshots.take(record, self.baseline, self.resume)
        if not obstacle:
            self.since = time.monotonic()
        elif seconds > WORTH_A_WORD_SECONDS:
            place = resuming.notebook.running[number - 1].place
            self.remarks.append(f"an edit cannot resume after the cell at {place}: {obstacle}.")
