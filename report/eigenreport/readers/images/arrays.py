"""The named arrays in a MATLAB or NumPy file. Nothing is ever unpickled."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.errors import ReportError
from ...model.flags import flag
from ...model.inputs import InMemory
from ..files import ZIP, first_bytes, reading
from ..limits import check_size
from .sizes import check_hdf5, check_matlab, check_numpy

_NPY = b"\x93NUM"


@dataclass(frozen=True)
class Arrays:
    named: dict[str, NDArray[Any]]
    by_columns: bool  # how the program that wrote them flattens an image


def load_arrays(path: Path) -> Arrays:
    start = first_bytes(path)[:4]
    check_size(path.name, bytes=path.stat().st_size)
    if start in (_NPY, ZIP) and path.suffix.lower() != ".zip":
        return Arrays(_load_numpy(path, zipped=start == ZIP), by_columns=False)
    if start == b"MATL" or path.suffix.lower() == ".mat":
        return Arrays(_load_matlab(path), by_columns=True)
    raise ReportError(
        f"{path.name} is not a set of images. "
        "Name a folder of pictures, or a .mat, .npy or .npz file."
    )


def given_arrays(given: InMemory) -> Arrays:
    """A stack of images from the calling program."""
    with suppress(ValueError, TypeError):
        if (array := np.asarray(given.content)).dtype.kind in "biuf":
            return Arrays({"": array}, by_columns=False)
    raise ReportError(
        f"{flag('data')} must be a path, or an array of images that are all of one size, "
        f"and this {type(given.content).__name__} is neither."
    )


def _load_numpy(path: Path, zipped: bool) -> dict[str, NDArray[Any]]:
    with reading(path.name, "NumPy arrays"), path.open("rb") as file:
        check_numpy(path.name, file, zipped)
        file.seek(0)
        try:
            content = np.load(file, allow_pickle=False)
            return dict(_flatten(content if zipped else {path.stem: content}))
        except ValueError as error:
            if "allow_pickle" not in str(error):
                raise
            raise ReportError(
                f"{path.name} holds pickled Python objects, which are unsafe to load. "
                "Save arrays of numbers or of text, as with labels.astype(str)."
            ) from None


def _load_matlab(path: Path) -> dict[str, NDArray[Any]]:
    from scipy.io import matlab

    with reading(path.name, "a MATLAB file"):
        version = matlab.matfile_version(str(path), appendmat=False)[0]
        is_hdf5 = version == 2
        if is_hdf5 and not find_spec("pymatreader"):
            raise ReportError(
                f"{path.name} is a version 7.3 file. Run `pip install pymatreader`, "
                "or save it again with -v7."
            )
        if is_hdf5:
            check_hdf5(path)
            return dict(_flatten(import_module("pymatreader").read_mat(str(path))))
        if version == 1:  # version 4 neither nests nor compresses
            check_matlab(path)
        return dict(_flatten(matlab.loadmat(str(path), simplify_cells=True)))


def _flatten(variables: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, NDArray[Any]]]:
    """Arrays of numbers or text, with the fields of a struct as `struct.field`."""
    for name, value in variables.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{name}.")
            continue
        with suppress(ValueError):  # a ragged cell array is neither images nor labels
            array = np.squeeze(value)
            if array.dtype.kind == "O" and all(map(np.isscalar, array.flat)):  # a cell array
                array = np.array(array.tolist())
            if array.dtype.kind == "U" and _is_garbled(array):
                raise OSError(f"{name} is no text")
            if array.dtype.kind in "biufUS" and array.size > 1:
                yield prefix + name, array


def _is_garbled(texts: NDArray[np.str_]) -> bool:
    """Damage leaves codes that are no characters, which NumPy passes on unchecked."""
    codes = np.frombuffer(texts.astype(texts.dtype.newbyteorder("=")).tobytes(), np.uint32)
    return bool((codes > sys.maxunicode).any())
