"""A worker's job: run a notebook's cells, from the top or from a snapshot, and track them."""

import gc
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import TYPE_CHECKING

from ...cells.session import Session
from ...model.cells import NotebookOutcome, StepError
from ...model.log import log
from ...notebooks.notebook import Notebook
from ...project.config import Project
from ...storage.states import Dependencies
from ..processes.deaths import Died
from ..processes.workers import CAN_FORK, in_own_process
from ..tracking.dependencies import dependencies
from ..tracking.helpers import invite
from ..tracking.hooks import tracking
from ..tracking.journal import Entry, Journal
from ..tracking.loading import LocalCode

if TYPE_CHECKING:
    from ...cells.snapshots import Snapshots
    from .resuming import Keeper, Resuming

USUAL_LIBRARIES = ("numpy", "pandas", "matplotlib.pyplot")


@dataclass(frozen=True)
class Job:
    notebook: Notebook
    root: Path
    journal_file: Path
    environment: Mapping[str, str]
    resuming: "Resuming | None"
    is_one_of_many: bool  # for this worker, which then imports the usual libraries once for all

    @property
    def progress_file(self) -> Path:
        return self.journal_file.with_suffix(".step")


@dataclass(frozen=True)
class Answer:
    found: Dependencies
    outcome: bytes
    remarks: list[str]


def run_notebook(
    project: Project,
    journal_file: Path,
    environment: Mapping[str, str],
    snapshots: "Snapshots | None",
    is_one_of_many: bool,
) -> tuple[Dependencies, bytes]:
    """What the outcome of the project's one chapter depends on, and that outcome as JSON."""
    (chapter,), resuming = project.chapters, None
    assert chapter.notebook
    if snapshots:
        from .resuming import Resuming  # which needs Linux

        resuming = Resuming(snapshots, chapter.name, chapter.notebook, project)
    job = Job(chapter.notebook, project.root, journal_file, environment, resuming, is_one_of_many)
    answer = (resuming and resuming.answer(job)) or _from_the_top(job)
    if isinstance(answer, StepError):
        raise job.notebook.explain(answer)
    for remark in answer.remarks:
        log.info(f"{chapter.name}: {remark}")
    return answer.found, answer.outcome


def _from_the_top(job: Job) -> Answer | StepError:
    if job.is_one_of_many and CAN_FORK:
        for name in USUAL_LIBRARIES:
            import_module(name)
    try:
        return in_own_process(partial(_start, job))
    except Died:
        if not job.progress_file.exists():
            raise
        cause = "Python itself stopped. A library crashed, or memory ran out."
        return StepError(cause, int(job.progress_file.read_text()))


def _start(job: Job) -> Answer | StepError:
    gc.freeze()
    invalidate_caches()
    local = LocalCode(job.notebook.path)
    local.folders = []  # as in Jupyter, the current folder is the only one of the user's
    local.install()
    return _Run(Session(job.notebook.path.parent)).go_on(job)


class _Run:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.entries: list[Entry] = []  # what the steps so far have touched
        self.keeper: Keeper | None = None

    def go_on(self, job: Job) -> Answer | StepError:
        """Run the steps that have not yet run."""
        with job.journal_file.open("a") as file:
            file.writelines(f"{json.dumps(entry)}\n" for entry in self.entries)
        journal, steps = Journal(job.journal_file), job.notebook.steps
        invite(journal, job.notebook.path)
        self.session.recorder.redirect()
        keeper = self.keeper = (
            job.resuming.keeper(self.go_on, self.keeper) if job.resuming else None
        )
        for number in range(len(self.session.outputs), len(steps)):
            job.progress_file.write_text(str(number))
            try:
                with tracking(journal):
                    self.session.run(steps[number])
            except StepError as error:
                return error
            if keeper:
                self.entries = journal.entries()
                keeper.after_step(number, self.entries)
                self.session.recorder.redirect()  # Python may have warned of the fork
        outcome = NotebookOutcome(outputs=self.session.outputs).to_bytes()
        self.session.close()
        found = dependencies(journal.entries(), job.root, job.environment, False)
        return Answer(found, outcome, keeper.remarks[:1] if keeper else [])
