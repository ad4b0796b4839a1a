"""Loads templates, the project's before the bundled ones, and says where in them an error is."""

import marshal
import re
import traceback
from collections.abc import Iterable, Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from types import CodeType
from typing import Any, ClassVar

import jinja2
from jinja2 import meta

from ..model.errors import ReportError, suggestion
from ..project.templates import (
    BUNDLED_PREFIX,
    BUNDLED_TEMPLATES,
    find_templates,
    read_template,
    with_format_1_prose,
)
from ..storage.cache import Cache, digest, path_digest
from ..storage.places import Place
from ..wording.sentences import Wording
from .jinja.depth import deepest_line
from .jinja.environment import ProseEnvironment
from .old_layouts import migrated

Compiled = tuple[CodeType, list[str]]  # and the templates that it names


class Templates(jinja2.BaseLoader):
    """`prose` expands to Markdown; `layout` makes HTML and CSS."""

    # Compiling costs more than all the rest, so it is also kept between the builds of a process.
    _compiled: ClassVar[dict[str, tuple[str, Compiled]]] = {}

    def __init__(self, folders: Sequence[Path], cache: Cache, language: str = "en") -> None:
        self.folders, self.cache, self.language = folders, cache, language
        self.wording = Wording(folders, language)
        self.reads: dict[str, str] = {}
        self._matches: dict[str, list[str]] = {}
        shared: dict[str, Any] = {
            "undefined": jinja2.StrictUndefined,
            "lstrip_blocks": True,
            "optimized": False,  # it costs more than it saves in a template that runs a few times
        }
        self.prose = ProseEnvironment(loader=self, **shared)
        self.layout = jinja2.Environment(loader=self, autoescape=True, trim_blocks=True, **shared)
        for environment in (self.prose, self.layout):
            environment.filters |= self.wording.language.filters
            environment.globals |= {"words": self.wording.word, "all_words": self.wording.all_words}

    @cached_property
    def of_format_1(self) -> "Templates":
        older = Templates(with_format_1_prose(self.folders), self.cache, self.language)
        older.reads = self.reads
        return older

    def all_named(self, name: str) -> list[Path]:
        return find_templates(self.folders, name)

    def matching(self, pattern: str) -> list[str]:
        """The names that match, among the project's templates and the bundled ones, in order."""
        if pattern not in self._matches:
            found = {
                path.relative_to(folder).as_posix()
                for folder in self.folders
                for path in folder.glob(pattern)
                if not path.name.startswith(".")
            }
            self._matches[pattern] = sorted(found)
        return self._matches[pattern]

    def compile_ahead(self, environment: jinja2.Environment, names: Iterable[str]) -> None:
        """These templates, and those that they extend, import or include."""
        waiting = list(dict.fromkeys(names))
        for name in waiting:  # which grows
            if paths := self.all_named(name):
                with self.naming_the_line():
                    self.load(environment, name)
                waiting += set(self._code(environment, name, paths[0])[1]).difference(waiting)

    def read(self, name: str) -> bytes:
        return self.all_named(name)[0].read_bytes()

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        if not (paths := self.all_named(name)):
            raise jinja2.TemplateNotFound(name, f"there is no template {name}.")
        self.reads.setdefault(str(paths[0]), path_digest(paths[0]))
        code, _ = self._code(environment, name, paths[0])
        return jinja2.Template.from_code(environment, code, {} if globals is None else globals)

    def _code(self, environment: jinja2.Environment, name: str, path: Path) -> Compiled:
        source = read_template(path, self.folders)
        slot = f"template-{digest(name, environment is self.prose, len(self.folders))[:16]}"
        key = digest(str(path), source)
        known_key, code = self._compiled.get(slot, ("", None))
        if code is None or known_key != key:
            if stored := self.cache.get(slot, key):
                code = marshal.loads(stored)
            else:
                code = _compile(environment, source, name, str(path))
                self.cache.put(slot, key, marshal.dumps(code))
            self._compiled[slot] = key, code
        return code

    @contextmanager
    def naming_the_line(self, known_names: Sequence[str] = ()) -> Iterator[None]:
        """Turn any failure inside a template into a message with its file and line."""
        try:
            yield
        except jinja2.TemplateSyntaxError as error:
            place = Place(error.filename or list(self.reads)[-1], error.lineno)
            raise place.error(error.message) from None
        except Exception as error:
            stack = traceback.extract_tb(error.__traceback__)
            frames = [frame for frame in stack if frame.filename in self.reads]
            if not frames:
                raise
            place = Place(frames[-1].filename, frames[-1].lineno or 0)
            raise place.error(_cause(error, known_names)) from None


def _compile(environment: jinja2.Environment, source: str, name: str, file: str) -> Compiled:
    is_prose = isinstance(environment, ProseEnvironment)
    try:
        if not is_prose and not Path(file).is_relative_to(BUNDLED_TEMPLATES):
            source = migrated(source, environment, file)
        tree = environment.parse(source, name, file)
        named = list(filter(None, meta.find_referenced_templates(tree)))
        if isinstance(environment, ProseEnvironment):
            tree = environment.traced(tree, file)
        return environment.compile(tree, name, file), named
    except (RecursionError, MemoryError, SyntaxError, ValueError) as error:
        # Python's own errors are about the code that Jinja wrote.
        cause = str(getattr(error, "msg", error))
        if isinstance(error, RecursionError | MemoryError) or cause.startswith("too many"):
            place = Place(file, deepest_line(source, environment))
            raise place.error("tags or brackets are nested too deeply here.") from None
        raise Place(file).error(f"Jinja cannot compile this: {cause}.") from None


def _cause(error: Exception, known_names: Sequence[str]) -> str:
    if isinstance(error, RecursionError):
        return (
            "a template extends, includes or calls itself without end. "
            f"Name the bundled one as {BUNDLED_PREFIX}NAME."
        )
    if undefined := re.fullmatch(r"'(\w+)' is undefined", str(error)):
        in_tex = "If this is TeX, put a space between the braces." * (len(undefined[1]) == 1)
        return f"{error}. {suggestion(undefined[1], known_names, otherwise=in_tex)}"
    is_plain = isinstance(error, ReportError | jinja2.TemplateError)
    return str(error) if is_plain else f"{type(error).__name__}: {error}"
