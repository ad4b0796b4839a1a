"""A folder of picture files, perhaps with one subfolder a person."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import numpy as np
from natsort import natsorted, ns
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ..dataset import ImageStack
from ..errors import ReportError, counted, listing
from .files import reading
from .grey import Size, resize, spell, to_grey_levels, working_size
from .limits import check_size

FORMATS = ("PNG", "JPEG", "PPM", "TIFF", "BMP", "GIF", "WEBP")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".pgm", ".ppm", ".tif", ".tiff", ".bmp", ".gif", ".webp")
_QUARTER_TURNS = (5, 6, 7, 8)  # the EXIF orientations that swap height and width


def read_folder(folder: Path, shape: Size | None) -> ImageStack:
    """Every picture below the folder, at the given shape or else the commonest."""
    notes: list[str] = []
    title = folder.resolve().name
    found = {name: _measure(folder, name, notes) for name in _file_names(folder, title)}
    sizes = {name: size for name, size in found.items() if size}
    if not sizes:
        raise ReportError(
            f"The folder {title} holds no PNG, JPEG, PGM or TIFF pictures. "
            "Name a folder that does, or a .mat, .npy or .npz file."
        )
    notes.insert(0, f"The folder {title} holds {counted(len(sizes), 'picture')}.")
    if strays := [name for name in found if name not in sizes]:
        notes.append(f"Files that are not pictures were ignored: {listing(strays)}.")
    common = shape or Counter(sizes.values()).most_common(1)[0][0]
    if others := sum(size != common for size in sizes.values()):
        notes.append(f"To match at {spell(common)} pixels, {others:,} of them had to be resized.")
    size = working_size(common, len(sizes), notes)
    pixels = _decode_all(folder, list(sizes), size, notes)
    return ImageStack(pixels, tuple(sizes), _labels(list(sizes), notes), tuple(notes))


def _file_names(folder: Path, title: str) -> list[str]:
    names = []
    for name in _walk(folder):
        names.append(name)
        check_size(f"The folder {title}", images=len(names))
    return natsorted(sorted(names), key=lambda name: name.split("/"), alg=ns.IGNORECASE)


def _walk(folder: Path) -> Iterator[str]:
    """Relative names of the files below a folder, less those that file managers hide there."""
    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "__MACOSX"))]
        for path in (Path(parent, name) for name in files if not name.startswith(".")):
            if path.is_file():
                yield path.relative_to(folder).as_posix()


def _measure(folder: Path, name: str, notes: list[str]) -> Size | None:
    """The upright size of a picture, from its header; None for another kind of file."""
    with reading(name, "a picture"):
        try:
            picture = Image.open(folder / name, formats=FORMATS)
        except Image.DecompressionBombError:
            check_size(name, pixels=2 * (Image.MAX_IMAGE_PIXELS or 0))
            raise
        except UnidentifiedImageError:
            if name.lower().endswith(_SUFFIXES):
                raise
            return None
        with picture:
            width, height = picture.size
            check_size(name, pixels=width * height)
            if getattr(picture, "is_animated", False):
                notes.append(f"Only the first page of {name} was read.")
            # Pillow reports a TIFF's size as it will be once turned.
            turned = picture.format != "TIFF" and (
                picture.getexif().get(ExifTags.Base.Orientation) in _QUARTER_TURNS
            )
    return (width, height) if turned else (height, width)


def _decode_all(
    folder: Path, names: list[str], size: Size, notes: list[str]
) -> NDArray[np.float64]:
    pixels = np.empty((len(names), *size))
    modes = []
    for index, name in enumerate(names):
        with reading(name, "a picture"), Image.open(folder / name, formats=FORMATS) as picture:
            modes.append(picture.mode)
            picture.draft("L", (2 * max(size),) * 2)  # a JPEG decodes far faster at a small size
            pixels[index] = resize(_grey(ImageOps.exif_transpose(picture)), size)
    if coloured := sum(Image.getmodebands(mode) > 2 or mode == "P" for mode in modes):
        notes.append(f"Colour was turned to grey in {counted(coloured, 'picture')}.")
    if unscaled := [index for index, mode in enumerate(modes) if mode in ("F", "I")]:
        pixels[unscaled] = to_grey_levels(names[unscaled[0]], pixels[unscaled], notes)
    return pixels


def _grey(picture: Image.Image) -> NDArray[np.generic]:
    if picture.mode.startswith("I;16"):
        return np.asarray(picture) / 257
    if picture.mode in ("F", "I"):
        return np.asarray(picture)
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
    return np.asarray(picture.convert("L"))


def _labels(names: list[str], notes: list[str]) -> tuple[str, ...] | None:
    folders = [PurePosixPath(name).parent for name in names]
    if len(set(folders)) == 1:
        return None
    if loose := [name for name in names if "/" not in name]:
        notes.append(f"The pictures have no labels, as some lie in no subfolder: {listing(loose)}.")
        return None
    shared = len(os.path.commonprefix([folder.parts[:-1] for folder in folders]))
    notes.append(f"The names of the {len(set(folders)):,} subfolders are the labels.")
    return tuple("/".join(folder.parts[shared:]) for folder in folders)
