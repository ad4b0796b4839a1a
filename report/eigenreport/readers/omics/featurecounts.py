"""featureCounts: six columns that place each gene, then a column for each file of alignments."""

from ..grids.grid import Grid
from ..roles.parts import Export, Wide, samples_among

_LEADING = ["geneid", "chr", "start", "end", "strand", "length"]


def parts(grid: Grid) -> Wide | None:
    ids = grid.find("Geneid")
    if ids is None or [name.lower() for name in grid.header[ids : ids + 6]] != _LEADING:
        return None
    return Wide(ids, {"counts": samples_among(grid, [at for at in grid.columns if at >= ids + 6])})


EXPORT = Export("featureCounts", "counts", "gene", parts)
