"""Lets a project's copies of files from an earlier release work with this one."""

import hashlib
import tomllib
from codecs import BOM_UTF8
from functools import cache
from pathlib import Path
from typing import Any

from .. import __version__
from ..storage.locations import BUNDLED

FORMAT_1_PROSE = BUNDLED / "templates/upgrades/format-1"


def is_unedited_copy(path: Path, name: str) -> bool:
    """Whether a project's file is the bundled file `name`, exactly as an earlier release had it."""
    if path in (BUNDLED / name, FORMAT_1_PROSE / name.removeprefix("templates/")):
        return False
    earlier = [
        digests for version, digests in _record("released").items() if version != __version__
    ]
    released = [digests[name] for digests in earlier if name in digests]
    if not released:
        return False
    # Git and editors change line ends and the last newline without being asked.
    content = path.read_bytes().removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
    spellings = content, content.rstrip() + b"\n"
    return any(hashlib.sha256(spelling).hexdigest() in released for spelling in spellings)


def with_true_passages(prose: str) -> str:
    """An edited copy of a released template, less those of our passages that no longer hold."""
    return _replaced(prose, "passages")


def with_current_names(code: bytes) -> bytes:
    """An edited copy of a released analysis, calling the engine as it is today."""
    return _replaced(code.decode("latin-1"), "code").encode("latin-1")  # which keeps every byte


def _replaced(text: str, record: str) -> str:
    for passages in _record(record).values():
        if passages[0]["old"] in text:
            for passage in passages:
                text = text.replace(passage["old"], passage["new"])
    return text


@cache
def _record(name: str) -> dict[str, Any]:
    return tomllib.loads((BUNDLED / "templates/upgrades" / f"{name}.toml").read_text("utf-8"))
