"""What a running analysis has touched, written to a file as it happens.

Helper processes add to the same file, and the build can read it even if the analysis hangs or dies.
"""

import json
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from ...storage import states

Use = Literal[
    "read",
    "examined",  # asked whether it exists, or for its size or time
    "listed",
    "scanned",  # listed in a way that offers sizes and times too
    "wrote",  # from its start, so that what it held before plays no part
    "altered",
    "made",  # a folder that was not there, and so began empty
    "opened",  # by compiled code, to read or to write
    "handed",  # to something that may use it, or anything below it, in any way
    "variable",
    "unseen",  # it may read any of the project's files of this kind
]

STATE_AT_USE: dict[Use, Callable[[str], str]] = {
    "read": states.signature,
    "examined": states.signature,
    "listed": states.names,
    "scanned": states.names,
}


class Entry(NamedTuple):
    use: Use
    subject: str
    state: str


class Journal:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._entries: list[Entry] = []
        self._position = 0
        self._added: set[tuple[Use, str]] = set()
        self._adding = threading.local()

    def add(self, use: Use, subject: str) -> None:
        if (use, subject) in self._added or getattr(self._adding, "now", False):
            return  # what we touch ourselves, in order to add an entry, does not count
        self._added.add((use, subject))
        try:
            with self.unheard(), self.file.open("ab", buffering=0) as file:
                state = STATE_AT_USE[use](subject) if use in STATE_AT_USE else ""
                file.write(json.dumps(Entry(use, subject, state)).encode() + b"\n")
        except OSError:
            with self.unheard():
                if os.access(self.file.parent, os.F_OK):  # or else a helper has outlived the run
                    raise

    @contextmanager
    def unheard(self) -> Iterator[None]:
        """What this thread touches meanwhile does not count."""
        self._adding.now = True
        try:
            yield
        finally:
            self._adding.now = False

    def entries(self) -> list[Entry]:
        """All entries so far, from every process, in their order."""
        with self.file.open("rb") as file:
            file.seek(self._position)
            *lines, _unfinished = file.read().split(b"\n")
        self._position += sum(len(line) + 1 for line in lines)
        self._entries += [Entry(*json.loads(line)) for line in lines]
        return self._entries


def subjects(entries: list[Entry], *uses: Use) -> set[str]:
    return {entry.subject for entry in entries if entry.use in uses}
