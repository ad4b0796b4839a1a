"""One build: run the chapters that are out of date, render the report, publish it.

The workers start first. What renders is imported, and tried out, while they run.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ..model.log import log
from ..project.config import Project
from .last_build import LastBuild
from .origin import Origin, refuse_other_report
from .outcomes import Outcomes, Supervisor
from .workers import Workers

if TYPE_CHECKING:
    from ..cells.snapshots import Snapshots
    from .drafts import Draft


def build(project: Project, last: LastBuild) -> None:
    origin = Origin.of(project)
    # Before the work, not after it; but a mistyped file name is the analysis's to point out.
    if not project.settings.replace and Path(origin.place, origin.name).exists():
        refuse_other_report(project.out, origin)
    with Workers() as workers:
        draft = write(project, workers)
    for level, line in draft.messages:
        log.log(level, line)
    from .drafts import deliver

    written, warnings = deliver(draft)
    last.save([*draft.dependencies, {"content": written}], draft.messages + warnings)


def write(
    project: Project,
    workers: Workers,
    supervise: Supervisor | None = None,
    snapshots: Snapshots | None = None,
) -> Draft:
    outcomes = Outcomes(project, snapshots)

    def get_ready() -> None:
        from . import drafts

        drafts.can_print(project)

    def rehearse() -> None:
        from . import rehearsal

        rehearsal.rehearse(project, outcomes.known)

    # A preview has warmed up already, and must stay free to cancel the run.
    completed = outcomes.complete(workers, get_ready, None if supervise else rehearse, supervise)
    from .drafts import draft_of

    return draft_of(project, completed, outcomes.dependencies)
