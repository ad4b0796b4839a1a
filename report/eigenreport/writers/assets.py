"""The files that screen and paper both draw on, and their types."""

import mimetypes
from pathlib import PurePosixPath

from ..document.book import Book

ASSET_SCHEME = "asset:"  # how HTML for the printer names one of them

# Python's own table, not the system's, so that the output is the same on every machine.
_TYPES = mimetypes.MimeTypes().types_map[True] | {".ttf": "font/ttf", ".webp": "image/webp"}


def media_type(name: str) -> str:
    return _TYPES.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")


def common_files(book: Book) -> dict[str, bytes]:
    """Fonts, figures and the author's files."""
    fonts = {
        f"assets/{path.name}": path.read_bytes()
        for folder in reversed(book.project.templates)
        for path in sorted(folder.glob("fonts/*.*"))
    }
    return fonts | book.files
