"""The results of a qPCR plate, with a row a well, from Applied Biosystems or Bio-Rad."""

from ..grids.grid import Grid
from ..roles.parts import Export, Long, flagged, named_columns, starting

_CYCLES = ("Cq", "Ct", "C\N{CYRILLIC SMALL LETTER TE}", "Crt")  # StepOne spells it so
_NO_SAMPLES = ("NTC", "NRT", "STANDARD", "Standard", "Std", "Neg Ctrl", "Pos Ctrl")


def parts(grid: Grid) -> Long | None:
    samples = grid.find("Sample Name", "Sample")
    targets = grid.find("Target Name", "Target", "Detector Name", "Detector")
    task = grid.find("Task", "Content")
    if samples is None or targets is None or task is None:
        return None
    unwanted = {"controls": starting(grid, task, *_NO_SAMPLES), "omitted": flagged(grid, "Omit")}
    layers = {grid.name(at): at for at in named_columns(grid, *_CYCLES).values()}
    return Long((samples,), targets, layers, unwanted)


EXPORT = Export("a qPCR instrument", "ct", "gene", parts)
