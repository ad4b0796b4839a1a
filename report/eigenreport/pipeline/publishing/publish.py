"""Moves a finished site into place, wholly or not at all, and harms none of the user's files.

The site's manifest holds the digest of each file that we wrote. While files move it holds both
the old and the new digests, so a build that is killed leaves nothing unaccounted for.
"""

import shutil
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from filelock import FileLock

from ...model.errors import ReportError, listing
from ...model.flags import flag
from ...storage.cache import ABSENT, digest, path_digest
from ...storage.locations import shown
from ...storage.manifest import MANIFEST, RECORDS, Manifest, dump_manifest, read_manifest
from ..processes.workers import cores
from .origin import ORIGIN, Origin, note_place, refuse_other_report

STAGE = f"{RECORDS}/stage"
LOCK = f"{RECORDS}/lock"

T = TypeVar("T")
Change = tuple[str, bytes | None]  # a file's name, and its new content; None removes it


def publish(
    files: Mapping[str, bytes],
    out: Path,
    origin: Origin,
    *,
    inputs: Iterable[str | Path] = (),
    replace: bool = False,
) -> dict[str, str]:
    """Make `files` the site in `out`. Returns the digest of every path that this settles.

    Args:
        origin: what the report is made from. A report of another origin stops the build.
        inputs: the files that the build read. None is replaced or removed.
        replace: let a report of another origin be replaced.
    """
    files = {ORIGIN: origin.record, **files}
    new = {
        name: [sha] for name, sha in zip(files, _on_all_cores(digest, files.values()), strict=True)
    }
    try:
        if not (out / RECORDS).is_dir():  # before the lock leaves a trace in a stranger's folder
            _refuse_collisions(new, {}, _digests(new, out), out)
    except ReportError:
        if not (out / RECORDS).is_dir():  # in one of ours, only the look under the lock counts
            raise
    (out / RECORDS).mkdir(parents=True, exist_ok=True)
    with FileLock(out / LOCK):
        if not replace:
            refuse_other_report(out, origin)
        old = {name: known for name, known in read_manifest(out).items() if _is_inside(name, out)}
        present = _digests(old | new, out)
        _refuse_collisions(new, old, present, out)
        changed = [name for name in new if present[name] not in new[name]]
        stale = [name for name in old if name not in new and present[name] in old[name]]
        read = _among(inputs, changed + stale, out)
        _refuse_inputs([out / name for name in changed if name in read])
        both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
        changes: list[Change] = [
            (MANIFEST, dump_manifest(both)),
            *((name, files[name]) for name in changed),
            *((name, None) for name in stale if name not in read),
            (MANIFEST, dump_manifest(new)),
        ]
        _apply(changes, out)
        note_place(out, origin)
    settled = {name: sha for name, (sha,) in new.items()}
    settled |= {MANIFEST: digest(dump_manifest(new)), STAGE: ABSENT}
    return {str(out / name): sha for name, sha in settled.items()}


def _on_all_cores(work: Callable[[Any], T], items: Iterable[Any]) -> list[T]:
    """Hashing and writing let other threads run, and a site's tables can be large."""
    with ThreadPoolExecutor(cores()) as threads:
        return list(threads.map(work, items))


def _digests(names: Collection[str], out: Path) -> dict[str, str]:
    return dict(zip(names, _on_all_cores(path_digest, [out / name for name in names]), strict=True))


def _is_inside(name: str, out: Path) -> bool:
    with suppress(ValueError):
        return out.resolve() in (out / name).resolve().parents
    return False


def _among(inputs: Iterable[str | Path], names: list[str], out: Path) -> set[str]:
    """The names that are inputs, by whatever path or link those were reached."""
    present = [name for name in names if (out / name).is_file()]
    real = {Path(path).resolve() for path in inputs} if present else set()
    return {name for name in present if (out / name).resolve() in real}


def _refuse_collisions(new: Manifest, ours: Manifest, present: dict[str, str], out: Path) -> None:
    folders = {
        folder
        for holder in {(out / name).parent for name in new}
        for folder in (holder, *holder.parents)
    }
    in_the_way = set(filter(Path.is_file, folders))
    for name, known in new.items():
        path = out / name
        if path.is_symlink() or present[name] not in (ABSENT, *known, *ours.get(name, ())):
            in_the_way.add(path)
    if in_the_way:
        raise ReportError(
            f"The build would overwrite {listing(map(shown, sorted(in_the_way)), most=4)}, which "
            "it did not write or which changed since.\n"
            f"Move what is in the way, or choose another folder with {flag('out')}."
        )


def _refuse_inputs(paths: list[Path]) -> None:
    if paths:
        raise ReportError(
            f"The build would overwrite its own input, {listing(map(shown, paths), most=4)}.\n"
            f"Read a copy that lies outside the site, or choose another folder with {flag('out')}."
        )


@dataclass(frozen=True)
class _Move:
    """One file's change, made ready so that doing or undoing it needs no disk space."""

    target: Path
    new: Path | None
    backup: Path | None

    def do(self) -> None:
        try:
            self._put(self.new)
        except OSError as error:
            raise ReportError(
                f"{shown(self.target)} cannot be replaced: {error.strerror or error}.\n"
                "Close any program that has it open, and build again. The last site is unchanged."
            ) from None

    def undo(self) -> None:
        with suppress(OSError):  # the one that could not be moved needs no undoing
            self._put(self.backup)

    def _put(self, source: Path | None) -> None:
        if source:
            self.target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(self.target)
        else:
            self.target.unlink(missing_ok=True)


def _apply(changes: list[Change], out: Path) -> None:
    stage, begun = out / STAGE, []
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir()
    try:
        plans = [(out / name, content, stage / str(n)) for n, (name, content) in enumerate(changes)]
        for move in _on_all_cores(lambda plan: _prepare(*plan), plans):
            begun.append(move)
            move.do()
    except (Exception, KeyboardInterrupt):
        for move in reversed(begun):
            move.undo()
        raise
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        folders = {folder for name, _ in changes for folder in PurePosixPath(name).parents[:-1]}
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):  # it still holds something
                (out / folder).rmdir()


def _prepare(target: Path, content: bytes | None, staged: Path) -> _Move:
    backup = staged.with_suffix(".old") if target.is_file() else None
    if backup:
        shutil.copy2(target, backup)
    if content is None:
        return _Move(target, None, backup)
    staged.write_bytes(content)
    return _Move(target, staged, backup)
