"""Where a project's downloads lie, in a folder that all of the user's projects share.

The first download of a name takes that name, and leaves a receipt with a digest of its address.
One of the same name from another address goes into a subfolder.
"""

import os
from pathlib import Path

from ..storage.cache import digest
from ..storage.locations import studies_folder
from .config import Provenance


def find_study(name: str, source: Provenance) -> Path | None:
    """The source's file, whether downloaded or placed by hand."""
    if not source.url:
        places = [studies_folder() / name]
    elif _is_taken_by(name, source) or (_may_be_placed(source) and not _receipt(name).exists()):
        places = [_apart(name, source), _plain(name)]
    else:
        places = [_apart(name, source)]
    return next((path for path in places if os.path.isfile(path)), None)  # noqa: PTH113 (never raises)


def place_for_download(name: str, source: Provenance) -> Path:
    is_free = _is_taken_by(name, source) or not (_plain(name).exists() or _receipt(name).exists())
    return _plain(name) if is_free and not _apart(name, source).exists() else _apart(name, source)


def place_for_hand(name: str, source: Provenance) -> Path:
    return place_for_download(name, source) if _may_be_placed(source) else _apart(name, source)


def claim(name: str, source: Provenance) -> Path:
    """Make the place for a download ready, and return it."""
    place = place_for_download(name, source)
    place.parent.mkdir(parents=True, exist_ok=True)
    if place == _plain(name):
        _receipt(name).write_bytes(_key(source).encode())
    return place


def is_vouched_for(path: Path, source: Provenance) -> bool:
    """Whether the file that was found can be shown to be this source's, and not a namesake."""
    return source.can_be_checked or path != _plain(path.name) or _is_taken_by(path.name, source)


def _may_be_placed(source: Provenance) -> bool:
    """A file with no receipt could be any project's, unless it can be checked or was pointed to."""
    return source.can_be_checked or bool(os.environ.get("EIGENREPORT_DATA"))


def _is_taken_by(name: str, source: Provenance) -> bool:
    return _receipt(name).is_file() and _receipt(name).read_bytes() == _key(source).encode()


def _key(source: Provenance) -> str:
    return digest(source.url, source.sha256.lower())[:16]


def _plain(name: str) -> Path:
    return studies_folder() / Path(name).name


def _apart(name: str, source: Provenance) -> Path:
    return studies_folder() / _key(source) / Path(name).name


def _receipt(name: str) -> Path:
    return studies_folder() / f".{Path(name).name}.from"
