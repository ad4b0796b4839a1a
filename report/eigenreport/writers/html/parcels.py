"""Whole tables for the page's script, which may not fetch them when it is opened from file://.

On the site each is a small script that is loaded on demand. A single file holds them compressed.
"""

import base64
import gzip
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial

from ...document.book import Book, Page
from ..data import table_file

MOST_CHARACTERS, MOST_ROWS = 64_000_000, 300_000  # of one table; a browser would stall on more
SMALL = 100_000
STRETCHES, STRETCH = 8, 8000  # how many, of how many characters
NAMES = "names"


def browsable(book: Book, pages: list[Page]) -> dict[str, str]:
    """The CSV text of these pages' tables, by file."""
    return {
        table_file(page.name, name): table["csv"]
        for page in pages
        if page.name in book.outcomes
        for name, table in book.outcomes[page.name].tables.items()
        if len(table["csv"]) <= MOST_CHARACTERS and table["length"] <= MOST_ROWS
    }


def parcel_files(tables: dict[str, str], names: Callable[[], str]) -> dict[str, Callable[[], str]]:
    """What makes each file."""
    makers: dict[str, Callable[[], str]] = {
        **{name: partial(_plain, name, text) for name, text in tables.items()},
        NAMES: lambda: _plain(NAMES, names()),
    }
    return {f"assets/data/{name}.js": make for name, make in makers.items()}


def fitting(tables: dict[str, str], room: float) -> dict[str, str]:
    """Those that fit in so many bytes: the small ones, and then the rest in their order."""
    chosen = {}
    for name, text in sorted(tables.items(), key=lambda table: len(table[1]) > SMALL):
        if (size := _packed_size(text)) <= room:
            chosen[name] = text
            room -= size
    return chosen


def _packed_size(text: str) -> float:
    """Judged from stretches all through it, which spares packing a table that then has no room."""
    step = max(STRETCH, len(text) // STRETCHES)
    sample = "".join(text[start : start + STRETCH] for start in range(0, len(text), step))
    return len(_packed(sample)) * len(text) / max(len(sample), 1)


def parcel_script(tables: dict[str, str], names: Callable[[], str]) -> str:
    with ThreadPoolExecutor(3) as threads:  # zlib lets this one go on to gather the names
        packing = threads.map(_packed, tables.values())
        parcels = {NAMES: _packed(names())} | dict(zip(tables, packing, strict=True))
    return "".join(
        f'deliver({json.dumps(name)}, {{ gzip: "{text}" }});\n' for name, text in parcels.items()
    )


def _plain(name: str, text: str) -> str:
    return f"deliver({json.dumps(name)}, {{ text: {json.dumps(text)} }});\n"


@lru_cache(maxsize=64)  # `serve` writes the site again at every edit of the prose
def _packed(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=1, mtime=0)).decode()
