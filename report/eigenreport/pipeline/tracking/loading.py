"""Loads an analysis by its path, and the local modules that it imports, always from source.

Python trusts cached bytecode if a file's size and time stamp match, which an edit can leave
unchanged. The code that runs must be the code that is hashed and shown.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from ...project.upgrades import with_current_names
from ...storage.locations import BUNDLED_ANALYSES, is_bundled
from .hooks import note
from .libraries import is_library

ANALYSIS = "__analysis__"  # the name that the analysis is imported by


class LocalCode:
    """An import finder for an analysis, and for what it imports that is no installed library."""

    def __init__(self, analysis: Path) -> None:
        self.analysis = analysis
        own = [] if is_bundled(analysis) else [analysis.parent, analysis.parent.parent]
        self.folders = [str(folder) for folder in [*own, BUNDLED_ANALYSES]]
        self.sources: dict[str, str] = {}  # by module
        self.compiled: dict[str, CodeType] = {}  # by file

    def install(self) -> None:
        """Ahead of a notebook's own, if a cell has asked for the analysis."""
        later = (one for one in sys.meta_path if one is PathFinder or isinstance(one, LocalCode))
        sys.meta_path.insert(sys.meta_path.index(next(later)), self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name == ANALYSIS:
            loader = _SourceOnly(name, str(self.analysis), self)
            return spec_from_file_location(name, self.analysis, loader=loader)
        if not is_bundled(self.analysis):
            spec = self._find_for_the_user(name, path)
        elif path is None or name.partition(".")[0] in self.sources:
            spec = PathFinder.find_spec(name, path or self.folders)
        else:
            return None
        if spec and spec.origin and _is_local(spec.origin):
            note("read", spec.origin)
            if isinstance(spec.loader, SourceFileLoader):
                spec.loader = _SourceOnly(name, spec.origin, self)
        return spec

    def _find_for_the_user(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        folders = path or [*sys.path, *self.folders]
        spec = PathFinder.find_spec(name, folders)
        if not (spec and spec.origin) or _is_local(spec.origin):
            stem = name.rpartition(".")[2]
            for folder in folders:  # a file there would change the answer
                note("read", Path(folder, f"{stem}.py"))
                note("read", Path(folder, stem, "__init__.py"))
        return spec


def _is_local(file: str) -> bool:
    """The bundled analyses lie among the libraries, but are loaded as a user's are."""
    return not is_library(file) or Path(file).is_relative_to(BUNDLED_ANALYSES)


class _SourceOnly(SourceFileLoader):
    def __init__(self, name: str, path: str, owner: LocalCode) -> None:
        super().__init__(name, path)
        self.owner = owner

    def get_code(self, fullname: str) -> CodeType:
        source = Path(self.path).read_bytes()
        current = source if is_bundled(self.owner.analysis) else with_current_names(source)
        code = compile(current, self.path, "exec", dont_inherit=True)
        self.owner.compiled[self.path] = code
        self.owner.sources[fullname] = decode_source(source)
        return code


@contextmanager
def local_code(analysis: Path) -> Iterator[LocalCode]:
    """Let imports find the analysis and its modules, and afterwards leave no trace of them."""
    finder, search_path = LocalCode(analysis), list(sys.path)
    ours = {path.stem for path in BUNDLED_ANALYSES.iterdir()} if is_bundled(analysis) else set()
    hidden = _take_modules(ours)  # the calling program may have its own of the same names
    finder.install()
    try:
        yield finder
    finally:
        sys.meta_path.remove(finder)
        sys.path[:] = search_path
        _take_modules({name.partition(".")[0] for name in finder.sources})
        sys.modules.update(hidden)


def _take_modules(packages: set[str]) -> dict[str, ModuleType]:
    names = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}
