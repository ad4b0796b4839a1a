"""Names that are too long to read, such as a sequence of bases. The CSV files have them whole."""

import re
from collections.abc import Iterable

LONGEST_LISTED, LONGEST_IN_A_TABLE, HEAD, TAIL = 120, 200, 30, 20  # characters

_LONG_WORD = re.compile(rf"(?<!\S)\S{{{LONGEST_IN_A_TABLE + 1},}}")


def shortened(names: Iterable[object]) -> list[str]:
    """An author's own text and whole sentences are subclasses of `str`, and stay as they are."""
    return [
        _cut(one) if type(one) is str and len(one) > LONGEST_LISTED else str(one) for one in names
    ]


def with_short_words(text: str) -> str:
    return _LONG_WORD.sub(lambda word: _cut(word[0]), text)


def _cut(name: str) -> str:
    return f"{name[:HEAD]}…{name[-TAIL:]}"
