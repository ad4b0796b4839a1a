"""Listens to what this process does with files, and tells the journal.

Python's audit events give most of it. The functions that raise none are wrapped.
"""

import builtins
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, partial, reduce, wraps
from importlib.machinery import ExtensionFileLoader
from importlib.metadata import Distribution
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import unquote, urlsplit

from ...storage.cache import ABSENT
from ...storage.states import status
from .journal import Journal, Use
from .libraries import READERS, is_library, unseen_kinds

_PROGRAM_EVENTS = ("os.system", "os.posix_spawn", "os.spawn", "os.exec")
_DEVICES = re.compile(r"/dev/(?!shm/)")
_WORD = re.compile(r"""[^\s'"=,;()<>|&]+""")

_listening: list[Journal] = []  # an audit hook cannot be removed, but it can fall silent
_wrapped_readers: set[str] = set()


@contextmanager
def tracking(journal: Journal) -> Iterator[None]:
    loaded = set(sys.modules)
    listen(journal)
    try:
        yield
        for name in sys.modules.keys() - loaded:  # compiled code that a library brought in
            spec = getattr(sys.modules[name], "__spec__", None)
            is_compiled = spec and isinstance(spec.loader, ExtensionFileLoader)
            # pandas always brings Arrow in, and we hear when that opens a file.
            if spec and is_compiled and (package := spec.name.partition(".")[0]) != "pyarrow":
                _note_package(package)
    finally:
        _listening.remove(journal)


def listen(journal: Journal) -> None:
    _install()
    _listening.append(journal)


def note(use: Use, path: object) -> None:
    """Tell the journal of a path, if one is being kept. What is no path is ignored."""
    if _listening and isinstance(path, str | bytes | os.PathLike):
        if is_library(name := os.fsdecode(path)):  # as nearly all are, thousands to an import
            return
        absolute = str(Path(name).absolute())
        if not is_library(absolute) and not _DEVICES.match(absolute):
            _add(use, absolute)


def _add(use: Use, *subjects: str) -> None:
    for subject in subjects if _listening else ():
        _listening[-1].add(use, subject)


@cache
def _install() -> None:
    is_library("")  # finding the libraries' folders touches files
    sys.addaudithook(_hear)
    # Not the audit event for listdir: that also comes from each search for a module.
    _wrap(os, "listdir", lambda path=".", *_: note("listed", path))
    for name in ("stat", "lstat", "access"):
        _wrap(os, name, lambda path=None, *_: note("examined", path))
    for name in ("exists", "isfile", "isdir"):  # on Windows these do without os.stat
        _wrap(os.path, name, lambda path=None, *_: note("examined", path))
    _wrap(type(os.environ), "__getitem__", lambda _, name: _add("variable", os.fsdecode(name)))
    Distribution.discover = partial(_discover, Distribution.discover)  # type: ignore[method-assign]
    builtins.__import__ = partial(_import, builtins.__import__)
    for package in READERS:
        _wrap_readers(package)


def _wrap(owner: object, name: str, before: Callable[..., None]) -> None:
    real = getattr(owner, name)

    @wraps(real, updated=())
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        before(*arguments, *keywords.values())
        return real(*arguments, **keywords)

    if isinstance(owner, ModuleType):
        wrapper.__module__ = owner.__name__  # where pickle will look for it
    setattr(owner, name, wrapper)
    for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if real in able:
            able.add(wrapper)


def _discover(real: Callable[..., Any], **criteria: Any) -> Iterator[Distribution]:
    """The search for installed packages lists each folder of the path, the current one too."""
    with _listening[-1].unheard() if _listening else nullcontext():
        return iter(list(real(**criteria)))


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if not _listening:
        return
    if event == "open":
        _note_open(arguments[0], arguments[2])
    elif event == "os.scandir":
        note("scanned", arguments[0] or ".")
    elif event == "pathlib.Path.glob":  # a pattern with no wildcard lists nothing
        note("examined", Path(*arguments))
    elif event == "os.mkdir":
        note("altered", arguments[0])
        if status(arguments[0]) == ABSENT:
            note("made", arguments[0])
    elif event in ("os.remove", "os.rmdir"):
        note("altered", arguments[0])
    elif event == "os.rename":
        note("altered", arguments[0])
        note("wrote", arguments[1])
    elif event == "sqlite3.connect":
        _note_database(os.fsdecode(arguments[0]))
    elif event == "subprocess.Popen":
        _note_program(*arguments[:3])
    elif event in _PROGRAM_EVENTS:
        _note_program(*arguments[:2])


def _note_open(path: object, flags: int) -> None:
    if flags & (os.O_TRUNC | os.O_EXCL):
        note("wrote", path)
        return
    if not flags & os.O_WRONLY:
        note("read", path)
    if flags & (os.O_WRONLY | os.O_RDWR):
        note("altered", path)


def _note_database(name: str) -> None:
    path = unquote(urlsplit(name).path) if name.startswith("file:") else name
    _note_reader(path)
    note("handed", f"{path}-wal")  # where the latest changes lie


def _note_reader(*arguments: object) -> None:
    _add("unseen", "data")
    paths = [one for one in arguments if isinstance(one, str | bytes | os.PathLike)]
    for path in paths[:1]:
        note("opened", path)


def _note_program(program: Any, command: Any = None, folder: Any = None) -> None:
    """Any word of a command may name a file, or match some with a wildcard."""
    _add("unseen", "data", "picture", "code")
    parts = [program, *(command if isinstance(command, list | tuple) else [command])]
    texts = [os.fsdecode(part) for part in parts if isinstance(part, str | bytes | os.PathLike)]
    for word in {*texts, *_WORD.findall(" ".join(texts))}:
        fixed = re.sub(r"[^/\\]*[*?].*", "", word)
        note("handed", Path(os.fsdecode(folder or "."), fixed))


def _import(
    real: Callable[..., Any],
    /,
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Any = (),
    level: int = 0,
) -> Any:
    module = real(name, globals, locals, fromlist, level)
    if _listening and not level:
        package = name.partition(".")[0]
        _wrap_readers(package)
        if unseen_kinds(package) and isinstance(globals, dict) and _is_the_users(globals):
            home = getattr(sys.modules.get(name), "__file__", None)
            if home and is_library(home):  # we listen to the user's own modules as to the analysis
                _note_package(package)
    return module


def _is_the_users(namespace: dict[str, Any]) -> bool:
    """A notebook's cells are in no file."""
    file = namespace.get("__file__")
    return not is_library(file) if file else namespace.get("__name__") == "__main__"


def _note_package(package: str) -> None:
    _add("unseen", *unseen_kinds(package))


def _wrap_readers(package: str) -> None:
    for reader in READERS.get(package, ()):
        module, _, attribute = reader.partition(":")
        if reader not in _wrapped_readers and module in sys.modules:
            *owners, name = attribute.split(".")
            with suppress(AttributeError):  # the module is still being imported
                _wrap(reduce(getattr, owners, sys.modules[module]), name, _note_reader)
                _wrapped_readers.add(reader)
