"""Remembers a finished build, so that the next can see in a moment that it has nothing to do."""

import json

from ..cache import Cache, digest, files_digest, unchanged, walk
from ..config import Report

CACHE_FOLDER = ".eigenreport_cache"


def cache_of(report: Report) -> Cache:
    return Cache(report.home / CACHE_FOLDER if report.settings.cache else None)


class Stamp:
    """Made before the build reads anything: an edit during the build must spoil the stamp."""

    def __init__(self, report: Report) -> None:
        templates = [path for folder in dict.fromkeys(report.templates) for path in walk(folder)]
        self.key = digest(report, files_digest(templates))
        self.cache = cache_of(report)

    def notes_if_current(self) -> list[str] | None:
        """What the last build had to say, if every file that it read and wrote is unchanged."""
        stored = json.loads(self.cache.get("build", self.key) or "null")
        return stored["notes"] if stored and all(map(unchanged, stored["files"])) else None

    def save(self, files: list[dict[str, str]], notes: list[str]) -> None:
        self.cache.put("build", self.key, json.dumps({"files": files, "notes": notes}).encode())
