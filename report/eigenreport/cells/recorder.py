"""Collects what the running cell shows, in order."""

import ctypes
import io
import os
import sys
import tempfile
from typing import Any, Literal

from ..model.cells import Output

MOST_PRINTED = 1_000_000  # bytes between two displays; the middle of a longer text is left out
_STREAMS: dict[Literal["stdout", "stderr"], int] = {"stdout": 1, "stderr": 2}
_C_LIBRARY = ctypes.CDLL(None) if os.name == "posix" else None


class Recorder:
    """Takes over the process's own streams, so that C libraries and subprocesses are heard too."""

    def __init__(self) -> None:
        self.cells: list[list[Output]] = []
        self._named: dict[str, list[Output]] = {}  # displays that a later one may update
        self._clears_at_next_output = False
        self.redirect()
        sys.stdin = io.StringIO()
        sys.stdout, sys.stderr = (
            io.TextIOWrapper(
                io.FileIO(number, "w", closefd=False), "utf-8", "replace", write_through=True
            )
            for number in _STREAMS.values()
        )

    def redirect(self) -> None:
        """Point the streams at new files; a forked process must not share its parent's."""
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), 0)
        for number in _STREAMS.values():
            with tempfile.TemporaryFile() as file:
                os.dup2(file.fileno(), number)

    def begin_cell(self) -> None:
        self.cells.append([])
        self._clears_at_next_output = False

    def show(self, output: Output, name: str | None = None) -> None:
        self.collect_printed()
        self._append(output)
        if name:
            self.update(output, name)
            self._named.setdefault(name, []).append(output)

    def update(self, output: Output, name: str) -> None:
        for earlier in self._named.get(name, ()):
            _overwrite(earlier.data, output.data)
            _overwrite(earlier.metadata, output.metadata)

    def clear(self, wait: bool) -> None:
        self.collect_printed()
        self._clears_at_next_output = wait
        if not wait:
            self.cells[-1].clear()

    def collect_printed(self) -> None:
        if _C_LIBRARY:
            _C_LIBRARY.fflush(None)  # `printf` holds back what goes to a file
        for kind, number in _STREAMS.items():
            if text := _take(number):
                self._append(Output(kind, {"text/plain": text}))

    def _append(self, output: Output) -> None:
        if self._clears_at_next_output:
            self.cells[-1].clear()
            self._clears_at_next_output = False
        self.cells[-1].append(output)


def _overwrite(old: dict[str, Any], new: dict[str, Any]) -> None:
    old.clear()
    old.update(new)


def _take(descriptor: int) -> str:
    """What was written since the last time."""
    with io.FileIO(descriptor, "r+", closefd=False) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        content = file.read(min(size, MOST_PRINTED // 2))
        if size > MOST_PRINTED:
            content += f"\n[{size - MOST_PRINTED:,} bytes are left out]\n".encode()
            file.seek(-MOST_PRINTED // 2, os.SEEK_END)
        content += file.readall()
        file.seek(0)
        file.truncate()
    return content.decode(errors="replace")
