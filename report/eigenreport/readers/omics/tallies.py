"""HTSeq and STAR, which list the reads that belong to no gene among the genes."""

import numpy as np
import pandas as pd

from ..grids.grid import Grid, Mask, Text
from ..roles.ids import own_columns
from ..roles.parts import Export, Wide, samples_among

_HTSEQ = ("no_feature", "ambiguous", "too_low_aQual", "not_aligned", "alignment_not_unique")
_STAR = ("N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous")


def are_tallies(names: Text) -> Mask:
    """Old versions of HTSeq wrote no underscores before them."""
    return pd.Index(names, dtype=object).isin([*_HTSEQ, *(f"__{it}" for it in _HTSEQ), *_STAR])


def parts(grid: Grid) -> Wide | None:
    ids, *others = own_columns(grid)
    if ids not in grid.words:
        return None
    tallies = are_tallies(grid.text(ids))
    if not any("_" in name for name in grid.text(ids)[tallies]):
        return None
    # HTSeq leaves the columns of attributes empty in its tallies.
    counted = [at for at in others if np.isfinite(grid.numbers[tallies, at]).any()] or others
    samples = samples_among(grid, counted)
    return Wide(ids, {"counts": samples}, {"unassigned": tallies})


EXPORT = Export("HTSeq or STAR", "counts", "gene", parts)
