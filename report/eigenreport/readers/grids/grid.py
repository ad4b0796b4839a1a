"""The cells of a table, as numbers and as they were typed."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .numerals import BELOW_DETECTION, GAPS, LOST, NUMERALS, Decimal, is_number, matching, to_number

Mask: TypeAlias = NDArray[np.bool_]
Text: TypeAlias = NDArray[np.object_]
Codes: TypeAlias = NDArray[np.intp]

_PUNCTUATION = re.compile(r"[\W_]+")


@dataclass(eq=False)
class Grid:
    """A rectangle of cells. Columns go by position, since names may be missing or repeated."""

    file: str
    header: list[str]
    numbers: NDArray[np.float64]  # NaN for all but numbers
    spell: Callable[[list[int]], Iterable[Text]]  # gives the text of columns, which may be slow
    row_numbers: NDArray[np.int_]  # as an editor or a spreadsheet shows them
    gaps: frozenset[str] = GAPS
    words: dict[int, Mask] = field(default_factory=dict)  # where they are, in columns that have any
    marks: dict[int, Mask] = field(default_factory=dict)  # likewise, marks of "below detection"
    levels: dict[int, list[str]] = field(default_factory=dict)  # of ordered categories
    tiers: dict[str, list[str]] = field(default_factory=dict)  # rows that label the columns
    program: str | None = None  # what wrote it, if that puts the samples in columns
    title: str | None = None
    neighbours: Callable[[], Iterable[Grid]] = tuple  # the other sheets of its workbook
    aliases: list[str] = field(default_factory=list)  # other names that columns go by
    _text: dict[int, Text] = field(default_factory=dict, init=False)
    _codes: dict[int, Codes] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def columns(self) -> list[int]:
        """Spreadsheets pad a table with columns that have neither a name nor a value."""
        return [
            column
            for column, name in enumerate(self.header)
            if name or column in self.words or not np.isnan(self.numbers[:, column]).all()
        ]

    def name(self, column: int) -> str:
        return self.header[column] or f"column {column + 1}"

    def find(self, *names: str) -> int | None:
        """The column with the first of these names that is there, whatever its case and dots."""
        return next((self._places[name] for name in map(_key, names) if name in self._places), None)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {_key(name): column for column, name in reversed(list(enumerate(self.header)))}

    def text(self, column: int) -> Text:
        """A column as it was typed, less any stray spaces."""
        return self.texts([column])[0]

    def texts(self, columns: Sequence[int]) -> list[Text]:
        if unread := [column for column in columns if column not in self._text]:
            self._text.update(zip(unread, self.spell(unread), strict=True))
        return [self._text[column] for column in columns]

    def codes(self, column: int) -> Codes:
        """For each row, the number of its value among the column's, in the order of appearance."""
        if column not in self._codes:
            is_plain = column not in self.words and column not in self.marks
            cells = self.numbers[:, column] if is_plain else self.text(column)
            self._codes[column] = pd.factorize(cells, use_na_sentinel=False)[0]
        return self._codes[column]

    def distinct(self, column: int) -> list[str]:
        """A column's cells, each once."""
        return list(self.text(column)[first_rows(self.codes(column))].tolist())

    def count_distinct(self, column: int) -> int:
        return int(self.codes(column).max()) + 1

    def is_text(self, column: int) -> bool:
        """Whether a column has more words than numbers."""
        words = self.words[column].sum() if column in self.words else 0
        return bool(words and words > np.isfinite(self.numbers[:, column]).sum())

    def has_only_words(self, column: int) -> bool:
        return column in self.words and not np.isfinite(self.numbers[:, column]).any()

    def labels(self, columns: Sequence[int]) -> pd.DataFrame:
        """Columns as metadata: numbers where they hold nothing else, otherwise text."""
        frame = pd.DataFrame({column: self._label(column) for column in columns}, range(len(self)))
        return frame.set_axis(pd.Index(map(self.name, columns), dtype=object), axis="columns")

    def _label(self, column: int) -> pd.Series:
        marks = self.text(column)[self.marks[column]] if column in self.marks else ()
        if column not in self.words and self.gaps.issuperset(marks):
            return pd.Series(self.numbers[:, column])
        text = pd.Series(self.text(column), dtype=object)
        text = text.mask(text.isin(self.gaps))
        if column in self.levels:
            levels = pd.Index(self.levels[column], dtype=object)
            return text.astype(pd.CategoricalDtype(levels, ordered=True))
        return text

    def below_detection(self, columns: Sequence[int]) -> Mask | None:
        if self.marks.keys().isdisjoint(columns):
            return None
        unmarked = np.zeros(len(self), dtype=bool)
        return np.column_stack([self.marks.get(column, unmarked) for column in columns])

    def take(self, rows: Mask) -> Grid:
        """The grid with only these rows."""

        def cut(masks: Mapping[int, Mask]) -> dict[int, Mask]:
            return {column: mask[rows] for column, mask in masks.items() if mask[rows].any()}

        return replace(
            self,
            numbers=self.numbers[rows],
            spell=lambda columns: (text[rows] for text in self.texts(columns)),
            row_numbers=self.row_numbers[rows],
            words=cut(self.words),
            marks=cut(self.marks),
        )

    def read_cells(self, columns: list[int], decimal: Decimal, na: Collection[str] = ()) -> None:
        """Sort the cells of columns that no faster parser could read; `na` are more marks."""
        self.gaps = GAPS.union(na)
        if columns:
            self._sort_cells(columns, decimal)
        if codes := [code for gap in na if not np.isnan(code := to_number(gap))]:
            self.numbers[np.isin(self.numbers, codes)] = np.nan

    def _sort_cells(self, columns: list[int], decimal: Decimal) -> None:
        cells = np.stack(self.texts(columns))
        codes, spellings = pd.factorize(cells.ravel())
        codes = codes.reshape(cells.shape)
        values = np.full(len(spellings), np.nan)
        distinct = spellings.tolist()
        are_numerals = _among(matching(NUMERALS[decimal], distinct), spellings)
        values[are_numerals] = [to_number(it, decimal) for it in spellings[are_numerals]]
        are_words = np.isnan(values) & ~_among(self.gaps, spellings)
        are_marks = are_words & _among(matching(BELOW_DETECTION, distinct), spellings)
        added = [it for it in self.gaps - GAPS if not is_number(it) and not LOST.fullmatch(it)]
        are_added = _among(added, spellings)
        self.numbers[:, columns] = values[codes].T
        for column, spelled in zip(columns, codes, strict=True):
            words, marks = are_words[spelled], are_marks[spelled]
            if words.any() and not marks.any():  # numbers are quicker to tell apart than text
                self._codes[column] = pd.factorize(spelled)[0]
            # With no number beside them, `<18` and `<65` are bands of age.
            is_bands = len(set(spelled[marks])) > 1 and np.isnan(values[spelled]).all()
            if marks.any() and not is_bands:
                self.marks[column] = marks
                words = words & ~marks
            if words.any():
                self.words[column] = words
            elif added and (marks := marks | are_added[spelled]).any():
                self.marks[column] = marks

    def keep_as_text(self, column: int) -> None:
        """Let a column's digits stand for names."""
        self.words[column] = ~_among(self.gaps, self.text(column))
        self.marks.pop(column, None)
        self.numbers[:, column] = np.nan
        self._codes.pop(column, None)


def grid_of_text(file: str, columns: Mapping[str, Sequence[str]], height: int) -> Grid:
    """A grid of cells that are spelled out already."""
    cells = [np.array(column, dtype=object) for column in columns.values()]
    numbers = np.full((height, len(cells)), np.nan)
    rows = np.arange(1, height + 1)
    grid = Grid(file, list(columns), numbers, lambda wanted: (cells[at] for at in wanted), rows)
    grid.read_cells(list(range(len(cells))), "point")
    return grid


def first_rows(levels: Codes) -> Codes:
    """Where each level first appears."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(levels), prepend=-1))


def _among(known: Collection[str], cells: Text) -> Mask:
    if not known or set(known).isdisjoint(cells.tolist()):
        return np.zeros(len(cells), dtype=bool)
    return pd.Index(cells, dtype=object).isin(known)


def _key(name: str) -> str:
    return _PUNCTUATION.sub("", name).lower()
