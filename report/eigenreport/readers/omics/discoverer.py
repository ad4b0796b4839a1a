"""The table of proteins that Proteome Discoverer exports, with plain or R-friendly headings."""

import re

import numpy as np

from ..grids.grid import Grid
from ..roles.parts import Export, Wide, columns_like, flagged

# A sample is its file, perhaps a channel, its type, and the factors of the study.
_SAMPLE = r":? (F\d+\b.*)"
_QUANTITIES = {
    "Abundances (Normalized)": r"Abundances? \(?Normali[sz]ed\)?" + _SAMPLE,
    "Abundance": "Abundances?" + _SAMPLE,
    "Area": "Area" + _SAMPLE,  # before version 2.2
    "Abundances (Scaled)": r"Abundances? \(?Scaled\)?" + _SAMPLE,
    "Abundances (Grouped)": r"Abundances? \(?Grouped\)?:? (?!CV|Count|Standard)(.+)",
}


def parts(grid: Grid) -> Wide | None:
    ids = grid.find("Accession")
    if ids is None:
        return None
    layers = {
        name: {column: _short(sample) for column, sample in columns_like(grid, it).items()}
        for name, it in _QUANTITIES.items()
    }
    unwanted = {"decoys": flagged(grid, "Contaminant")}
    if (master := grid.find("Master")) is not None:
        others = [
            bool(re.search("candidate|none|rejected", it.lower())) for it in grid.text(master)
        ]
        unwanted["not_master"] = np.array(others)
    return Wide(ids, layers, unwanted)


def _short(sample: str) -> str:
    """`F1: 126, Sample, treated` gives `F1_126_treated`."""
    words = re.split(r"[:,. ]+", re.sub(r"\bn[/. ]a\b", "", sample))
    return "_".join(word for word in words if word not in ("", "Sample"))


EXPORT = Export("Proteome Discoverer", "intensities", "protein", parts)
