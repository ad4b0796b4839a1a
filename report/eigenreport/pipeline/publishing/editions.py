"""Keeps the teacher's edition from being published along with the students' site."""

from pathlib import Path

from ...model.errors import ReportError
from ...model.flags import flag
from ...project.config import TEACHERS_FOLDER, Project
from ...storage.locations import shown
from ...storage.manifest import RECORDS, read_manifest

MARK = f"{RECORDS}/solutions"


def teachers_marks(project: Project) -> dict[str, bytes]:
    """Files that tell it apart, and keep it out of Git."""
    if not project.settings.solutions:
        return {}
    is_ours_alone = project.settings.out == TEACHERS_FOLDER
    return {MARK: b""} | ({".gitignore": b"*\n"} if is_ours_alone else {})


def refuse_students_site(project: Project) -> None:
    if not project.settings.solutions:
        return
    out = project.out.resolve()
    folders = out.parents if project.settings.replace else [out, *out.parents]
    if site := next(filter(_is_for_students, folders), None):
        raise ReportError(
            f"{shown(site)} holds the students' edition, so the solutions were not written there.\n"
            f"Leave out {flag('out')}, and they go to {TEACHERS_FOLDER}."
        )


def _is_for_students(folder: Path) -> bool:
    names = read_manifest(folder)
    return bool(names) and MARK not in names
