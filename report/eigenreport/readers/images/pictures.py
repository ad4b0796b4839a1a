"""A folder of picture files, perhaps with one subfolder a person."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, cast

import numpy as np
from natsort import natsorted, ns
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ...model.dataset import ImageStack
from ...model.errors import ReportError
from ...model.notes import Note, detail, guess
from ...storage.locations import legible
from ..files import entries, reading
from ..limits import LIMITS, check_size, too_large
from .grey import Size, require_finite, resize, spell, to_grey_levels, working_size

FORMATS = ("PNG", "JPEG", "PPM", "TIFF", "BMP", "GIF", "WEBP")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".pgm", ".ppm", ".tif", ".tiff", ".bmp", ".gif", ".webp")
_DEEP_MODES = ("I", "F")  # more than 8 bits, which Pillow would clip rather than scale
_QUARTER_TURNS = (5, 6, 7, 8)  # the EXIF orientations that swap height and width


def read_folder(folder: Path, shape: Size | None) -> ImageStack:
    """Every picture below the folder, at the given shape or else the commonest."""
    notes: list[Note] = []
    title = folder.absolute().name
    found = {name: _measure(folder, name, notes) for name in _file_names(folder, title)}
    sizes = {name: size for name, size in found.items() if size}
    if not sizes:
        raise ReportError(
            f"The folder {title} holds no PNG, JPEG, PGM or TIFF pictures. "
            "Name a folder that does, or a .mat, .npy or .npz file."
        )
    notes.insert(0, detail("reading.pictures", count=len(sizes)))
    if strays := [name for name in found if name not in sizes]:
        notes.append(guess("reading.strays", strays, count=len(strays)))
    common = shape or Counter(sizes.values()).most_common(1)[0][0]
    if others := [legible(name) for name, size in sizes.items() if size != common]:
        notes.append(guess("reading.resized", size=spell(common), names=others))
    size = working_size(common, len(sizes), notes)
    pixels = _decode_all(folder, list(sizes), size, notes)
    names = list(map(legible, sizes))
    return ImageStack(pixels, tuple(names), _labels(names, notes), tuple(notes))


def _file_names(folder: Path, title: str) -> list[str]:
    names = list(islice(_walk(folder, set(folder.resolve().parents)), LIMITS["images"] + 1))
    check_size(f"The folder {title}", images=len(names))
    return natsorted(sorted(names), key=lambda name: name.split("/"), alg=ns.IGNORECASE)


def _walk(folder: Path, seen: set[Path], prefix: str = "") -> Iterator[str]:
    """Relative names of the files below a folder. Links are followed, but to no folder twice."""
    seen.add(folder.resolve())
    found = cast(list[Path], entries(folder))
    yield from (prefix + path.name for path in found if path.is_file())
    # A real folder comes before a link to it, and so keeps its name.
    for path in sorted(filter(Path.is_dir, found), key=Path.is_symlink):
        if path.resolve() not in seen:
            yield from _walk(path, seen, f"{prefix}{path.name}/")


def _measure(folder: Path, name: str, notes: list[Note]) -> Size | None:
    """The upright size of a picture, from its header; None for another kind of file."""
    with reading(name, "a picture"):
        try:
            picture = Image.open(folder / name, formats=FORMATS)
        except Image.DecompressionBombError:
            raise too_large(name, "pixels") from None
        except UnidentifiedImageError:
            if name.lower().endswith(_SUFFIXES):
                raise
            return None
        with picture:
            width, height = picture.size
            check_size(name, pixels=width * height)
            if getattr(picture, "is_animated", False):
                notes.append(guess("reading.first_page", name=legible(name)))
            # Pillow reports a TIFF's size as it will be once turned.
            turned = picture.format != "TIFF" and (
                picture.getexif().get(ExifTags.Base.Orientation) in _QUARTER_TURNS
            )
    return (width, height) if turned else (height, width)


def _decode_all(
    folder: Path, names: list[str], size: Size, notes: list[Note]
) -> NDArray[np.float64]:
    pixels = np.empty((len(names), *size))
    modes = []
    for index, name in enumerate(names):
        # Given a path, Pillow maps a TIFF into memory and then garbles it if it must be turned.
        with reading(name, "a picture"), (folder / name).open("rb") as file:
            picture = Image.open(file, formats=FORMATS)
            modes.append(picture.mode)
            picture.draft("L", (2 * max(size),) * 2)  # a JPEG decodes far faster at a small size
            grey = _grey(ImageOps.exif_transpose(picture))
        require_finite(name, grey)
        pixels[index] = resize(grey, size)
    if coloured := sum(Image.getmodebase(mode) != "L" for mode in modes):
        notes.append(detail("reading.greyed", count=coloured))
    if deep := [index for index, mode in enumerate(modes) if mode.startswith(_DEEP_MODES)]:
        pixels[deep] = to_grey_levels(pixels[deep], notes)
    return pixels


def _grey(picture: Image.Image) -> NDArray[Any]:
    if picture.mode.startswith(_DEEP_MODES):
        return np.asarray(picture)
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
    return np.asarray(picture.convert("L"))


def _labels(names: list[str], notes: list[Note]) -> tuple[str, ...] | None:
    folders = [name.rpartition("/")[0] for name in names]
    if len(set(folders)) == 1:
        return None
    if loose := [name for name in names if "/" not in name]:
        notes.append(guess("reading.loose_pictures", names=loose))
        return None
    notes.append(detail("reading.image_labels", vector=None, count=len(set(folders))))
    shared = posixpath.commonpath(folders)
    return tuple(folder.removeprefix(shared + "/") for folder in folders)
