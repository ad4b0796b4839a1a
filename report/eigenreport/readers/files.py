"""From a file, which may be compressed or lie in an archive, to its bytes."""

import bz2
import gzip
import lzma
import posixpath
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO, Any, TypeAlias
from weakref import WeakKeyDictionary

from ..model.errors import ReportError
from ..model.memory import is_out_of_memory, out_of_memory
from .limits import LIMITS, check_size

Place: TypeAlias = Path | zipfile.Path
Measure: TypeAlias = Callable[[str, IO[bytes]], None]  # refuses a file, given its name and content

ZIP = b"PK\x03\x04"
HDF5 = b"\x89HDF"
LITTER = (".", "__MACOSX")  # how the names start that file managers leave in folders
SMALL = 64_000_000  # bytes that may be taken before a file is measured; more are unpacked twice

_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh9": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_LISTINGS = WeakKeyDictionary[zipfile.ZipFile, dict[str, list[str]]]()  # names, by their folder


@contextmanager
def reading(file: str, kind: str) -> Iterator[None]:
    """Blame the file for whatever a decoding library raises: on damage, that can be anything."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (ReportError, KeyboardInterrupt):
        raise
    except PermissionError as error:
        raise ReportError(
            f"{file} cannot be opened. Check its permissions, and close any program that has it."
        ) from error
    except BaseException as error:  # a panic in a Rust library is no `Exception`
        if is_out_of_memory(error):
            raise out_of_memory(file) from None
        raise ReportError(
            f"{file} cannot be read as {kind}: it is damaged, locked or in another format. "
            "Save or download it again."
        ) from error


@contextmanager
def unpacked(path: Place) -> Iterator[IO[bytes]]:
    with path.open("rb") as file:
        start = file.read(8)
        file.seek(0)
        unpack = next((how for magic, how in _UNPACKERS.items() if start.startswith(magic)), None)
        if unpack is None:
            yield file
        else:
            with unpack(file) as content:
                yield content


def first_bytes(path: Place) -> bytes:
    with reading(path.name, "a file"):
        if not path.exists():
            raise ReportError(f"{path} does not exist. Check the name and the folder.")
        if not path.is_file():
            raise ReportError(f"{path.name} is not a file. Name the file that holds the table.")
        with unpacked(path) as file:
            start = file.read(128)
    if not start:
        raise ReportError(f"{path.name} is empty. Save or download it again.")
    return start


def read_bytes(path: Place, measure: Measure | None = None, kind: str = "a file") -> bytes:
    """All of a file, unpacked, once it is known to be within the limits."""
    with reading(path.name, kind), unpacked(path) as file:
        if isinstance(path, Path):
            check_size(path.name, bytes=path.stat().st_size)
        content = file.read(SMALL)
        whole = BytesIO(content) if len(content) < SMALL else file
        if measure:
            whole.seek(0)
            measure(path.name, whole)
        whole.seek(LIMITS["bytes"])  # seeking unpacks the content without keeping it
        check_size(path.name, bytes=whole.tell() + 1 if whole.read(1) else 0)
        whole.seek(0)
        return whole.read()


def entries(folder: Place) -> list[Place]:
    """What a folder holds, in the order of the names."""
    with reading(folder.name, "a folder"):
        found = [entry for entry in _children(folder) if not entry.name.startswith(LITTER)]
    return sorted(found, key=lambda entry: entry.name)


def _children(folder: Place) -> Iterable[Place]:
    """An archive's own `iterdir` goes through all of its names for each folder."""
    if isinstance(folder, Path):
        return folder.iterdir()
    if folder.root not in _LISTINGS:
        listing = _LISTINGS[folder.root] = defaultdict(list)
        for name in folder.root.namelist():
            listing[posixpath.dirname(name.rstrip("/"))].append(name)
    names = _LISTINGS[folder.root][folder.at.rstrip("/")]
    return (zipfile.Path(folder.root, name) for name in names)
