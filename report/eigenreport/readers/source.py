"""An input on its way to a reader, and what a reader of one format looks like."""

from __future__ import annotations

import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..model.errors import ReportError, suggestion
from ..model.inputs import InMemory
from ..model.memory import is_out_of_memory
from ..model.notes import Note, detail, guess
from .files import Place, first_bytes

if TYPE_CHECKING:
    from ..model.dataset import Dataset
    from ..options import FileOptions
    from .grids.grid import Grid


@dataclass(frozen=True)
class Source:
    """A file, a folder, a part of a zip archive or an object, and how the user wants it read."""

    place: Place | InMemory
    options: FileOptions
    argument: str = "data"  # the option that gave it

    @property
    def name(self) -> str:
        return self.place.name or "the folder"

    @property
    def path(self) -> Place:
        assert not isinstance(self.place, InMemory)
        return self.place

    @property
    def content(self) -> Any:
        """The caller's object, or None for a file."""
        return self.place.content if isinstance(self.place, InMemory) else None

    @property
    def is_folder(self) -> bool:
        return isinstance(self.place, Path | zipfile.Path) and self.place.is_dir()

    @cached_property
    def start(self) -> bytes:
        """The first bytes once unpacked, which tell a format more reliably than a name does."""
        return b"" if isinstance(self.place, InMemory) or self.is_folder else first_bytes(self.path)

    def library(self, module: str, extra: str) -> Any:
        """Import what only this format needs, or say how to get it."""
        try:
            return import_module(module)
        except ImportError as error:
            if is_out_of_memory(error):
                raise
            package = module.partition(".")[0]
            raise ReportError(
                f"Reading {self.name} needs the package {package}, of the extra '{extra}'. "
                f"Install it with: pip install {package}"
            ) from None


@dataclass(frozen=True)
class Format:
    """One kind of input. `read` gives a `Grid` where the roles of its cells are still open."""

    name: str
    matches: Callable[[Source], bool]
    read: Callable[[Source, list[Note]], Grid | Dataset]
    has_sheets: bool = False


def sheet_note(source: Source, noun: str, name: str, names: list[str]) -> Note:
    """Says which of a file's tables is read; an error if it has none of that name."""
    if name not in names:
        raise ReportError(f"{source.name} has no {noun} '{name}'. {suggestion(name, names)}")
    others = [other for other in names if other != name]
    weigh = guess if others and not source.options.sheet else detail
    return weigh(
        "reading.sheet", others, file=source.name, noun=noun, name=name, others=len(others)
    )
