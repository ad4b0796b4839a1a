"""MaxQuant's proteinGroups.txt or peptides.txt: label-free, TMT or SILAC."""

import re

from ..grids.grid import Grid
from ..roles.parts import Export, Samples, Wide, columns_like, flagged, starting

_REPORTERS = {
    "Reporter intensity corrected": r"Reporter intensity corrected (\d+.*)",
    "Reporter intensity": r"Reporter intensity (\d+.*)",
}
_SILAC_CHANNEL = re.compile(r"[LMH](?:[ ._].+)?")


def parts(grid: Grid) -> Wide | None:
    ids = grid.find("Protein IDs", "Majority protein IDs")
    if grid.find("Leading razor protein") is not None:
        ids = grid.find("Sequence")
    if ids is None:
        return None
    layers = {name: _by_experiment(columns_like(grid, it)) for name, it in _REPORTERS.items()}
    for name in ("LFQ intensity", "Intensity", "iBAQ"):
        layers[name] = _by_channel(columns_like(grid, f"{name} (?!peptides$)(.+)"))
    false = flagged(grid, "Reverse", "Decoy", "Potential contaminant", "Contaminant")
    unwanted = {
        "decoys": false | starting(grid, ids, "REV__", "CON__"),
        "only_by_site": flagged(grid, "Only identified by site"),
    }
    return Wide(ids, layers, unwanted)


def _by_channel(samples: Samples) -> Samples:
    """With SILAC, an experiment's own column is only the sum of its light and heavy ones."""
    channels = {at: name for at, name in samples.items() if _SILAC_CHANNEL.fullmatch(name)}
    light, heavy = ({name[2:] for name in channels.values() if name[0] == it} for it in "LH")
    sums = set(samples.values()) - set(channels.values())
    return _by_experiment(channels) if light and light == heavy and sums <= light else samples


def _by_experiment(channels: Samples) -> Samples:
    """A channel that names no experiment is the sum over all of them."""
    return {at: name for at, name in channels.items() if re.search("[ ._]", name)} or channels


EXPORT = Export("MaxQuant", "intensities", "protein", parts)
