"""Which tables hold which names, so that a search need not load the tables themselves."""

import json
import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from ...document.book import Book, Page
from ...model.outcome import StoredTable
from ..data import table_file

LONG_TABLE = 50  # rows; here whole numbers in the first column are ids, and no mere count
_CELL = r'(?:(?:"[^"]*+")++|[^,\n]*+)'


def names_index(book: Book, files: Collection[str]) -> str:
    """JSON, with one entry for each chapter that has any of these tables."""
    chapters = [_chapter(page, book, files) for page in book.pages if page.name in book.outcomes]
    return json.dumps([one for one in chapters if one["lists"]], separators=(",", ":"))


def _chapter(page: Page, book: Book, files: Collection[str]) -> dict[str, Any]:
    outcome = book.outcomes[page.name]
    lists: dict[frozenset[str], dict[str, list[str]]] = {}  # tables often hold the same names
    for name, table in outcome.tables.items():
        for column in _columns_of_names(table) if table_file(page.name, name) in files else ():
            names, alike = _names_in(table["csv"], column)
            lists.setdefault(alike, {"tables": [], "names": names})["tables"].append(name)
    return {
        "page": page.name,
        "title": page.heading.text,
        "lists": [one for one in lists.values() if one["names"]],
        "means": outcome.widgets.get("group-means"),
    }


def _columns_of_names(table: StoredTable) -> list[int]:
    def holds_names(column: int) -> bool:
        kinds = {type(row[column]) for row in table["rows"]} - {type(None)}
        are_ids = column == 0 and kinds == {int} and table["length"] > LONG_TABLE
        return str in kinds or are_ids or not kinds

    return list(filter(holds_names, range(len(table["columns"]))))


@lru_cache(maxsize=64)
def _names_in(text: str, column: int) -> tuple[list[str], frozenset[str]]:
    """In order, and as a set. A pattern picks them out; `csv` would make a string of each cell."""
    if '"' in text:
        cells = re.findall(rf"(?:{_CELL},){{{column}}}({_CELL})(?:,{_CELL})*+\n", text)[1:]
        names = list(filter(None, map(_unquoted, dict.fromkeys(cells))))
    else:
        names = list(dict.fromkeys(re.findall(rf"\n(?:[^,\n]*+,){{{column}}}([^,\n]++)", text)))
    return names, frozenset(names)


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell.startswith('"') else cell
