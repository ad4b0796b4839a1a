"""Every format that is read. A new one is a file that ends in `FORMAT` or `EXPORT`, listed here."""

from ..model.dataset import Dataset
from ..model.errors import ReportError
from ..model.notes import Note
from ..model.opening import announce
from .archives import unzipped
from .files import ZIP
from .frames import arrow, memory, r_data, spss, stata
from .grids.grid import Grid
from .grids.tiers import lift_header
from .omics import (
    annotated,
    diann,
    discoverer,
    featurecounts,
    fragpipe,
    h5ad,
    maxquant,
    olink,
    qpcr,
    sample_files,
    spectronaut,
    tallies,
    tenx,
    zarr_store,
)
from .source import Source
from .text import delimited
from .workbooks import sheets

# The first that matches reads the input; the last takes any file.
FORMATS = (
    annotated.FORMAT,
    memory.FORMAT,
    zarr_store.FORMAT,
    tenx.FORMAT,
    sample_files.FORMAT,
    h5ad.FORMAT,
    arrow.FORMAT,
    r_data.FORMAT,
    stata.FORMAT,
    spss.FORMAT,
    sheets.FORMAT,
    delimited.FORMAT,
)

# Programs whose tables, in any of those formats, say for themselves what is data.
EXPORTS = (
    featurecounts.EXPORT,
    maxquant.EXPORT,
    fragpipe.EXPORT,
    spectronaut.EXPORT,
    diann.EXPORT,
    discoverer.EXPORT,
    olink.EXPORT,
    qpcr.EXPORT,
    tallies.EXPORT,
)


def open_source(source: Source, notes: list[Note]) -> Grid | Dataset:
    announce(source.name)
    if source.start.startswith(ZIP) and not sheets.matches(source):
        source = unzipped(source)
    format = next(format for format in FORMATS if format.matches(source))
    if source.options.sheet and not format.has_sheets:
        raise ReportError(
            f"{source.name} is not a workbook, so it has no sheet '{source.options.sheet}'. "
            "Leave that option out."
        )
    opened = format.read(source, notes)
    if isinstance(opened, Dataset):
        return opened
    if not opened.columns:
        raise ReportError(f"{source.name} holds only empty cells. Save or download it again.")
    return lift_header(opened, notes)
