"""What a report was made from, so that it never silently takes the place of another.

A site is public and the same wherever it is built, so it records only a digest of the data's
name, which its last page shows anyway. Where the data or the project lay is noted in the user's
cache folder, and tells apart two files of one name.
"""

import html
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ...model.errors import ReportError
from ...model.flags import flag
from ...model.inputs import InMemory
from ...notebooks.reading import SUFFIXES
from ...options.analyses import BUILT_IN
from ...project.config import Project
from ...storage.cache import digest
from ...storage.locations import BUNDLED, own_name, shown, user_cache
from ...storage.manifest import RECORDS, read_manifest

ORIGIN = f"{RECORDS}/origin"
_AXES = ("index", "columns", "obs_names", "var_names", "column_names")


@dataclass(frozen=True)
class Origin:
    name: str  # of the data; "" for a project
    place: str = ""  # tells apart origins of one name; it never enters the site
    chapters: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()  # a project's data files, by name

    @classmethod
    def of(cls, project: Project) -> Self:
        data = [chapter.options.get("data", "") for chapter in project.chapters]
        if project.file and project.file.suffix.lower() in SUFFIXES:
            return cls(own_name(project.file), str(project.file.parent))
        if project.file:
            # The book is the same book from any installation.
            place = "book" if project.root == BUNDLED else str(project.file)
            chapters = tuple(chapter.name for chapter in project.chapters)
            return cls("", place, chapters, tuple(Path(str(one)).name for one in data))
        if isinstance(data[0], InMemory):
            return cls(data[0].name, _likeness(data[0].content))
        path = project.root / Path(data[0]).expanduser()
        return cls(own_name(path), str(path.parent.resolve()))

    @property
    def record(self) -> bytes:
        return digest(self.name).encode() + b"\n"


def _likeness(table: object) -> str:
    """A table in memory lies nowhere, so it is known by the names of its rows and columns."""
    axes = [getattr(table, name, None) for name in _AXES]
    names = [list(map(str, axis)) for axis in axes if axis is not None and not callable(axis)]
    return digest(names or repr(table))


def refuse_other_report(out: Path, origin: Origin) -> None:
    if _holds_a_report(out) and not _is_from(out, origin):
        other = shown(out.with_name(f"{out.name}-2") if out.name else out / "site")
        raise ReportError(
            f"{shown(out)} holds a report on other inputs, so nothing was written.\n"
            f"Keep both by choosing another folder, such as {flag('out', other)}, "
            f"or replace that report with {flag('replace', True)}."
        )


def note_place(out: Path, origin: Origin) -> None:
    with suppress(OSError):  # without the note, the name alone decides
        _note(out, origin).parent.mkdir(parents=True, exist_ok=True)
        _note(out, origin).write_bytes(digest(origin.place).encode())


def _note(out: Path, origin: Origin) -> Path:
    return user_cache() / "sites" / digest(str(out.resolve()), origin.name)[:32]


def _holds_a_report(out: Path) -> bool:
    return any((out / name).is_file() for name in read_manifest(out) if name != ORIGIN)


def _is_from(out: Path, origin: Origin) -> bool:
    if not (out / ORIGIN).is_file():
        return _seems_from(out, origin)
    same_place = _read(_note(out, origin)) in ("", digest(origin.place))
    return same_place and _read(out / ORIGIN).strip() == origin.record.decode().strip()


def _seems_from(out: Path, origin: Origin) -> bool:
    """Release 0.1 recorded no origin, but its sites name their chapters and their inputs."""
    try:
        chapters = list(json.loads(_read(out / "results.json")))
    except (ValueError, TypeError):
        return False
    about = html.unescape(_read(out / "about.html"))
    names = origin.inputs or (origin.name,)
    same_data = any(f"<strong>Input</strong> {name}. " in about for name in names)
    of_one_command = len(chapters) == 1 and chapters[0] in BUILT_IN
    if origin.name:
        return of_one_command and same_data and not (out.parent / "report.toml").exists()
    return not set(chapters).isdisjoint(origin.chapters) and (same_data or not of_one_command)


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
