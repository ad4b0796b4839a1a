"""The code of a notebook as the shell gets it, and what the shell gives back."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from .errors import ReportError
from .outcome import Outcome

REPORT_TYPE = "application/vnd.eigenreport+json"  # what `eigenreport.report()` shows itself as


@dataclass(frozen=True)
class Step:
    """Code to run. It does not know its line, so that prose can move it without a new run."""

    code: str
    kind: Literal["cell", "inline", "setup"] = "cell"
    may_fail: bool = False  # an error is then an output


@dataclass(frozen=True)
class Output:
    """One thing that a cell showed, in each of the forms that it offers, by media type."""

    kind: Literal["stdout", "stderr", "error", "display", "result"]
    data: dict[str, Any]  # as in an .ipynb: text, JSON, or base64 for a picture
    metadata: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return str(self.data.get("text/plain", ""))


@dataclass(frozen=True)
class NotebookOutcome(Outcome):
    outputs: list[list[Output]] = field(default_factory=list)  # of each step

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        stored: Any = super().from_bytes(content)
        return replace(stored, outputs=[[Output(**one) for one in step] for step in stored.outputs])


class StepError(ReportError):
    """A step raised. Whoever holds the notebook turns this into its file, cell and line."""

    def __init__(self, cause: str, step: int, line: int = 1) -> None:
        super().__init__(cause, step, line)
        self.cause, self.step, self.line = cause, step, line
