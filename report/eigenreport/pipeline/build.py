"""One build: run the chapters that are out of date, render the report, publish it.

The workers start first. What renders is imported, and tried out, while they run.
"""

from functools import partial
from pathlib import Path

from ..model.log import log
from ..project.config import Project
from .last_build import LastBuild
from .outcomes import Outcomes
from .processes.workers import Workers
from .publishing.origin import Origin, refuse_other_report


def build(project: Project, last: LastBuild) -> None:
    origin = Origin.of(project)
    # Before the work, not after it; but a mistyped file name is the analysis's to point out.
    if not project.settings.replace and Path(origin.place, origin.name).exists():
        refuse_other_report(project.out, origin)
    with Workers() as workers:
        outcomes = Outcomes(project)
        outcomes.complete(workers, partial(_get_ready, project), partial(_rehearse, outcomes))
    from .drafts import deliver, draft_of

    draft = draft_of(project, outcomes.in_order, outcomes.dependencies)
    for level, line in draft.messages:
        log.log(level, line)
    written, warnings = deliver(draft)
    last.save([*draft.dependencies, {"content": written}], draft.messages + warnings)


def _get_ready(project: Project) -> None:
    from .drafts import can_print

    can_print(project)


def _rehearse(outcomes: Outcomes) -> None:
    from .rehearsal import rehearse

    rehearse(outcomes.project, outcomes.known)
