"""Runs one chapter's analysis in this process, and turns what it returned into an `Outcome`."""

import os
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from ...model.errors import ReportError, suggestion
from ...model.inputs import InMemory, Input
from ...model.memory import is_out_of_memory, out_of_memory
from ...model.notes import Note
from ...model.outcome import Outcome
from ...model.result import Context, Result
from ...options.schema import fill
from ...plots.style import report_style
from ...project.config import Chapter, Settings
from ...project.overrides import typed_overrides
from ...storage.cache import digest, path_digest
from ...storage.folders import descendants, is_folder
from ...storage.locations import own_name, shown
from ..tracking.hooks import note
from ..tracking.loading import ANALYSIS, LocalCode, local_code
from .export import export, plain_note, published_options


@dataclass(frozen=True)
class NoOptions:
    """Stands in for `Options` in an analysis that declares none."""


@dataclass(frozen=True)
class Run:
    """An analysis that has run, with its figures and tables still alive."""

    result: Result
    notes: list[Note]
    options: Any
    inputs: list[Input]  # those that the options name
    code: LocalCode


def run_analysis(chapter: Chapter, root: Path) -> Run:
    assert chapter.analysis
    context = Context(root)
    with local_code(chapter.analysis) as code, report_style(), _naming_the_line(code):
        module = import_module(ANALYSIS)
        options = _options(module, chapter, root)
        inputs = _named_inputs(options, chapter, root)
        _note_trees([path for path in inputs if isinstance(path, Path)])
        result = module.run(context, options)
        _note_trees(context.declared)
    if not isinstance(result, Result):
        raise ReportError(f"{shown(chapter.analysis)}: run() must return a Result.")
    return Run(result, context.notes, options, inputs, code)


def outcome_of(run: Run, credited: bool = True, has_spare_core: bool = False) -> Outcome:
    """Draw the figures and write out the tables. Unless `credited`, the inputs are not hashed."""
    code = run.code
    with report_style(), _naming_the_line(code):
        return Outcome(
            **export(run.result, shown(code.analysis), code.compiled.values(), has_spare_core),
            notes=[plain_note(note) for note in run.notes],
            options=published_options(run.options),
            code={name.removeprefix(ANALYSIS): source for name, source in code.sources.items()},
            inputs=[credit(one, path_digest) for one in run.inputs] if credited else [],
        )


def credit(source: Input, sha256: Callable[[str], str]) -> tuple[str, str]:
    """An input's name and its SHA-256; for a folder, that of all its files together."""
    if isinstance(source, InMemory):
        return source.name, ""
    if not source.is_dir():
        return own_name(source), sha256(str(source))
    files = [entry.path for entry in descendants(source) if os.path.isfile(entry)]  # noqa: PTH113
    return own_name(source), digest(sorted(map(sha256, files)))


def _options(module: ModuleType, chapter: Chapter, root: Path) -> Any:
    schema: Any = getattr(module, "Options", NoOptions)
    if not callable(getattr(module, "run", None)) or not is_dataclass(schema):
        raise ReportError(
            f"{module.__file__}: an analysis needs a function run(context, options), "
            "and its Options must be a dataclass."
        )
    if misplaced := (chapter.options.keys() & vars(Settings())) - {f.name for f in fields(schema)}:
        key = min(misplaced)
        raise ReportError(f"{chapter.place(key)}: '{key}' belongs at the top, above all chapters.")
    overrides = typed_overrides(schema, chapter.overrides)  # type: ignore[arg-type]

    def place(key: str) -> str:
        return f"--set {key}" if key in overrides else chapter.place(key)

    return fill(schema, {**chapter.options, **overrides}, root, place)  # type: ignore[arg-type]


def _named_inputs(options: Any, chapter: Chapter, root: Path) -> list[Input]:
    """The files, folders and tables that the options name, all of which must exist."""
    found: list[Input] = []
    for field in fields(options):
        value = getattr(options, field.name)
        for item in value if isinstance(value, tuple | list) else [value]:
            if isinstance(item, InMemory):
                found.append(item)
            elif isinstance(item, Path):
                found.append(_existing(root / item, chapter.place(field.name)))
    return found


def _existing(path: Path, place: str) -> Path:
    if not path.exists():
        beside = sorted(other.name for other in path.parent.glob("*"))
        hint = suggestion(path.name, beside, otherwise="")
        raise ReportError(f"{place}: {shown(path)} does not exist. {hint}")
    return path


def _note_trees(paths: Collection[Path]) -> None:
    """An input that is named counts as a whole, however it is read."""
    for top in paths:
        note("listed" if top.is_dir() else "read", top)
        for entry in descendants(top):
            note("listed" if is_folder(entry) else "read", entry.path)


@contextmanager
def _naming_the_line(code: LocalCode) -> Iterator[None]:
    try:
        yield
    except ReportError:
        raise
    except (Exception, SystemExit) as error:
        if os.environ.get("EIGENREPORT_TRACEBACK"):
            raise
        if is_out_of_memory(error):
            raise out_of_memory(f"the analysis {code.analysis.stem}") from None
        raise ReportError(_explain(error, code)) from None


def _explain(error: BaseException, code: LocalCode) -> str:
    """Name the last line of the user's own code that the error passed through."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in code.compiled]
    if isinstance(error, SyntaxError) and (error.filename or "").endswith(".py"):
        return f"{shown(str(error.filename))}:{error.lineno}: {type(error).__name__}: {error.msg}"
    cause = f"{type(error).__name__}: {error}"
    if not frames:
        return f"{shown(code.analysis)}: {cause}"
    return f"{shown(frames[-1].filename)}:{frames[-1].lineno}: {cause}\n    {frames[-1].line}"
