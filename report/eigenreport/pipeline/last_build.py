"""Remembers a finished build, so that the next can see in a moment that it has nothing to do."""

import json

from ..project.config import Project
from ..storage.cache import digest, files_digest
from ..storage.folders import descendants, is_folder
from ..storage.states import Dependencies
from .tracking.project_files import ProjectFiles


def template_files(project: Project) -> list[str]:
    found = [entry for folder in dict.fromkeys(project.templates) for entry in descendants(folder)]
    return [entry.path for entry in found if not is_folder(entry)]


class LastBuild:
    """Made before the build reads anything, so that an edit during the build is not missed."""

    def __init__(self, project: Project) -> None:
        self.project, self.cache = project, project.cache
        self.key = digest(project, files_digest(template_files(project)))

    def messages_if_current(self) -> list[tuple[int, str]] | None:
        """What the last build had to say, if all that it read and wrote is unchanged."""
        stored = json.loads(self.cache.get("build", self.key) or "null")
        files = ProjectFiles(self.project, self.cache)
        is_current = stored and all(map(files.still_hold, stored["dependencies"]))
        return stored["messages"] if is_current else None

    def save(self, dependencies: list[Dependencies], messages: list[tuple[int, str]]) -> None:
        stored = {"dependencies": dependencies, "messages": messages}
        self.cache.put("build", self.key, json.dumps(stored).encode())
