"""The options that the readers take."""

from dataclasses import dataclass
from typing import Literal

from ..model.inputs import Input
from .declaring import option


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    """How to read one table."""

    data: Input = option("the table of measurements", metavar="TABLE")
    sheet: str | None = option("the sheet of a workbook, or the table of R data", None, "NAME")
    layer: str | None = option(
        "which values to read, where the file has several: a layer or a quantity",
        None,
        "NAME",
    )
    encoding: str | None = option("the text encoding (default: detected)", None, "NAME")
    decimal: Literal["point", "comma"] | None = option("the decimal mark (default: detected)", None)
    header: bool | None = option("the first row names the columns (default: detected)", None)
    na: tuple[str, ...] = option(
        "more marks: words for 'below detection', numbers for gaps", (), "VALUE"
    )
    as_is: bool = option("keep hidden and summary rows, and take no number for a gap", False)


@dataclass(frozen=True, kw_only=True)
class ReadingOptions(FileOptions):
    """How to get from a table and its sample sheet to a `Dataset`."""

    metadata: Input | None = option("a sample sheet, joined by sample id", None, "FILE")
    metadata_sheet: str | None = option("the sheet to read from that file", None, "NAME")
    samples: Literal["rows", "columns"] | None = option("where the samples are", None)
    id: str | None = option("the column of ids, or 'none' (default: detected)", None, "COLUMN")
    exclude: tuple[str, ...] = option(
        "columns to leave out of the report", (), "COLUMN", private=True
    )
    label: tuple[str, ...] = option("columns that describe samples, even if numeric", (), "COLUMN")
    measure: tuple[str, ...] = option("columns to analyse, whatever their names", (), "COLUMN")
    group: str | None = option("the column that marks the score plots", None, "COLUMN")
    subject: str | None = option(
        "the column that says whose measurement a row is, or 'none'", None, "COLUMN"
    )
    sample_column: tuple[str, ...] = option("in a long table: what names a sample", (), "COLUMN")
    feature_column: str | None = option("in a long table: what was measured", None, "COLUMN")
    value_column: str | None = option("in a long table: the measurements", None, "COLUMN")
    scheduler: str | None = option(
        "a Dask cluster to read a .h5ad or .zarr on", None, "ADDRESS", private=True
    )
