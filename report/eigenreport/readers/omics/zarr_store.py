"""An AnnData saved as a Zarr folder, perhaps zipped."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ...model.dataset import Dataset
from ...model.notes import Note
from ..source import Format, Source
from .h5ad import read_store
from .store import Store

KIND = "an AnnData in Zarr"
# The consolidated list describes every part, also those that are not read and may be unreadable.
_HOW: dict[str, Any] = {"mode": "r", "use_consolidated": False}


def matches(source: Source) -> bool:
    marks = (".zgroup", "zarr.json")
    return source.is_folder and any((source.path / mark).exists() for mark in marks)


def read(source: Source, notes: list[Note]) -> Dataset:
    source.library("zarr", "h5ad")
    if isinstance(place := source.path, Path):
        path, opener = place.absolute(), partial(_open_folder, place.absolute())
    else:
        path, opener = None, partial(_open_zipped, source.options.data, place.at)
    return read_store(source, Store(source.name, KIND, "zarr", opener, path), notes)


@contextmanager
def _open_folder(path: Path) -> Iterator[Any]:
    import zarr

    yield zarr.open_group(path, **_HOW)


@contextmanager
def _open_zipped(archive: Any, inside: str) -> Iterator[Any]:
    import zarr

    with zarr.storage.ZipStore(archive, mode="r") as store:
        yield zarr.open_group(store, path=inside, **_HOW)


FORMAT = Format(KIND, matches, read)
