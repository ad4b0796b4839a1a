"""Rebuilds a preview whenever something that it depends on changes.

It asks the files, as the cache does. The system's notices of changes would miss what lies behind a
link, on a network drive, or in a folder that is not there yet.
"""

import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from ...model.errors import ReportError
from ...notebooks.files import watching
from ...pipeline.drafts import draft_of, publish_draft
from ...pipeline.outcomes import Outcomes
from ...pipeline.processes.workers import Workers
from ...pipeline.tracking.journal import STATE_AT_USE, Entry, subjects
from ...pipeline.tracking.project_files import PROJECT, ProjectFiles, survey
from ...project.config import Project
from ...project.loading import load_project, project_file
from ...storage.folders import descendants
from ...storage.states import ASPECTS, kind_of, signature
from .preview import Preview

if TYPE_CHECKING:
    from ...cells.snapshots import Snapshots

PAUSE_SECONDS = 0.02
REST = 10  # in a large project, the pause is this many times as long as a look
MOST_REPEATS = 2  # of a build whose inputs change while it runs; then it must be their cause


class Superseded(Exception):
    """An edit has made the analyses that are running out of date."""


class Follower:
    def __init__(
        self,
        file: Path | None,
        flags: Mapping[str, Any],
        preview: Preview,
        workers: Workers,
        snapshots: "Snapshots | None",
    ) -> None:
        self.file, self.flags, self.preview, self.workers = file, flags, preview, workers
        self.toml, self.snapshots = project_file(file), snapshots
        self.project: Project | None = None
        self.sources: dict[Path, str] = {}  # as they were when the latest build began
        self.notebooks: dict[Path, str] = {}  # and so were these, and what they include
        self.seen: dict[Path, str] = {}  # the same, when last their code was compared
        self.touched: list[Entry] = []  # by the analyses of that build
        self.cancelled_for: set[str] = set()

    def follow(self) -> NoReturn:
        repeats = 0
        while True:
            try:
                self._rebuild()
            except Superseded:
                continue
            self.cancelled_for.clear()
            inputs = self._inputs()
            if repeats < MOST_REPEATS and self._is_behind():
                repeats += 1
            else:
                self._wait_for_edit(inputs)
                repeats = 0

    def _rebuild(self) -> None:
        self.sources, self.touched = self._sources(), []
        self.notebooks = self.seen = {}
        try:
            with watching(self.notebooks):
                self.project = load_project(self.file, self.flags)
            outcomes = Outcomes(self.project, self.snapshots)
            outcomes.complete(self.workers, supervise=self._supervise)
            draft = draft_of(self.project, outcomes.in_order, outcomes.dependencies)
            self.preview.show(draft)
            if "out" in self.flags:
                publish_draft(draft, {**self.preview.files, **self.preview.pdfs()})
        except (ReportError, OSError) as error:
            self.preview.show_error(error)

    def _supervise(self, touched: list[Entry]) -> None:
        """Cancel the analyses if report.toml, a cell, or a file that they have read, is edited."""
        self.touched = touched
        read = [entry for entry in touched if entry.use == "read"]
        edited = {entry.subject for entry in read if signature(entry.subject) != entry.state}
        edited -= subjects(touched, "wrote", "altered") | self.cancelled_for
        is_toml = self.toml not in self.notebooks
        if (
            edited
            or (is_toml and signature(self.toml) != self.sources[self.toml])
            or self._has_other_cells()
        ):
            # A program that the analysis starts may be the writer, so data cancels only once.
            self.cancelled_for |= {path for path in edited if kind_of(path) != "code"}
            raise Superseded

    def _has_other_cells(self) -> bool:
        """An edit of a notebook's prose must not cost the run that is under way."""
        if not self.project or (now := _signatures(self.seen)) == self.seen:
            return False
        self.seen = now
        try:
            return _code(load_project(self.file, self.flags)) != _code(self.project)
        except (ReportError, OSError):
            return False

    def _is_behind(self) -> bool:
        draft = self.preview.draft
        if self.preview.error or not draft:
            return self._failed_on_old_files()
        files = ProjectFiles(draft.book.project, draft.book.project.cache)
        is_cached = draft.book.project.settings.cache  # or no versions were kept to compare with
        return not all(
            files.still_hold(step if is_cached else step | {PROJECT: {}})
            for step in draft.dependencies
        )

    def _failed_on_old_files(self) -> bool:
        """What a failed run lacked may have come before the watch began."""
        own = subjects(self.touched, "wrote", "altered")
        return any(
            STATE_AT_USE[use](subject) != state
            for use, subject, state in self.touched
            if use in STATE_AT_USE and subject not in own
        )

    def _wait_for_edit(self, inputs: object) -> None:
        while True:
            started = time.perf_counter()
            is_edited = _signatures(self.notebooks) != self.notebooks
            if is_edited or self._sources() != self.sources or self._inputs() != inputs:
                return
            time.sleep(max(PAUSE_SECONDS, REST * (time.perf_counter() - started)))

    def _sources(self) -> dict[Path, str]:
        found = [*descendants(self.toml.parent / "templates")]
        scripts = self.toml.parent.glob("analyses/*.py")
        return _signatures([self.toml, *map(Path, found), *scripts])

    def _inputs(self) -> object:
        """The state of all else that the latest build used or, if it failed, may have lacked."""
        steps = self.preview.draft.dependencies if self.preview.draft else []
        states: list[object] = [
            ASPECTS.get(aspect, signature)(subject)
            for step in steps
            for aspect in step.keys() - {PROJECT, "variable"}
            for subject in step[aspect]
        ]
        if self.preview.error:
            uses = [entry for entry in self.touched if entry.use not in ("variable", "unseen")]
            states += [STATE_AT_USE.get(use, signature)(subject) for use, subject, _ in uses]
        if self.project and (self.preview.error or any(step.get(PROJECT) for step in steps)):
            files = survey(self.project).items()
            states += [file for file in files if kind_of(file[0]) != "prose"]
        elif self.preview.error:
            states += sorted(self.toml.parent.glob("*"))
        return states


def _signatures(paths: Iterable[Path]) -> dict[Path, str]:
    return {path: signature(path) for path in paths}


def _code(project: Project) -> list[object]:
    return [chapter.notebook.steps for chapter in project.chapters if chapter.notebook]
