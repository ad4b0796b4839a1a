"""Finding the images and their labels among arrays: in rows, in columns or stacked."""

import re
from dataclasses import dataclass
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..dataset import ImageStack
from ..errors import ReportError, counted, listing
from .arrays import Arrays
from .grey import LUMA, Size, resize, spell, to_grey_levels, working_size
from .limits import check_size

_LABEL_NAME = re.compile(r"label|person|subject|class|target|gnd|name|\b(?:y|ids?)$", re.IGNORECASE)
CLEARLY = 1.2  # how much rougher than the best a reading must be before it is overruled


@dataclass(frozen=True)
class Reading:
    """One way to see an array as images."""

    images: NDArray[Any]  # a view: image × height × width
    place: str  # completes "the images are ..."

    @property
    def size(self) -> Size:
        return self.images.shape[1], self.images.shape[2]

    def glance(self) -> NDArray[np.float64]:
        return np.nan_to_num(self.images[:: len(self.images) // 32 + 1].astype(np.float32)).astype(
            float
        )

    def roughness(self) -> float:
        """Neighbouring pixels are alike only when the array is cut up in the right way."""
        images = self.glance()
        return sum(float(np.abs(np.diff(images, axis=axis)).mean()) for axis in (1, 2))


def to_stack(file: str, arrays: Arrays, shape: Size | None) -> ImageStack:
    """The largest array as images, labelled by a vector that has one entry for each."""
    name, array = _largest(file, arrays)
    vectors = _label_vectors(arrays)
    reading = _choose(file, name, array, shape, arrays.by_columns, {*map(len, vectors.values())})
    images = reading.images
    check_size(file, images=len(images))
    notes = [
        f"The array '{name}' in {file} holds {counted(len(images), 'image')} of "
        f"{spell(reading.size)} pixels, {reading.place}."
    ]
    if array.ndim == 2 and _lies_sideways(reading):
        images = images.swapaxes(1, 2)
        notes.append("The images lay on their side, going by their symmetry, and were set upright.")
    size = working_size((images.shape[1], images.shape[2]), len(images), notes)
    pixels = to_grey_levels(file, np.stack([resize(image, size) for image in images]), notes)
    names = tuple(str(number) for number in range(1, len(images) + 1))
    return ImageStack(pixels, names, _labels(vectors, len(images), notes), tuple(notes))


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
    return name, _without_colour(file, name, numeric[name])


def _without_colour(file: str, name: str, array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim < 4:
        return array
    for axis in (3, 2, 1):
        if array.shape[axis] in (3, 4):
            return np.moveaxis(array, axis, -1)[..., :3] @ LUMA.astype(np.float32)
    raise ReportError(
        f"The array '{name}' in {file} has four axes, and none of them is colour. "
        "Reshape it to images × height × width."
    )


def _choose(
    file: str,
    name: str,
    array: NDArray[Any],
    shape: Size | None,
    by_columns: bool,
    counts: set[int],
) -> Reading:
    """The most conventional reading that is not clearly rougher than another."""
    if array.ndim == 3:
        readings = [r for r in _stacked(array, by_columns) if shape in (None, r.size)]
    else:
        readings = _flattened(array, shape, by_columns)
    if not readings:
        others = (
            _stacked(array, by_columns) if array.ndim == 3 else _flattened(array, None, by_columns)
        )
        raise _ask_for_shape(file, name, array, shape, others)
    readings.sort(key=lambda reading: (len(reading.images) not in counts, len({*reading.size})))
    roughness = [reading.roughness() for reading in readings]
    best = next(
        reading
        for reading, rough in zip(readings, roughness, strict=True)
        if rough <= CLEARLY * min(roughness)
    )
    if array.ndim == 2 and not shape and len({*best.size}) > 1:
        raise _ask_for_shape(file, name, array, shape, readings)
    return best


def _stacked(array: NDArray[Any], by_columns: bool) -> list[Reading]:
    first = Reading(array, "stacked along its first axis")
    last = Reading(np.moveaxis(array, 2, 0), "stacked along its last axis")
    return [last, first] if by_columns else [first, last]


def _flattened(array: NDArray[Any], shape: Size | None, by_columns: bool) -> list[Reading]:
    readings = []
    for flat, place in ((array, "one in each row"), (array.T, "one in each column")):
        for height, width in [shape] if shape else _sizes(flat.shape[1]):
            if height * width == flat.shape[1] and min(height, width) > 1:
                both = {
                    False: flat.reshape(-1, height, width),
                    True: flat.reshape(-1, width, height).swapaxes(1, 2),
                }
                orders = (by_columns, not by_columns) if shape else (by_columns,)
                readings += [Reading(both[order], place) for order in orders]
    return readings


def _sizes(pixels: int) -> list[Size]:
    """Every height and width with that many pixels and the proportions of a photograph."""
    sides = range(max(2, isqrt(pixels // 3)), isqrt(3 * pixels) + 1)
    return [(side, pixels // side) for side in sides if pixels % side == 0 and side < pixels]


def _ask_for_shape(
    file: str, name: str, array: NDArray[Any], shape: Size | None, readings: list[Reading]
) -> ReportError:
    sizes = ("{}x{}".format(*r.size) for r in sorted(readings, key=Reading.roughness))
    fault = f"cannot be cut into images of {spell(shape)}" if shape else "has no square images"
    candidates = f"; the candidates, likeliest first, are {listing(dict.fromkeys(sizes))}"
    return ReportError(
        f"The array '{name}' in {file} is {' × '.join(map(str, array.shape))} and {fault}. "
        f"Give their height by width with --shape{candidates if readings else ''}."
    )


def _lies_sideways(reading: Reading) -> bool:
    """An average face mirrors from left to right, and not from top to bottom."""
    mean = reading.glance().mean(axis=0)
    return bool(np.abs(mean - mean[:, ::-1]).mean() > 2 * np.abs(mean - mean[::-1]).mean())


def _label_vectors(arrays: Arrays) -> dict[str, list[str]]:
    """Vectors of text or whole numbers, the likeliest labels first."""
    vectors = {}
    for name, array in arrays.named.items():
        if array.ndim == 1 and (array.dtype.kind != "f" or (np.floor(array) == array).all()):
            labels = [_spell_label(value) for value in array.tolist()]
            if _LABEL_NAME.search(name) or len(set(labels)) < len(labels):
                vectors[name] = labels
    return dict(
        sorted(
            vectors.items(),
            key=lambda item: (
                len({*item[1]}) in (1, len(item[1])),
                not _LABEL_NAME.search(item[0]),
            ),
        )
    )


def _spell_label(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    return f"{value:.0f}" if isinstance(value, float) else str(value).strip()


def _labels(vectors: dict[str, list[str]], images: int, notes: list[str]) -> tuple[str, ...] | None:
    for name, labels in vectors.items():
        if len(labels) == images:
            notes.append(f"The vector '{name}' gives {counted(len(set(labels)), 'label')}.")
            return tuple(labels)
    if vectors:
        notes.append(f"There are no labels: the length of {listing(vectors)} is not {images:,}.")
    return None
