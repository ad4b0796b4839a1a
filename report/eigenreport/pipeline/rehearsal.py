"""What a build can do on a spare core while it waits for the last analyses."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from ..document.templates import Templates
from ..model.errors import ReportError
from ..model.outcome import Outcome
from ..project.config import Project
from ..writers.highlighting import highlight
from ..writers.output import FILTERS
from .drafts import can_print, draft_of

ON_SCREEN = ("layout/page.html", "style/screen/*", "layout/nodes/*")
ON_PAPER = (
    "layout/print.html",
    "layout/print-parts.html",
    "layout/figure-sheet.html",
    "style/print/*",
)


def rehearse(project: Project, known: Mapping[str, Outcome]) -> None:
    """Compile the templates, parse the prose and typeset the formulas. All of that is kept."""
    templates = Templates(project.templates, project.cache, project.settings.language)
    templates.layout.filters |= FILTERS
    prose = [one.prose for one in project.chapters if one.name not in known and not one.notebook]
    # Prose that lacks its values fails early, and a notebook without its outputs does not.
    ready = tuple(one for one in project.chapters if one.name in known or one.notebook)
    outcomes = {one.name: known.get(one.name, Outcome()) for one in project.chapters}
    with suppress(ReportError):  # the real thing will name it
        templates.compile_ahead(templates.prose, [*prose, "about.md"])
        patterns = ON_SCREEN + ON_PAPER * can_print(project)
        layouts = [name for pattern in patterns for name in templates.matching(pattern)]
        templates.compile_ahead(templates.layout, layouts)
        highlight("")
        if len(project.chapters) == 1 and (analysis := project.chapters[0].analysis):
            templates.wording.compile_ahead(analysis.stem)  # most go unused, but nothing waits
        draft_of(replace(project, chapters=ready or project.chapters), outcomes)
