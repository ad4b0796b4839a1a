"""Gives each note and finding its sentence, from the catalogue in templates/wording/.

The kind `reading.spare_ids` is the key `spare_ids` of `reading.toml`. A sentence is a Jinja
template of plain text. A project's own file of that name rewords the keys that it has.
A language's own words and sentences are in a folder of its name, as in `fr/document.toml`.
"""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2

from ..model.errors import ReportError, listing
from ..model.findings import Finding
from ..model.flags import flag
from ..model.notes import Note
from ..storage.locations import BUNDLED, shown
from .languages import Language, language_of


class Sentence(str):
    """Plain text that remembers what it is about, as in `sentence.about.kind`."""

    about: Note | Finding


class Wording:
    """`folders` are those of the templates; the first that has a sentence wins."""

    def __init__(
        self, folders: Sequence[Path] = (BUNDLED / "templates",), language: str = "en"
    ) -> None:
        self.folders, self.language = folders, language_of(language)
        self.files: dict[str, dict[str, str]] = {}

    def __call__(self, about: Note | Finding) -> Sentence:
        facts = about.facts if isinstance(about, Note) else about.numbers
        grade = {} if isinstance(about, Note) else {"strength": about.strength}
        sentence = Sentence(self.word(about.kind, **{**facts, **grade}))
        sentence.about = about
        return sentence

    def in_private(self, note: Note) -> str:
        """The sentence for the terminal, which may name what the site only counts."""
        sentence = self(note)
        return f"{sentence.rstrip('.')}: {listing(note.private)}." if note.private else sentence

    def word(self, kind: str, /, **facts: Any) -> str:
        """A fixed word, such as `document.fig`, or any other text of the catalogue."""
        file, _, key = kind.partition(".")
        place = f"templates/wording/{file}.toml"
        if (source := self.all_words(file).get(key)) is None:
            raise ReportError(f"{place} has no sentence '{key}'.")
        if "{" not in source and "\n" not in source:
            return source
        try:
            return _compiled(source, self.language).render(facts).strip()
        except (jinja2.TemplateError, TypeError, ValueError) as error:
            raise ReportError(f"{place}, sentence '{key}': {error}") from None

    def compile_ahead(self, file: str) -> None:
        for source in self.all_words(file).values():
            with suppress(jinja2.TemplateError):  # it is named if it is ever used
                _compiled(source, self.language)

    def all_words(self, file: str) -> dict[str, str]:
        """As they are written, with their placeholders."""
        if file not in self.files:
            sentences: dict[str, object] = {}
            for language in ("", *self.language.lineage):
                for folder in reversed(self.folders):
                    sentences |= _read(folder / "wording" / language / f"{file}.toml")
            self.files[file] = {key: str(sentence) for key, sentence in sentences.items()}
        return self.files[file]

    @property
    def knows_its_language(self) -> bool:
        own = self.language.lineage[1:]
        found = (folder / "wording" / name for folder in self.folders for name in own)
        return self.language.tag.partition("-")[0] == "en" or any(map(Path.is_dir, found))


def _read(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
    except ValueError as error:
        raise ReportError(f"{shown(path)}: {error}") from None


@lru_cache(maxsize=1024)
def _compiled(source: str, language: Language) -> jinja2.Template:
    """A sentence may run over several lines. A line with nothing but a tag adds no space."""
    lines = (line.strip() for line in source.splitlines())
    joined = "".join(line if _is_lone_tag(line) else f"{line} " for line in lines if line)
    return _environment(language).from_string(joined)


def _is_lone_tag(line: str) -> bool:
    return line.startswith("{%") and line.endswith("%}") and line.count("{%") == 1


@cache
def _environment(language: Language) -> jinja2.Environment:
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined)
    environment.filters |= language.filters
    environment.globals["flag"] = flag
    return environment
