"""`eigenreport build`, and the one-line commands."""

import time

from ..model.log import log
from ..pipeline.last_build import LastBuild
from ..project.config import Project
from ..storage.locations import shown


def build_if_needed(project: Project) -> None:
    started, last = time.perf_counter(), LastBuild(project)
    if (messages := last.messages_if_current()) is not None:
        for level, line in messages:
            log.log(level, line)
        outcome = "Nothing has changed."
    else:
        from ..pipeline.processes.interrupts import interruptible
        from ..pipeline.processes.workers import collect_garbage_rarely

        collect_garbage_rarely()
        with interruptible():
            from ..pipeline.build import build

            build(project, last)
        outcome = f"Built in {time.perf_counter() - started:.1f} s."
    log.info(f"{outcome} Open {shown(project.file_to_open)}")
