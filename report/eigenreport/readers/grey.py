"""Grey levels on one scale, at a size that keeps the analysis quick."""

import numpy as np
from numpy.typing import NDArray

from ..errors import ReportError

Size = tuple[int, int]  # height, width

MOST_PIXELS = 128 * 128  # in one image
MOST_IN_ALL = 40_000_000
LUMA = np.array([0.299, 0.587, 0.114])  # ITU-R BT.601, which Pillow uses too


def working_size(size: Size, images: int, notes: list[str]) -> Size:
    """The size itself, or the largest of the same proportions that is quick to analyse."""
    height, width = size
    factor = (min(MOST_PIXELS, MOST_IN_ALL / images) / (height * width)) ** 0.5
    if factor >= 1:
        return size
    small = max(1, int(height * factor)), max(1, int(width * factor))
    notes.append(f"The images were shrunk from {spell(size)} to {spell(small)} pixels.")
    return small


def spell(size: Size) -> str:
    return f"{size[0]} × {size[1]}"


def resize(image: NDArray[np.generic], size: Size) -> NDArray[np.float64]:
    if image.shape == size:
        return image.astype(np.float64)
    from PIL import Image

    # Pillow's bilinear filter widens as it shrinks, so it neither aliases nor overshoots.
    picture = Image.fromarray(image.astype(np.float32))
    return np.asarray(picture.resize(size[::-1], Image.Resampling.BILINEAR), dtype=np.float64)


def to_grey_levels(file: str, pixels: NDArray[np.float64], notes: list[str]) -> NDArray[np.float64]:
    """Bring values whose scale is not declared to 0–255, all by the same map."""
    low, high = float(pixels.min()), float(pixels.max())
    if not np.isfinite(high - low):
        raise ReportError(f"{file} has pixels that are NaN or infinite. Replace them with numbers.")
    if low >= 0 and high <= 1:
        notes.append("Grey levels from 0 to 1 were multiplied by 255.")
        return pixels * 255
    if low >= 0 and high <= 255:
        return pixels
    notes.append("The grey levels were rescaled to run from 0 to 255.")
    low = min(low, 0)
    return (pixels - low) / ((high - low) or 1) * 255
