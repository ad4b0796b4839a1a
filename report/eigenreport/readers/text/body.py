"""The rows below the header: where they end, and that each has all of its cells."""

import re
from itertools import compress, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.errors import ReportError, counted
from ..grids.numerals import GLANCE, is_number
from .rows import BLANKS, SEPARATORS, has_plain_quotes, is_blank, is_comment, join, split

_PHRASE = re.compile(r"[*†‡]|[^\W\d]+[:=] |.*?[^\W\d]{2} .*[^\W\d]{2} .*[^\W\d]{2} ")


class Body(NamedTuple):
    lines: list[str]
    numbers: NDArray[np.int_]  # as an editor shows them


def with_last_tabs(lines: list[str]) -> list[str]:
    """Editors trim the ends of lines, and with them the tabs of empty last cells."""
    if not any(line.count("\t") > 1 for line in lines[: GLANCE + 1]):
        return lines
    if "\t\t" not in "\n".join(lines):  # no cell is empty, so a short row has lost some
        return lines
    tabs = _counts(lines, "\t")
    most, top = int(tabs.max()), int(tabs.argmax())
    short = [at for at in np.flatnonzero((tabs > 0) & (tabs < most)).tolist() if at > top]
    if len(short) < 2 or top > GLANCE or any(line.endswith("\t") for line in lines):
        return lines
    padded = lines.copy()
    for at in short:
        padded[at] += "\t" * (most - int(tabs[at]))
    return padded


def without_footnotes(lines: list[str], start: int, separator: str) -> tuple[list[str], list[str]]:
    """The lines up to any last ones that are remarks, and how those start.

    A remark is a phrase and nothing else; or, past a blank line below a wide table, any title with
    at most one value, as instruments list their settings.
    """
    is_wide = sum(map(bool, split(lines[min(start, len(lines) - 1)], separator))) > 5
    end, are_phrases, starts = len(lines), True, dict[int, str]()
    for at in range(len(lines) - 1, start + 1, -1):
        if is_blank(lines[at], separator):
            end = at if is_wide else end
        elif not is_comment(lines[at]):
            starts[at], *others = split(lines[at], separator)
            if any(others[1:]):
                break
            are_phrases &= not any(others) and bool(_PHRASE.match(starts[at]))
            if not (are_phrases or is_wide):
                break
            end = at if are_phrases else end
    footnotes = [starts[at] for at in sorted(starts) if at >= end]
    return (lines[:end] if footnotes else lines), footnotes


def even_rows(file: str, lines: list[str], start: int, separator: str, width: int) -> Body:
    """The rows from `start` on, each with exactly `width` cells.

    The CSV parser would pad a short row with gaps, and so hide a lost cell or a cut-off file.
    """
    rows = lines[start:]
    doubtful = _doubtful_rows(rows, separator, width)
    least = _shortest_row(rows, separator, width) if len(doubtful) > 2 else width
    kept = np.ones(len(rows), dtype=bool)
    for at in doubtful:
        cells = split(rows[at], separator)
        if is_blank(rows[at], separator):
            kept[at] = False
        elif len(cells) >= least and not any(cells[width:]):
            rows[at] = join([*cells, *[""] * (width - len(cells))][:width], separator)
        elif is_comment(rows[at]):
            kept[at] = False
        else:
            raise ReportError(
                f"{file}, row {start + at + 1} has {counted(len(cells), 'cell')} where the table "
                f"has {width:,}. Mend or remove it, and quote cells that hold "
                f"{SEPARATORS[separator]}."
            )
    return Body(list(compress(rows, kept.tolist())), np.flatnonzero(kept) + start + 1)


def _doubtful_rows(rows: list[str], separator: str, width: int) -> list[int]:
    """Those that are blank, or that counting separators does not show to be even."""
    doubtful = _counts(rows, separator) != width - 1
    filled = map(str.lstrip, rows, repeat(separator + BLANKS))
    doubtful |= ~np.fromiter(map(bool, filled), bool, len(rows))
    if not has_plain_quotes("\n".join(rows), separator):
        doubtful |= np.array([not has_plain_quotes(row, separator) for row in rows])
    return np.flatnonzero(doubtful).tolist()


def _counts(lines: list[str], mark: str) -> NDArray[np.int_]:
    return np.fromiter(map(str.count, lines, repeat(mark)), int, len(lines))


def _shortest_row(lines: list[str], separator: str, width: int) -> int:
    """Some programs end a row at its last note. They do so often, and leave out no number."""
    some = [split(line, separator) for line in lines[:: len(lines) // GLANCE + 1]]
    some = [row for row in some if any(row)]
    if sum(len(row) < width for row in some) < max(3, len(some) / 10):
        return width
    numeric = [at for row in some for at, cell in enumerate(row[:width]) if is_number(cell)]
    return min(width, max(numeric, default=width) + 2)
