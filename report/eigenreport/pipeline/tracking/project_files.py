"""All of a project's files, for analyses that may read some without being seen to."""

import json
import os
from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from ...project.config import Project
from ...storage.cache import Cache, digest
from ...storage.folders import Entry, descendants, is_folder
from ...storage.states import Dependencies, holds, kind_of, signature

PROJECT = "project"  # the aspect whose subjects are kinds of file
_MARKS_OF_SOFTWARE = ("pyvenv.cfg", "conda-meta")


class ProjectFiles:
    """Keeps a version for each kind of file, which moves on when the user changes such a file.

    What analyses write moves no version, or they would set each other off for ever. Nothing is
    surveyed until it is asked for.
    """

    def __init__(self, project: Project, cache: Cache) -> None:
        self.project, self.cache = project, cache
        self._files: dict[str, str] = {}
        self._outputs: set[str] = set()  # these have changed only while analyses ran

    def still_hold(self, dependencies: Dependencies) -> bool:
        return all(
            self.versions.get(subject, "") == state
            if aspect == PROJECT
            else holds(aspect, subject, state)
            for aspect, states in dependencies.items()
            for subject, state in states.items()
        )

    @cached_property
    def versions(self) -> dict[str, str]:
        stored = self.cache.get("project-files", digest(self.project.root))
        versions, known, outputs = json.loads(stored) if stored else ({}, {}, [])
        self._files = survey(self.project)
        edited = _differing(known, self._files)
        self._outputs = set(outputs) - edited
        return self._moved_on(versions, edited)

    def allow_for_outputs(self, written: Collection[str], unseen: bool) -> None:
        """After analyses have run, tell what they wrote from what the user edited meanwhile.

        Where they could write `unseen`, a file is theirs if it is new or changed last time too.
        """
        versions, before, self._files = self.versions, self._files, survey(self.project)
        changed = _differing(before, self._files)
        edited = changed - {str(Path(path).resolve()) for path in written} - set(written)
        if unseen:
            edited = edited.intersection(before) - self._outputs
            self._outputs |= changed
        self.versions = self._moved_on(versions, edited)
        stored = json.dumps([self.versions, self._files, sorted(self._outputs)])
        self.cache.put("project-files", digest(self.project.root), stored.encode())

    def _moved_on(self, versions: dict[str, str], edited: set[str]) -> dict[str, str]:
        changes: dict[str, list[object]] = {}
        for path in sorted(edited):
            changes.setdefault(kind_of(path), []).append((path, self._files.get(path)))
        return versions | {kind: digest(versions.get(kind), new) for kind, new in changes.items()}


def survey(project: Project) -> dict[str, str]:
    """Each file's signature, leaving out the templates, hidden folders and installed software."""

    def is_the_users(folder: Entry) -> bool:
        if folder.name.startswith(".") or folder.name == "node_modules":
            return False
        is_software = any(os.access(Path(folder, mark), os.F_OK) for mark in _MARKS_OF_SOFTWARE)
        return not is_software and Path(folder) not in project.templates

    found = descendants(project.root, is_the_users)
    files = {entry.path: signature(entry.path) for entry in found if not is_folder(entry)}
    files.pop(str(project.file), None)  # a chapter depends on its own options alone
    return files


def _differing(before: dict[str, str], after: dict[str, str]) -> set[str]:
    return {path for path, _ in before.items() ^ after.items()}
