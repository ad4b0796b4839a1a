"""The options of `pca`."""

from dataclasses import dataclass
from pathlib import Path

from . import TableOptions, option


@dataclass(frozen=True, kw_only=True)
class Options(TableOptions):
    supplementary: tuple[str, ...] = option(
        "variables or samples to show beside the analysis, with no part in it", (), "NAME"
    )
    variable: int | None = option(
        "how many of the most variable features to use; 0 is all (default: all, or 2000 of cells)",
        None,
        "N",
    )
    gene_sets: Path | None = option("gene sets to look for in the loadings", None, "FILE.gmt")
    lesson: bool = False  # also compute what the book's lesson shows
