"""A store keyed on content, and the digests that make its keys."""

import hashlib
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from .. import __version__
from .locations import PACKAGE

ABSENT = "absent"
SEAL_LENGTH = 64


def digest(*parts: object) -> str:
    """The SHA-256 of bytes, or of anything with a faithful `repr`."""
    sha = hashlib.sha256()
    for part in parts:
        sha.update(part if isinstance(part, bytes) else ascii(part).encode())
    return sha.hexdigest()


def path_digest(path: str | Path) -> str:
    """The digest of a file's content, or of the names in a folder."""
    path = Path(path)
    try:
        if path.is_dir():
            return digest(sorted(child.name for child in path.iterdir()))
        if not path.is_file():
            return ABSENT
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        return ABSENT


def files_digest(paths: Iterable[str | Path]) -> str:
    return digest([(str(path), path_digest(path)) for path in paths])


@cache
def software_digest() -> str:
    """Covers Python, the engine's source, and the version of every installed library."""
    libraries = [
        entry.name for folder in sys.path for entry in sorted(Path(folder).glob("*.*-info"))
    ]
    engine = sorted((str(path), path.stat().st_mtime_ns) for path in PACKAGE.rglob("*.py"))
    return digest(sys.version, __version__, libraries, engine)


class Cache:
    """One entry a slot, so it never grows. An entry that is damaged or out of date is a miss."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    def get(self, slot: str, key: str) -> bytes | None:
        if self.folder:
            with suppress(OSError):
                with (self.folder / slot).open("rb", buffering=0) as file:
                    seal, content = file.read(SEAL_LENGTH), file.read()
                if seal == self._seal(key, content):
                    return content
        return None

    def put(self, slot: str, key: str, content: bytes) -> None:
        if not self.folder:
            return
        draft = self.folder / f"{slot}.{os.getpid()}"
        # A folder that is full or read-only makes the next build slower, and no more.
        with suppress(OSError):
            self.folder.mkdir(exist_ok=True)
            if not (ignored := self.folder / ".gitignore").exists():
                ignored.write_bytes(b"*\n")
            try:
                with draft.open("wb") as file:
                    file.writelines([self._seal(key, content), content])
                draft.replace(self.folder / slot)
            finally:
                draft.unlink(missing_ok=True)

    @staticmethod
    def _seal(key: str, content: bytes) -> bytes:
        return digest(software_digest(), key, content).encode()
