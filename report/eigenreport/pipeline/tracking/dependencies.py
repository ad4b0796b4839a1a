"""From the journal of a finished run to the states that its result depends on."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from ...storage import states
from ...storage.cache import digest
from ...storage.states import FOLDER, Dependencies
from .journal import STATE_AT_USE, Entry, Use, subjects
from .project_files import PROJECT

SPOILED = "changed while in use"
_SHELLS_OWN = ("_", "PWD", "OLDPWD", "SHLVL")


def dependencies(
    entries: list[Entry], root: Path, environment: Mapping[str, str], is_bundled: bool
) -> Dependencies:
    """The versions of the project's files are left empty, for the build to fill in.

    Args:
        environment: the build's, which is what the next build will compare with.
        is_bundled: the analysis is ours, and so is known to go by files' names and content alone.
    """
    entries = _before_any_own_write(entries)
    written = subjects(entries, "wrote", "altered")
    written |= {str(Path(path).parent) for path in written}
    is_opaque = bool(subjects(entries, "unseen")) and not is_bundled
    read = subjects(entries, "read", "opened")
    found: Dependencies = defaultdict(dict)
    for use, subject, state in entries:
        if use == "unseen" and is_opaque:
            found[PROJECT][subject] = ""
        elif use == "variable" and not is_bundled and subject not in _SHELLS_OWN:
            found["variable"][subject] = digest(environment.get(subject))
        elif use in (*STATE_AT_USE, "opened", "handed"):
            if is_bundled and use == "examined" and subject in read:
                continue
            aspect = _aspect(use, subject, root, is_bundled, is_opaque and subject not in read)
            # Hashed only now, so that a file refused for its size is never read to its end.
            now = (states.content if aspect == "content" else states.ASPECTS[aspect])(subject)
            may_be_own_doing = subject in written or (is_opaque and use != "read")
            if use in STATE_AT_USE and not may_be_own_doing and STATE_AT_USE[use](subject) != state:
                now = SPOILED
            if found[aspect].get(subject) != SPOILED:
                found[aspect][subject] = now
    return dict(found)


def _before_any_own_write(entries: list[Entry]) -> list[Entry]:
    """What a run writes and then reads back is no input."""
    kept, own = [], set()
    for entry in dict.fromkeys(entries):
        if entry.subject not in own:
            kept.append(entry)
        if entry.use == "wrote":
            own.add(entry.subject)
    return kept


def _aspect(use: Use, path: str, root: Path, is_bundled: bool, may_be_read_unseen: bool) -> str:
    if use in ("listed", "scanned"):
        return "listing" if use == "scanned" and not is_bundled else "names"
    if use == "examined":
        return "signature" if may_be_read_unseen else "status"
    if states.status(path) != FOLDER:
        return "signature" if use == "handed" else "content"
    # The project's own folder is covered by its versions, and one above it could be the whole disk.
    return "status" if use == "read" or root.is_relative_to(Path(path).resolve()) else "tree"
