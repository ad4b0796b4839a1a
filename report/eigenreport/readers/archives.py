"""A zip archive stands for the one table in it, or else for a folder."""

import re
import zipfile
from dataclasses import replace
from io import BytesIO

from ..model.errors import ReportError
from .files import Place, entries, read_bytes, reading
from .limits import check_archive
from .source import Source

_PROSE = re.compile(
    r"(?:readme|licen[cs]e|index$|citation).*|.*\.(?:md|pdf|docx?|html?|names)", re.IGNORECASE
)


def unzipped(source: Source) -> Source:
    content = BytesIO(read_bytes(source.path, check_archive, "a zip archive"))
    with reading(source.name, "a zip archive"):
        archive = zipfile.ZipFile(content)
        archive.filename = source.name
        place: Place = zipfile.Path(archive)
    while place.is_dir():
        found = [entry for entry in entries(place) if not _PROSE.fullmatch(entry.name)]
        if not found:
            raise ReportError(f"{source.name} holds no table. Save or download it again.")
        if len(found) > 1:
            break
        place = found[0]
    return replace(source, place=place)
