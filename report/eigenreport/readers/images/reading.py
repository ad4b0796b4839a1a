"""From a folder of pictures or a file of arrays to an `ImageStack`."""

import re

from ...model.dataset import ImageStack
from ...model.errors import ReportError
from ...model.flags import flag
from ...model.inputs import InMemory, Input
from ...model.opening import announce
from .arrays import given_arrays, load_arrays
from .stacks import to_stack


def read_images(path: Input, shape: str | None = None) -> ImageStack:
    """Read upright grey images of one size.

    Args:
        path: a folder of pictures, a .mat, .npy or .npz file, or an array in memory.
        shape: height by width, as in `28x23`.

    Example:
        >>> import numpy as np
        >>> read_images(InMemory("blanks", np.zeros((5, 8, 6)))).pixels.shape
        (5, 8, 6)
    """
    size = _parse_shape(shape) if shape else None
    announce(path.name)
    if isinstance(path, InMemory):
        return to_stack(path.name, given_arrays(path), size)
    if path.is_dir():
        from .pictures import read_folder  # Pillow is slow to import

        return read_folder(path, size)
    return to_stack(path.name, load_arrays(path), size)


def _parse_shape(shape: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([1-9]\d{0,5})\s*[xX×,]\s*([1-9]\d{0,5})\s*", shape)
    if not match:
        raise ReportError(
            f"'{shape}' is not a shape. Give height by width, as in {flag('shape', '28x23')}."
        )
    return int(match[1]), int(match[2])
