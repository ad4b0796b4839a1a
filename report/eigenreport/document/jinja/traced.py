"""Text that knows, for each character, where it was written and whether it is Markdown.

Whatever is not known to be the author's Markdown is computed, and stays text. So an operation that
`Traced` does not know may cost a macro its formatting, but cannot turn a value into markup.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple, Self, SupportsIndex

from markupsafe import Markup

from ...storage.places import Place
from ..source import escape


class Origin(NamedTuple):
    place: Place | None  # None until it is printed
    is_markdown: bool
    uses: tuple[Any, ...] = ()  # see `usage`


class Quoted(str):
    """A string that stands in a template between quotes. Anything made from it is a plain `str`."""

    place: Place


class Traced(str):
    origins: list[Origin]

    def __new__(cls, text: str, origins: list[Origin]) -> Self:
        traced = super().__new__(cls, text)
        traced.origins = origins
        return traced

    @classmethod
    def of(cls, text: str, place: Place | None = None, *, is_markdown: bool) -> Self:
        return cls(text, [Origin(place, is_markdown)] * len(text))

    def runs(self, start: Place) -> Iterator[tuple[str, Place]]:
        """The Markdown, piece by piece, with computed text escaped."""
        text, position = str.__str__(self), 0
        yield "", start
        for origin, alike in groupby(self.origins):
            piece = text[position : position + len(list(alike))]
            yield (piece if origin.is_markdown else escape(piece)), origin.place or start
            position += len(piece)

    def placed(self, place: Place) -> "Traced":
        """With a place for the characters that have none yet."""
        here = {flag: Origin(place, flag) for flag in (True, False)}
        return Traced(self, [one if one.place else here[one.is_markdown] for one in self.origins])

    # The methods of `str` that Jinja's filters and operators rest on.

    def __str__(self) -> str:
        return self

    def __getitem__(self, key: SupportsIndex | slice) -> "Traced":
        origins = self.origins[key] if isinstance(key, slice) else [self.origins[key]]
        return Traced(super().__getitem__(key), origins)

    def __add__(self, other: str) -> "Traced":
        return concatenate([self, other]) if isinstance(other, str) else NotImplemented

    def __radd__(self, other: str) -> "Traced":
        return concatenate([other, self]) if isinstance(other, str) else NotImplemented

    def join(self, pieces: Iterable[str]) -> "Traced":
        return concatenate([part for piece in pieces for part in (self, piece)][1:])

    def split(self, sep: str | None = None, maxsplit: SupportsIndex = -1) -> list[Any]:
        pieces, position = [], 0
        for piece in super().split(sep, maxsplit):
            position = self.index(piece, position)
            pieces.append(self[position : position + len(piece)])
            position += len(piece) + len(sep or "")
        return pieces

    def replace(self, old: str, new: str, count: SupportsIndex = -1) -> "Traced":
        return trace(new).join(self.split(old, count))

    def lstrip(self, chars: str | None = None) -> "Traced":
        return self[len(self) - len(super().lstrip(chars)) :]

    def rstrip(self, chars: str | None = None) -> "Traced":
        return self[: len(super().rstrip(chars))]

    def strip(self, chars: str | None = None) -> "Traced":
        return self.lstrip(chars).rstrip(chars)

    def upper(self) -> "Traced":
        return self._recased([letter.upper() for letter in self])

    def lower(self) -> "Traced":
        return self._recased([letter.lower() for letter in self])

    def capitalize(self) -> "Traced":
        return self[:1].upper() + self[1:].lower()

    def _recased(self, letters: list[str]) -> "Traced":
        pairs = zip(letters, self.origins, strict=True)  # a letter may become two, as ß does
        return Traced("".join(letters), [origin for letter, origin in pairs for _ in letter])


def is_markdown(value: object) -> bool:
    return isinstance(value, Traced | Markup)


def trace(value: object) -> Traced:
    """A value as a part of the author's Markdown, in which a quoted string is Markdown too."""
    if isinstance(value, Quoted):
        return Traced.of(value, value.place, is_markdown=True)
    text = str(value)
    if isinstance(text, Traced):
        return text
    return Traced.of(text, is_markdown=isinstance(value, Markup))


def concatenate(values: Iterable[object]) -> Traced:
    pieces, origins = [trace(value) for value in values], []
    for piece in pieces:
        origins += piece.origins
    return Traced("".join(pieces), origins)
