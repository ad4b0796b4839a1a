"""A worker's job: run one analysis, and find out what its outcome depends on."""

from collections.abc import Mapping
from contextlib import chdir
from dataclasses import replace
from functools import cache
from importlib import invalidate_caches
from pathlib import Path

from ...plots.style import canvas, report_style
from ...plots.svg import to_svg
from ...project.config import Chapter
from ...storage.cache import ABSENT, path_digest
from ...storage.locations import is_bundled, own_name
from ...storage.states import Dependencies
from ..tracking.dependencies import dependencies
from ..tracking.helpers import invite
from ..tracking.hooks import tracking
from ..tracking.journal import Journal
from .analysis import Run, credit, outcome_of, run_analysis

NOT_DATA = (".py", ".ttf")


def run_tracked(
    chapter: Chapter,
    root: Path,
    journal_file: Path,
    environment: Mapping[str, str],
    has_spare_core: bool,
) -> tuple[Dependencies, bytes]:
    """What the chapter's outcome depends on, and that outcome as bytes."""
    assert chapter.analysis
    journal, is_ours = Journal(journal_file), is_bundled(chapter.analysis)
    if not is_ours:
        invalidate_caches()
        invite(journal, chapter.analysis)
    with chdir(root), tracking(journal):
        run = run_analysis(chapter, root)
    outcome = outcome_of(run, credited=False, has_spare_core=has_spare_core)
    found = dependencies(journal.entries(), root, environment, is_ours)
    inputs = _credits(run, found.get("content", {}), root)
    return found, replace(outcome, inputs=inputs).to_bytes()


@cache
def load_for_drawing() -> None:
    """A first figure loads fonts and modules, which each copy of this process then inherits."""
    with report_style():
        figure, axes = canvas(1)
        axes.set(title="A", xticks=[0], yticks=[])
        to_svg(figure)


def _credits(run: Run, contents: Mapping[str, str], root: Path) -> list[tuple[str, str]]:
    """What the report credits: each named input as a whole, and the project's other data files."""
    known = {path: state.partition(" ")[0] for path, state in sorted(contents.items())}
    named = [path for path in run.inputs if isinstance(path, Path)]
    others = [
        (own_name(path), sha)
        for name, sha in known.items()
        if sha != ABSENT and (path := Path(name)).suffix not in NOT_DATA
        if path.is_relative_to(root) and not any(map(path.is_relative_to, named))
    ]
    return [credit(one, lambda f: known.get(f) or path_digest(f)) for one in run.inputs] + others
