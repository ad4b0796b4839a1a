"""A chapter that is one file: its prose and its cells, in order, each with its place."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..model.cells import Output, Step, StepError
from ..model.errors import ReportError
from ..storage.places import Place
from .cell_options import CellOptions
from .files import MOST_BYTES
from .keys import Keys

MOST_LINES = 200_000


class Prose(NamedTuple):
    """A line of Markdown with its line end, or the part of one beside an inline expression."""

    text: str
    place: Place


@dataclass(frozen=True, eq=False)
class Cell:
    code: str  # without its `#|` lines
    place: Place  # of its first line of code
    options: CellOptions = field(default_factory=CellOptions)
    is_inline: bool = False
    margin: str = ""  # what stands before it on its line, within a list or a quote
    stored: tuple[Output, ...] = ()  # what an .ipynb saved


@dataclass
class Notebook:
    path: Path
    root: Path  # where a path that begins with a slash starts
    runs: bool = True  # if not, the cells show their stored outputs
    front_matter: Keys = field(default_factory=Keys)
    defaults: CellOptions = field(default_factory=CellOptions)
    date: str = ""
    numbers_sections: bool = False  # even where the chapter itself has no number
    language: str = "python"
    setup: str = ""  # code that applies the front matter's figure settings
    parts: list[Prose | Cell] = field(default_factory=list, repr=False)  # `reads` stands for them
    reads: dict[str, str] = field(default_factory=dict)  # the file and its includes, with digests
    warnings: list[str] = field(default_factory=list)
    lines: int = 0  # of prose and code, with what it includes
    characters: int = 0

    @property
    def cells(self) -> list[Cell]:
        return [part for part in self.parts if isinstance(part, Cell)]

    @property
    def running(self) -> list[Cell]:
        return [cell for cell in self.cells if self.runs and cell.options.eval]

    @property
    def steps(self) -> list[Step]:
        """The set-up, then one for each of `running`; or none, if there is nothing to run."""
        steps = [
            Step(cell.code, "inline" if cell.is_inline else "cell", cell.options.error)
            for cell in self.running
        ]
        return [Step(self.setup, "setup"), *steps] if steps else []

    def admit(self, text: str) -> str:
        """Count the text towards the chapter's limits, before it is split into lines."""
        self.lines += max(text.count("\n"), text.count("\r"), 1)
        self.characters += len(text) * (self.path.suffix.lower() != ".ipynb")  # pasted pictures
        if self.lines > MOST_LINES or self.characters > MOST_BYTES["text"]:
            raise Place(str(self.path)).error(
                f"this chapter is too large: it has more than {MOST_LINES:,} lines or "
                f"{MOST_BYTES['text']:,} characters. Split it, and keep data in files of their own."
            )
        return text

    def warn(self, place: Place, cause: str) -> None:
        self.warnings.append(f"{place}: {cause}")

    def explain(self, error: StepError) -> ReportError:
        if not error.step:
            return Place(str(self.path)).error(error.cause)
        cell = self.running[error.step - 1]
        lines = cell.code.split("\n")
        line = min(error.line, len(lines)) - 1
        place = cell.place.below(line)
        cause = f"{error.cause}\n    {lines[line].strip()}"
        if cell.is_inline or place.cell:
            return place.error(cause)
        before = self.cells[: self.cells.index(cell)]
        number = 1 + sum(not other.is_inline for other in before)
        label = f" ({cell.options.label})" if cell.options.label else ""
        return place.error(f"in cell {number}{label}: {cause}")
