"""The images among a file's arrays, and the vector that labels them."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.dataset import ImageStack
from ...model.errors import ReportError
from ...model.notes import Note, guess
from ..limits import LIMITS, check_size
from .arrays import Arrays
from .grey import Size, require_finite, resize, spell, to_grey_levels, working_size
from .layouts import find_layout

LUMA = np.array([0.299, 0.587, 0.114], dtype=np.float32)  # ITU-R BT.601, which Pillow uses too
_LABEL_NAME = re.compile(r"label|person|subject|class|target|gnd|name|\b(?:y|ids?)$", re.IGNORECASE)


def to_stack(file: str, arrays: Arrays, shape: Size | None) -> ImageStack:
    """The largest array as images, labelled by a vector that has one entry for each."""
    title, array = _largest(file, arrays)
    vectors = _label_vectors(arrays)
    counts = {len(labels) for labels in vectors.values()}
    layout = find_layout(title, array, shape, arrays.by_columns, counts)
    count = len(layout.images)
    check_size(file, images=count)
    how = {"size": spell(layout.size), "place": layout.place, "turned": layout.turned}
    notes = [guess("reading.image_array", (), file=file, count=count, **how)]
    size = working_size(layout.size, count, notes)
    pixels = np.stack([resize(image, size) for image in layout.images])
    pixels = to_grey_levels(pixels, notes)
    names = tuple(str(number) for number in range(1, count + 1))
    return ImageStack(pixels, names, _labels(vectors, count, notes), tuple(notes))


def _largest(file: str, arrays: Arrays) -> tuple[str, NDArray[Any]]:
    numeric = {
        name: array
        for name, array in arrays.named.items()
        if array.dtype.kind in "biuf" and 2 <= array.ndim <= 4
    }
    if not numeric:
        raise ReportError(
            f"{file} has no array that could hold images. "
            "Save them as one matrix with an image in each row, or as a stack."
        )
    name = max(numeric, key=lambda name: numeric[name].size)
    check_size(file, values=numeric[name].size)
    title = f"The array '{name}' in {file}" if name else file
    require_finite(title, numeric[name])
    return title, _without_colour(title, numeric[name])


def _without_colour(title: str, array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim < 4:
        return array
    for axis in (3, 2, 1):  # as NumPy, MATLAB and PyTorch place it
        if array.shape[axis] in (3, 4):
            return np.moveaxis(array, axis, -1)[..., :3] @ LUMA
    raise ReportError(
        f"{title} has four axes, and none of them is colour. Reshape it to images × height × width."
    )


def _label_vectors(arrays: Arrays) -> dict[str, list[str]]:
    """Vectors of text or whole numbers, the likeliest labels first."""
    vectors = {}
    for name, array in arrays.named.items():
        is_vector = array.ndim == 1 and len(array) <= LIMITS["images"]
        if is_vector and (array.dtype.kind != "f" or (np.floor(array) == array).all()):
            labels = [_spell_label(value) for value in array.tolist()]
            if _LABEL_NAME.search(name) or len(set(labels)) < len(labels):
                vectors[name] = labels

    def doubt(name: str) -> tuple[bool, bool]:
        forms_groups = 1 < len(set(vectors[name])) < len(vectors[name])
        return not forms_groups, not _LABEL_NAME.search(name)

    return {name: vectors[name] for name in sorted(vectors, key=doubt)}


def _spell_label(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    return f"{value:.0f}" if isinstance(value, float) else str(value).strip()


def _labels(
    vectors: dict[str, list[str]], images: int, notes: list[Note]
) -> tuple[str, ...] | None:
    for name, labels in vectors.items():
        if len(labels) == images:
            notes.append(guess("reading.image_labels", vector=name, count=len(set(labels))))
            return tuple(labels)
    if vectors:
        notes.append(guess("reading.no_label_vector", vectors, count=images))
    return None
