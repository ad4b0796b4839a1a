"""A finished analysis as plain data: what the cache keeps and the document is made from."""

import json
from dataclasses import dataclass, field
from typing import Any, Self, TypedDict

from .findings import Finding
from .notes import Note


class StoredTable(TypedDict):
    columns: list[str]
    rows: list[list[Any]]  # the top ones, as many as a page could show
    length: int
    csv: str


@dataclass(frozen=True)
class Outcome:
    values: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, StoredTable] = field(default_factory=dict)
    figures: dict[str, str] = field(default_factory=dict)  # SVG
    widgets: dict[str, Any] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)  # paths cut down to their names
    code: dict[str, str] = field(default_factory=dict)  # by module; "" is the analysis itself
    inputs: list[tuple[str, str]] = field(default_factory=list)  # name and SHA-256, for readers

    def to_bytes(self) -> bytes:
        """A line of JSON and then the CSVs as they are, since they can be hundreds of megabytes."""
        csvs = {name: _encoded(table["csv"]) for name, table in self.tables.items()}
        tables = {name: {**table, "csv": len(csvs[name])} for name, table in self.tables.items()}
        line = json.dumps(vars(self) | {"tables": tables}, default=vars, ensure_ascii=False)
        return b"".join([_encoded(line), b"\n", *csvs.values()])

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        start = content.index(b"\n") + 1
        stored = json.loads(content[:start])
        for table in stored["tables"].values():
            end = start + table["csv"]
            table["csv"], start = str(memoryview(content)[start:end], "utf-8"), end
        stored["notes"] = [Note(**note) for note in stored["notes"]]
        stored["findings"] = [Finding(**finding) for finding in stored["findings"]]
        return cls(**stored)


def _encoded(text: str) -> bytes:
    """Any text may have come from a file's name, which need not be UTF-8."""
    return text.encode(errors="replace")
