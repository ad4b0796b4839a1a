"""`--set NAME=VALUE`: other values for chapters' options and for notebooks' parameters."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from ..model.errors import ReportError, suggestion
from ..model.outcome import Outcome
from ..notebooks.parameters import Typed, parameter_names, set_parameters
from ..options.analyses import BUILT_IN
from ..options.schema import alternatives
from ..storage.locations import BUNDLED_ANALYSES
from .config import Chapter, Project
from .toml_text import parse_toml

_OF_A_BUNDLED = {BUNDLED_ANALYSES / f"{name}.py": one.options for name, one in BUILT_IN.items()}


def with_overrides(project: Project, assignments: Sequence[str]) -> Project:
    """NAME is meant for every chapter that has it, and CHAPTER.NAME for that one alone."""
    given: dict[str, dict[str, str]] = {chapter.name: {} for chapter in project.chapters}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not (key and equals):
            raise ReportError(f"--set {assignment}: write it as --set NAME=VALUE.")
        chapters, name = _meant(project, key)
        # The options of a user's analysis are known only once it is loaded.
        takers = [one for one in chapters if _is_users(one) or name in _names(one)]
        if not takers:
            raise _unknown(key, [known for one in chapters for known in _names(one)])
        for chapter in takers:
            given[chapter.name][name] = value
    for chapter in project.chapters:
        if chapter.notebook and given[chapter.name]:
            set_parameters(chapter.notebook, {k: Typed(v) for k, v in given[chapter.name].items()})
    changed = (replace(chapter, overrides=given[chapter.name]) for chapter in project.chapters)
    return replace(project, chapters=tuple(changed), assignments=tuple(assignments))


def refuse_unused(project: Project, outcomes: Mapping[str, Outcome]) -> None:
    for key in (assignment.partition("=")[0] for assignment in project.assignments):
        chapters, name = _meant(project, key)
        known = [known for one in chapters for known in (*_names(one), *outcomes[one.name].options)]
        if name not in known:
            raise _unknown(key, known)


def typed_overrides(schema: type, overrides: Mapping[str, str]) -> dict[str, Any]:
    """Those that the schema has, each as report.toml would have given it."""
    types = get_type_hints(schema)
    return {name: _typed(text, types[name]) for name, text in overrides.items() if name in types}


def _typed(text: str, annotation: Any) -> Any:
    kind = alternatives(annotation)[0]
    if get_origin(kind) in (tuple, list) and not text.startswith("["):
        return [_typed(item.strip(), get_args(kind)[0]) for item in text.split(",") if item]
    if kind is Path:
        return str(Path(text).absolute()) if text[:1] != "~" else text
    if kind is not str and not (get_origin(kind) is Literal and text in get_args(kind)):
        with suppress(ValueError, RecursionError):
            return parse_toml(f"value = {text.lower() if kind is bool else text}")["value"]
    return text


def _meant(project: Project, key: str) -> tuple[list[Chapter], str]:
    chapter, _, name = key.strip().rpartition(".")
    if not (meant := [one for one in project.chapters if chapter in ("", one.name)]):
        hint = suggestion(chapter, [one.name for one in project.chapters])
        raise ReportError(f"--set {key}: there is no chapter '{chapter}'. {hint}")
    return meant, name.replace("-", "_")


def _is_users(chapter: Chapter) -> bool:
    return bool(chapter.analysis) and chapter.analysis not in _OF_A_BUNDLED


def _names(chapter: Chapter) -> list[str]:
    if chapter.notebook:
        return parameter_names(chapter.notebook)
    schema = chapter.analysis and _OF_A_BUNDLED.get(chapter.analysis)
    return [field.name for field in fields(schema)] if schema else []


def _unknown(key: str, known: list[str]) -> ReportError:
    hint = (
        suggestion(key.rpartition(".")[2], known)
        if known
        else "No cell that runs is tagged 'parameters'."
    )
    return ReportError(f"--set {key}: there is no such option or parameter. {hint}")
