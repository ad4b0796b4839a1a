"""Measures text as it streams by, before any of it is decoded or split."""

from typing import IO

import numpy as np
from numpy.typing import NDArray

from ..limits import check_size, chunks

_MARKS = b"\n\r\t;,| "  # the ends of lines, and then the separators


def check_text(file: str, content: IO[bytes]) -> None:
    totals = np.zeros(len(_MARKS), dtype=np.int64)
    before_line, length = totals.copy(), 0  # the line is the one that is still open
    for chunk in chunks(file, content):
        ends = [at for mark in b"\n\r" if (at := chunk.find(mark)) >= 0]
        first = min(ends, default=len(chunk))
        _check_line(file, length + first, totals - before_line + _count(chunk[:first]))
        totals += _count(chunk)
        length += len(chunk)
        if ends:
            rest = chunk[max(map(chunk.rfind, b"\n\r")) + 1 :]
            before_line, length = totals - _count(rest), len(rest)
        check_size(file, rows=int(max(totals[:2])) - 1, values=_separators(totals))


def _check_line(file: str, length: int, counts: NDArray[np.int64]) -> None:
    check_size(file, columns=_separators(counts), **{"bytes in one line": length})


def _count(chunk: bytes) -> NDArray[np.int64]:
    codes = np.frombuffer(chunk, np.uint8)
    return np.array([np.count_nonzero(codes == mark) if mark in chunk else 0 for mark in _MARKS])


def _separators(counts: NDArray[np.int64]) -> int:
    """The commonest of them; spaces only where there is no other."""
    return int(max(counts[2:-1]) or counts[-1])
