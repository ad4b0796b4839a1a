"""Measures the arrays of a NumPy or MATLAB file by their headers, however they are nested."""

import zlib
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from io import BufferedReader, RawIOBase
from math import prod
from pathlib import Path
from struct import unpack
from typing import IO, Any
from zipfile import ZipFile

from numpy.lib import format as npy

from ..limits import CHUNK, check_archive, check_size

Size = dict[str, int]  # amounts, by the names of the limits

# As MathWorks' "MAT-File Format" numbers them: two types of element, and classes of array.
_MATRIX, _COMPRESSED = 14, 15
_CONTAINERS, _SPARSE, _OPAQUE = (1, 2, 3), 5, 17


def check_numpy(file: str, content: IO[bytes], zipped: bool) -> None:
    if not zipped:
        _check_total(file, _in_npy(content))
        return
    check_archive(file, content)
    archive = ZipFile(content)
    members = (archive.open(name) for name in archive.namelist() if name.endswith(".npy"))
    _check_total(file, (size for member in members for size in _in_npy(member)))


def check_matlab(path: Path) -> None:
    with path.open("rb") as content:
        order = "<" if content.read(128).endswith(b"IM") else ">"
        _check_total(path.name, _in_variables(content, order))


def check_hdf5(path: Path) -> None:
    """MATLAB's version 7.3 keeps each array, nested or not, as a dataset."""
    total = Counter[str]()

    def visit(_: str, node: Any) -> None:
        if hasattr(node, "shape"):
            held = node.size if node.dtype.kind == "O" else 0  # a cell array's references
            total.update(values=node.size, bytes=node.nbytes, arrays=held)
            check_size(path.name, **total)

    with import_module("h5py").File(path, "r") as file:
        file.visititems(visit)


def _check_total(file: str, sizes: Iterator[Size]) -> None:
    total = Counter[str]()
    for size in sizes:
        total.update(size)
        check_size(file, **total)


def _in_npy(content: IO[bytes]) -> Iterator[Size]:
    formats: Any = npy  # it has no annotations in older versions
    is_first = formats.read_magic(content) == (1, 0)
    read = formats.read_array_header_1_0 if is_first else formats.read_array_header_2_0
    shape, _, dtype = read(content)
    yield {"values": prod(shape), "bytes": prod(shape) * dtype.itemsize}


def _in_variables(content: IO[bytes], order: str) -> Iterator[Size]:
    while len(tag := content.read(8)) == 8:
        kind, length = unpack(f"{order}II", tag)
        end, variable = content.tell() + length, content
        if kind == _COMPRESSED:
            variable = BufferedReader(_Inflated(content))
            _, length = unpack(f"{order}II", variable.read(8))
        yield {"bytes": length}
        yield from _in_array(variable, order, length)
        content.seek(end)


def _in_array(content: IO[bytes], order: str, left: int) -> Iterator[Size]:
    """An array, from after its tag, and those within it. Each begins with flags and a shape."""
    if left < 32:
        return
    is_inner = False
    while True:
        _, _, flags, _, _, length = unpack(f"{order}6I", content.read(24))
        if (kind := flags & 0xFF) == _OPAQUE or length > 1024:  # an object, which has no shape
            return
        shape = unpack(f"{order}{length // 4}i", content.read(_padded(length))[:length])
        left -= 24 + _padded(length)
        yield {} if kind == _SPARSE else {_unit(kind): abs(prod(shape))}
        if kind not in _CONTAINERS and not is_inner:
            return
        is_inner = True
        if not (left := _skip_to_array(content, order, left)):
            return


def _skip_to_array(content: IO[bytes], order: str, left: int) -> int:
    """How much of the variable is left after the next array's tag; 0 if there is no such."""
    while (left := left - 8) > 0:
        kind, length = unpack(f"{order}II", content.read(8))
        if kind == _MATRIX and length:
            return left
        skipped = 0 if kind >> 16 else _padded(length)  # a small element lies within its tag
        if (left := left - skipped) > 0:
            while skipped and (chunk := content.read(min(skipped, CHUNK))):
                skipped -= len(chunk)
    return 0


def _unit(kind: int) -> str:
    return "arrays" if kind in _CONTAINERS else "values"


def _padded(length: int) -> int:
    return length + -length % 8


class _Inflated(RawIOBase):
    """A zlib stream, which the standard library cannot open as a file."""

    def __init__(self, packed: IO[bytes]) -> None:
        self._packed, self._zlib = packed, zlib.decompressobj()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._zlib.eof:
            packed = self._zlib.unconsumed_tail or self._packed.read(1 << 16)
            if (chunk := self._zlib.decompress(packed, len(buffer))) or not packed:
                buffer[: len(chunk)] = chunk
                return len(chunk)
        return 0
