"""Reads what authors write, and tells `serve` which files it tried, even if it failed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ..storage.places import Place
from ..storage.states import signature

MOST_BYTES = {
    "notebook": 200_000_000,  # an .ipynb, with its stored outputs
    "text": 10_000_000,
    "bibliography": 20_000_000,
    "settings": 2_000_000,
}

_WATCHED: ContextVar[dict[Path, str] | None] = ContextVar("watched", default=None)


@contextmanager
def watching(files: dict[Path, str]) -> Iterator[None]:
    """Add each file that is read or looked for, with its signature just before."""
    token = _WATCHED.set(files)
    try:
        yield
    finally:
        _WATCHED.reset(token)


def exists(path: Path) -> bool:
    if (watched := _WATCHED.get()) is not None:
        watched.setdefault(path, signature(path))
    return os.path.isfile(path)  # noqa: PTH113 (`is_file` raises for a very long name)


def check_length(path: Path, kind: str) -> None:
    if path.stat().st_size > MOST_BYTES[kind]:
        cause = f"this file is too large: it holds more than {MOST_BYTES[kind]:,} bytes."
        raise Place(str(path)).error(f"{cause} Split it, or leave some of it out.")


def read_source(path: Path, kind: str = "text") -> tuple[str, bytes]:
    if not exists(path):
        raise Place(str(path)).error("no such file.")
    check_length(path, kind)
    content = path.read_bytes()
    try:
        return content.decode("utf-8-sig"), content
    except UnicodeDecodeError:
        raise Place(str(path)).error("save this file as UTF-8.") from None
