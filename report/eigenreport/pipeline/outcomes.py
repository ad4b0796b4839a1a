"""Each chapter's outcome: from the cache where that is safe, and else from a worker."""

import json
import os
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from ..model.cells import NotebookOutcome
from ..model.log import log
from ..model.outcome import Outcome
from ..project import downloads
from ..project.config import Chapter, Project
from ..project.overrides import refuse_unused
from ..storage.cache import digest
from ..storage.locations import is_bundled
from ..storage.states import Dependencies
from .processes.workers import Workers, cores, in_own_process
from .tracking.journal import Entry, Journal, subjects
from .tracking.project_files import PROJECT, ProjectFiles

if TYPE_CHECKING:
    from ..cells.snapshots import Snapshots

# Is shown what the running analyses have touched so far, and may raise to cancel them.
Supervisor = Callable[[list[Entry]], None]


class Outcomes:
    def __init__(self, project: Project, snapshots: "Snapshots | None" = None) -> None:
        self.snapshots = snapshots if project.settings.cache else None
        self.project, self.cache = project, project.cache
        self.files = ProjectFiles(project, self.cache)
        self.known: dict[str, Outcome] = {}
        self.dependencies: list[Dependencies] = []
        self.due = [chapter for chapter in project.chapters if not self._recall(chapter)]

    def complete(
        self,
        workers: Workers,
        meanwhile: Callable[[], object] = lambda: None,
        on_spare_core: Callable[[], object] | None = None,
        supervise: Supervisor | None = None,
    ) -> None:
        """Run what is due."""
        if self.due:
            downloads.check_studies_in_use(self.due, self.project.sources)
            log.info(f"Running {', '.join(chapter.name for chapter in self.due)}")
            with TemporaryDirectory(prefix="eigenreport-", ignore_cleanup_errors=True) as scratch:
                run = partial(workers.run, meanwhile=meanwhile, on_spare_core=on_spare_core)
                self._run(Path(scratch), run, supervise or (lambda _: None))
        refuse_unused(self.project, self.known)

    @property
    def in_order(self) -> dict[str, Outcome]:
        return {chapter.name: self.known[chapter.name] for chapter in self.project.chapters}

    def _run(self, scratch: Path, run: Callable[..., None], supervise: Supervisor) -> None:
        chapters = {chapter.name: chapter for chapter in self.due}
        journals = {name: Journal(scratch / str(number)) for number, name in enumerate(chapters)}
        has_users_code = not all(is_bundled(chapter.analysis) for chapter in self.due)
        versions = self.files.versions if has_users_code else {}
        started, calls = time.perf_counter(), {}
        for name, journal in journals.items():
            journal.file.touch()
            calls[name] = self._call(chapters[name], journal.file)

        def touched() -> list[Entry]:
            return [entry for journal in journals.values() for entry in journal.entries()]

        def keep(name: str, returned: tuple[Dependencies, bytes]) -> None:
            found, outcome = returned
            found[PROJECT] = {kind: versions.get(kind, "") for kind in found.get(PROJECT, ())}
            self._store(chapters[name], found, outcome)
            self._accept(chapters[name], found, outcome)
            log.debug(f"  {name} done at {time.perf_counter() - started:.1f} s")

        try:
            run(calls, keep, check=lambda: supervise(touched()))
        finally:
            if has_users_code:
                written = subjects(touched(), "wrote", "altered")
                self.files.allow_for_outputs(written, unseen=bool(subjects(touched(), "unseen")))

    def _call(self, chapter: Chapter, journal: Path) -> Callable[[], tuple[Dependencies, bytes]]:
        if not chapter.notebook:
            setting = self.project.root, journal, dict(os.environ), len(self.due) < cores()
            return partial(_run_in_worker, chapter, *setting)
        is_one_of_many = (
            bool(self.snapshots) or sum(bool(one.notebook) for one in self.due) > cores()
        )
        alone = replace(self.project, chapters=(chapter,))
        arguments = alone, journal, dict(os.environ), self.snapshots, is_one_of_many
        return partial(_run_notebook_in_worker, *arguments)

    def _recall(self, chapter: Chapter) -> bool:
        if not (chapter.analysis or (chapter.notebook and chapter.notebook.steps)):
            self.known[chapter.name] = Outcome()
            return True
        slot, key = self._place(chapter)
        stored = self.cache.get(f"{slot}.dependencies", key)
        is_current = stored and self.files.still_hold(found := json.loads(stored))
        if is_current and (outcome := self.cache.get(slot, digest(key, stored))):
            self._accept(chapter, found, outcome)
        return chapter.name in self.known

    def _store(self, chapter: Chapter, found: Dependencies, outcome: bytes) -> None:
        """In two entries, so that a large outcome is neither copied nor read when out of date."""
        (slot, key), stored = self._place(chapter), json.dumps(found).encode()
        self.cache.put(slot, digest(key, stored), outcome)
        self.cache.put(f"{slot}.dependencies", key, stored)

    def _accept(self, chapter: Chapter, found: Dependencies, outcome: bytes) -> None:
        kind = NotebookOutcome if chapter.notebook else Outcome
        self.known[chapter.name] = kind.from_bytes(outcome)
        self.dependencies.append(found)

    def _place(self, chapter: Chapter) -> tuple[str, str]:
        if notebook := chapter.notebook:  # several in one folder share its cache
            slot = f"cells-{digest(chapter.name, notebook.path.name)[:16]}"
            return slot, digest(notebook.path, notebook.steps)
        key = digest(self.project.root, chapter.analysis, chapter.options, chapter.overrides)
        return f"chapter-{chapter.name}", key


def _run_in_worker(chapter: Chapter, *arguments: Any) -> tuple[Dependencies, bytes]:
    # Imported here so that pandas and Matplotlib load in the workers alone.
    from .running.tracked_run import load_for_drawing, run_tracked

    run = partial(run_tracked, chapter, *arguments)
    if is_bundled(chapter.analysis):
        return run()
    # What the user's code changes or starts must not reach the chapter that runs here next.
    load_for_drawing()
    return in_own_process(run)


def _run_notebook_in_worker(*arguments: Any) -> tuple[Dependencies, bytes]:
    # Imported here so that IPython loads only in a worker that has cells to run.
    from .running.notebook_run import run_notebook

    return run_notebook(*arguments)
