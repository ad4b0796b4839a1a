"""A finished analysis in the caller's hands."""

import textwrap
from copy import deepcopy
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from ..model.cells import REPORT_TYPE
from ..model.findings import Finding
from ..model.flags import in_python_terms
from ..model.outcome import Outcome
from ..pipeline.drafts import Draft, deliver, draft_of
from ..pipeline.running.analysis import Run, credit, outcome_of
from ..pipeline.running.export import plain, plain_finding, plain_note
from ..project.config import Project
from ..storage.cache import path_digest
from ..wording.sentences import Sentence, Wording


@dataclass(frozen=True, kw_only=True)
class WordedFinding(Finding):
    """A finding with the sentence that the report gives it."""

    text: str

    def __str__(self) -> str:
        return self.text


class Report:
    """What `eigenreport.report` returns.

    Attributes:
        analysis: its name, such as "pca".
        values: the numbers behind the text, as in results.json.
        tables: DataFrames, by name.
        figures: Matplotlib figures, by name. `save` draws them as they are then.
        findings: the conclusions, each with its `kind`, `strength`, `numbers`, `figure` and `text`.
        notes: a sentence for each choice that was made on the way. Names that a report only
            counts, such as a sheet's unused ids, are in `note.about.private`.
    """

    def __init__(self, project: Project, run: Run) -> None:
        self._project, self._run = project, run
        self._inputs = [credit(source, path_digest) for source in run.inputs]  # as they are now
        wording = Wording()
        self.analysis = project.chapters[0].name
        self.values: dict[str, Any] = plain(run.result.values)
        self.tables = {name: pd.DataFrame(table) for name, table in run.result.tables.items()}
        self.figures: dict[str, Figure] = run.result.figures
        findings = map(plain_finding, run.result.findings)
        self.findings = [WordedFinding(**vars(found), text=wording(found)) for found in findings]
        self.notes: list[Sentence] = [wording(plain_note(note)) for note in run.notes]
        self._guesses = [
            sentence
            for sentence, note in zip(self.notes, run.notes, strict=True)
            if note.weight == "guess"
        ]

    def save(self, out: str | PathLike[str] = "site", *, replace: bool = False) -> Path:
        """Write the site and the PDF, as the command line does.

        Args:
            out: the folder. Files there that no report wrote are left alone.
            replace: replace a report on other data, if the folder holds one.

        Returns:
            The file to open.

        Example:
            >>> import numpy as np, eigenreport
            >>> points = np.random.default_rng(0).normal(size=(30, 2))
            >>> eigenreport.report(points, "line", only="html").save("site").name
            'index.html'
        """
        draft = self._draft(out=Path(out).expanduser().absolute(), replace=replace)
        with in_python_terms():
            deliver(draft, in_workers=False)
        return draft.book.project.file_to_open

    def _outcome(self) -> Outcome:
        # Drawing fixes a figure's layout, so copies are drawn and the caller's stay pliable.
        result = replace(self._run.result, tables=self.tables, figures=deepcopy(self.figures))
        drawn = outcome_of(replace(self._run, result=result), credited=False)
        return Outcome.from_bytes(replace(drawn, inputs=self._inputs).to_bytes())  # as a worker's

    def __repr__(self) -> str:
        size = f"{self.values['n_samples']:,} samples × {self.values['n_features']:,} features"
        lines = [f"Report: {self.analysis} of {size}"]
        for title, sentences in (("Findings", self.findings), ("Choices", self._guesses)):
            lines += [f"{title}:"] * bool(sentences) + [_bullet(str(one)) for one in sentences]
        return "\n".join(lines)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, Any]:
        """HTML for Jupyter, and the same as data for when eigenreport builds that notebook."""
        from ..document.cells.reports import as_data
        from .notebook import notebook_view

        book = self._draft(only="html").book
        return {
            "text/html": notebook_view(book, self.findings, self._guesses),
            REPORT_TYPE: as_data(book),
        }

    def _draft(self, **settings: Any) -> Draft:
        project = replace(self._project, settings=replace(self._project.settings, **settings))
        return draft_of(project, {self.analysis: self._outcome()})


def _bullet(sentence: str) -> str:
    return textwrap.fill(sentence, 88, initial_indent="  - ", subsequent_indent="    ")
