"""From a template and its values to Markdown."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...storage.places import Place
from ..source import Source
from ..templates import Templates
from .names import namespace
from .traced import Traced, concatenate
from .usage import Key, Usage, sorted_by_lines


@dataclass(frozen=True)
class Prose:
    """The template of a page. `variables` are ours; the values of its analysis join them."""

    templates: Templates
    name: str
    page: str
    variables: Mapping[str, Any]

    def expand(self) -> Source:
        start = Place(str(self.templates.all_named(self.name)[0]), 1)
        return Source(self._text().runs(start))

    def values_used(self, lines: set[int]) -> tuple[set[Key], set[Key]]:
        """Those of these lines of the Markdown, and those of the other lines."""
        self.templates.prose.usage = Usage(self.variables["results"], self.page)
        try:
            return sorted_by_lines(self._text(), lines)
        finally:
            self.templates.prose.usage = None

    def _text(self) -> Traced:
        names = namespace(self.variables, self.variables["results"].get(self.page, {}))
        self.templates.prose.pieces = self.templates.prose.characters = 0
        with self.templates.naming_the_line(list(names)):
            return concatenate(self.templates.prose.get_template(self.name).generate(names))
