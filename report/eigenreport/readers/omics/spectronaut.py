"""Spectronaut's reports: the pivot report, and the normal one with a row a run."""

from ..grids.grid import Grid
from ..roles.parts import Export, Long, Samples, Wide, columns_like, named_columns
from ..samples.names import without_ending

_QUANTITIES = ("PG.Quantity", "PG.MS2Quantity", "PG.MS1Quantity", "PG.Log2Quantity", "PG.IBAQ")
_PEPTIDE_QUANTITIES = ("EG.TotalQuantity", "PEP.Quantity")


def parts(grid: Grid) -> Wide | Long | None:
    ids = grid.find("PG.ProteinGroups", "PG.ProteinAccessions", "PG.UniProtIds", "PG.Genes")
    if ids is None:
        return None
    if (runs := grid.find("R.FileName", "R.Label")) is not None:
        return Long((runs,), ids, named_columns(grid, *_QUANTITIES))
    if len(design := named_columns(grid, "R.Condition", "R.Replicate")) == 2:
        return Long(tuple(design.values()), ids, named_columns(grid, *_QUANTITIES))
    proteins = Wide(ids, _layers(grid, _QUANTITIES))
    peptides = grid.find("EG.PrecursorId", "EG.ModifiedSequence", "PEP.StrippedSequence")
    if peptides is None:
        return proteins
    if (of_peptides := Wide(peptides, _layers(grid, _PEPTIDE_QUANTITIES))).has_values():
        return of_peptides
    return proteins


def _layers(grid: Grid, quantities: tuple[str, ...]) -> dict[str, Samples]:
    # R spells `[1] ` as `X.1..`.
    pattern = r"(?:\[\d+\] |X\.\d+\.\.)?(.+)[.]{}(?: \(?Settings[).]?)?"
    found = {name: columns_like(grid, pattern.format(name)) for name in quantities}
    return {
        name: {column: without_ending(run) for column, run in runs.items()}
        for name, runs in found.items()
    }


EXPORT = Export("Spectronaut", "intensities", "protein", parts)
