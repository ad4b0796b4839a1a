"""What the marks of "below detection" in a grid tell, beyond that a value is low."""

import re

from .grid import Grid
from .numerals import to_number

_LIMIT = re.compile(r"[.,]?\d[\d.,]*(?:[eE]-?\d+)?")


def has_cycles(grid: Grid) -> bool:
    """Whether a mark is one that only qPCR instruments write."""
    firsts = (grid.text(column)[mask.argmax()] for column, mask in grid.marks.items())
    return any(mark.lower().startswith(("undeterm", "no c")) for mark in firsts)


def detection_limits(grid: Grid, columns: list[int]) -> dict[str, float]:
    """For each column, the highest limit that its marks state, as `<0.05` does."""
    found = {}
    for column in sorted(grid.marks.keys() & columns):
        marks = set(grid.text(column)[grid.marks[column]])
        limits = [to_number(match[0]) for mark in marks if (match := _LIMIT.search(mark))]
        if positive := [limit for limit in limits if limit > 0]:
            found[grid.name(column)] = max(positive)
    return found
