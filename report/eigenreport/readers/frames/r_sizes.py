"""Measures R data by the lengths that it states, as parsing a column of text takes far longer.

The format is a stream of items, each with its type in the low byte of a first integer.
"""

from typing import IO

from ..limits import check_size

_TEXT, _INTEGERS, _TEXTS, _REFERENCE = 9, 13, 16, 255
_WIDTHS = {_TEXT: 1, 10: 4, _INTEGERS: 4, 14: 8, 15: 16, 24: 1}  # bytes an element, of vectors
_LISTS = (_TEXTS, 19, 20)  # their length, and then their elements as items
_BARE = (1, 2, 5, 6, 17, 25, 238, 241, 242, *range(250, 255))  # only other items follow
_NA = -(2**31)


def check_r_data(file: str, content: IO[bytes]) -> None:
    """It stops at what no table holds, such as a function; the parser's checks take over there."""

    def integer() -> int:
        return int.from_bytes(content.read(4), signed=True)

    if content.read(5) not in (b"RDX2\n", b"RDX3\n"):
        content.seek(0)
    if content.read(2) != b"X\n":
        return
    version, _, _ = integer(), integer(), integer()
    if version == 3:
        content.read(integer() % 256)  # the name of the encoding
    while flags := integer():
        kind = flags & 0xFF
        if kind in _BARE or (kind == _REFERENCE and flags >> 8):
            continue
        if kind not in _WIDTHS and kind not in _LISTS:
            return
        length = integer()
        if length < 0:  # a missing text, or more elements than an integer can count
            check_size(file, bytes=0 if kind == _TEXT else -_NA)
        elif kind in _LISTS:
            check_size(file, rows=length)
        elif kind == _INTEGERS and length == 2:
            first, second = integer(), integer()
            if first == _NA != second:  # how a data frame without names for its rows counts them
                check_size(file, rows=abs(second))
        elif kind == _TEXT and length < 4096:
            content.read(length)
        else:
            check_size(file, bytes=(end := content.tell() + length * _WIDTHS[kind]))
            content.seek(end)
