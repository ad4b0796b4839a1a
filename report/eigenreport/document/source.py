"""Markdown that is ready to be parsed, and where each part of it was written.

Computed text stands in it as character references, Markdown's own way to say "only a character".
Ours have seven digits, which tells them from an author's in code and in formulas.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from ..storage.places import Place

ESCAPE = re.compile(r"&#(00[01]\d{4});")
_MEANINGFUL = re.compile(r"[!-/:-@\[-`{-~\s]")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Source:
    def __init__(self, runs: Iterable[tuple[str, Place]]) -> None:
        """There must be at least one run of text."""
        self._runs = tuple(runs)
        texts, self._places = zip(*self._runs, strict=True)
        self.text = _printable("".join(texts))
        self.lines = self.text.split("\n")
        self.is_quarto = self._places[0].file.lower().endswith(".qmd")
        self.is_jupyter = self._places[0].file.lower().endswith(".ipynb")
        self._run_starts = [0, *accumulate(map(len, texts[:-1]))]
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Source) and self._runs == other._runs

    def __hash__(self) -> int:
        return hash(self.text)

    def place(self, line: int, column: int | None = None) -> Place:
        """Both count from 0. Without a column, this is where the line's first word came from."""
        if column is None:
            column = len(self.lines[line]) - len(self.lines[line].lstrip())
        return self._places[bisect_right(self._run_starts, self._line_starts[line] + column) - 1]


def escape(text: str) -> str:
    """Markdown that reads as exactly this text, wherever it stands."""
    text = _printable(text.replace("\r\n", "\n"))
    return _MEANINGFUL.sub(lambda mark: f"&#{ord(mark[0]):07};", text)


def unescape(markdown: str) -> str:
    """Undoes `escape` where Markdown leaves character references as they are."""
    return ESCAPE.sub(lambda code: _printable(chr(int(code[1]))), markdown)


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)
