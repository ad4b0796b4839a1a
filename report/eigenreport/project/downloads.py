"""`--fetch`: the only code that touches the network."""

import io
import math
import os
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import IO

from ..model.errors import ReportError
from ..model.log import log
from ..storage.cache import digest
from . import studies
from .config import Chapter, Provenance

MOST_BYTES = 1 << 30
PATIENCE_SECONDS = 60
WEB_PAGE = re.compile(rb"(?is)\W*<(.*<)?(!doctype html|html|head|body)[\s>]")


def fetch(sources: Mapping[str, Provenance]) -> None:
    """Download each source that has an address, unless a sound copy is there already."""
    for name, source in sources.items():
        if not source.url:
            continue
        found = studies.find_study(name, source)
        usable = found if found and is_sound(found.read_bytes(), source) else None
        if usable and studies.is_vouched_for(usable, source):
            continue
        log.info(f"Downloading {name}")
        try:
            content = _download(source.url, name)
            if not is_sound(content, source):
                raise OSError("what arrived is empty, damaged, a web page or another file")
            _save(content, studies.claim(name, source))
        except OSError as error:
            failure = f"Could not fetch {name}: {error}."
            if not usable:
                raise ReportError(f"{failure}\n{_mend(name, source)}") from None
            log.warning(f"warning: {failure} Using {usable}.")


def check_studies_in_use(chapters: Iterable[Chapter], sources: Mapping[str, Provenance]) -> None:
    """A file that was placed by hand gets the same check as a download."""
    in_use = {str(chapter.options.get("data")) for chapter in chapters}
    for name, source in sources.items():
        path = studies.find_study(name, source) if source.url else None
        if path and str(path) in in_use and not is_sound(path.read_bytes(), source):
            raise ReportError(f"{path} is damaged, or is another file.\n{_mend(name, source)}")


def is_sound(content: bytes, source: Provenance) -> bool:
    if source.sha256 and digest(content) != source.sha256.lower():
        return False
    if source.shape:
        return _holds_the_table(content, source)
    return bool(source.sha256) or (bool(content.strip()) and not WEB_PAGE.match(content[:4096]))


def _holds_the_table(workbook: bytes, source: Provenance) -> bool:
    from python_calamine import CalamineError, load_workbook

    try:
        with load_workbook(io.BytesIO(workbook)) as opened:
            header, *rows = opened.get_sheet_by_index(0, load_merged_cells=False).to_python()
    except (CalamineError, ValueError):
        return False
    cells = [cell for row in rows for cell in row]
    total = math.fsum(cell for cell in cells if isinstance(cell, int | float))
    return (
        (len(rows), len(header)) == source.shape
        and cells.count("") == source.empty_cells
        and math.isclose(total, source.total, rel_tol=1e-8)
    )


def _download(url: str, name: str) -> bytes:
    """The file at `url` or, if that is a zip archive, its member called `name`."""
    import zlib
    from http.client import HTTPException
    from urllib.error import HTTPError
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=PATIENCE_SECONDS) as response:
            content = _read_whole(response, int(response.headers.get("Content-Length", 0)))
            if getattr(response, "length", None):
                raise OSError("the transfer was cut short")
        if not _is_archive(url, name):
            return content
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.infolist():
                if PurePosixPath(member.filename).name == name:
                    return _read_whole(archive.open(member), member.file_size)
    except HTTPError as error:
        error.close()
        raise
    except (HTTPException, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise OSError(f"the download is damaged ({error})") from None
    raise OSError("the archive does not hold it")


def _read_whole(stream: IO[bytes], stated_size: int) -> bytes:
    if stated_size > MOST_BYTES or len(content := stream.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise OSError(f"it is larger than {MOST_BYTES >> 20:,} MB")
    return content


def _is_archive(url: str, name: str) -> bool:
    is_zip = url.endswith(".zip") or url.partition("?")[0].endswith(".zip")
    return is_zip and not name.endswith(".zip")


def _save(content: bytes, target: Path) -> None:
    draft = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _mend(name: str, source: Provenance) -> str:
    unpack = ", unpack it," if _is_archive(source.url, name) else ""
    target = studies.place_for_hand(name, source)
    return f"Download {source.url} yourself{unpack} and save the file as {target}"
