"""Options that several analyses share. Each field is both a TOML key and a command-line flag."""

from dataclasses import MISSING, dataclass, field
from pathlib import Path
from typing import Any, Literal


def option(help: str, default: Any = MISSING, metavar: str | None = None) -> Any:
    """Declare a field of an `Options` dataclass, with its line in `--help`."""
    return field(default=default, metadata={"help": help, "metavar": metavar})


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    """How to read one table."""

    data: Path = option("the table of measurements", metavar="TABLE")
    sheet: str | None = option("the sheet to read from a workbook", None, "NAME")
    encoding: str | None = option("the text encoding (default: detected)", None, "NAME")
    decimal: Literal["point", "comma"] | None = option("the decimal mark (default: detected)", None)
    header: bool | None = option("the first row names the columns (default: detected)", None)


@dataclass(frozen=True, kw_only=True)
class TableOptions(FileOptions):
    """How to get from a table to a matrix that is ready for PCA."""

    metadata: Path | None = option("a sample sheet, joined by sample id", None, "FILE")
    metadata_sheet: str | None = option("the sheet to read from that file", None, "NAME")
    samples: Literal["rows", "columns"] | None = option("where the samples are", None)
    id: str | None = option("the column of ids, or 'none' (default: detected)", None, "COLUMN")
    exclude: tuple[str, ...] = option("columns to leave out of the report", (), "COLUMN")
    label: tuple[str, ...] = option("columns that describe samples, even if numeric", (), "COLUMN")
    measure: tuple[str, ...] = option("columns to analyse, whatever their names", (), "COLUMN")
    group: str | None = option("the column that marks the score plots", None, "COLUMN")
    subject: str | None = option(
        "the column that says whose measurement a row is, or 'none'", None, "COLUMN"
    )
    transform: Literal["none", "log", "counts"] | None = option(
        "counts: normalise for depth, then log (default: by the kind of file)", None
    )
    impute: Literal["iterative", "mean", "group-mean"] = option("how to fill gaps", "iterative")
    scale: bool | None = option("give features unit variance (default: by their spread)", None)
    components: int | None = option("how many components to use and export", None, "N")
    include_data: bool = option("publish the measurements too, as a CSV file", False)
