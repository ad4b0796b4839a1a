"""The last step: names that are unique and fit to publish, and the notes that list them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from ..model.dataset import Dataset
from ..model.notes import Note, detail, guess
from .grids.numerals import matching
from .roles.feature_labels import short_labels
from .samples.levels import tidy_levels
from .samples.names import without_folders

MOST_FEATURES_NAMED = 15
_DATE = re.compile(
    r"\d\d?-(?:Mar|Sept?|Oct|Dec|Nov|Apr|Feb)|(?:Mar|Sep|Oct|Dec)-\d\d|\d{4}-\d\d-\d\d"
)


def with_final_names(data: Dataset, notes: list[Note]) -> Dataset:
    samples = _unique_names(data.samples.tolist(), "sample", notes)
    features = _unique_names(without_folders(data.features.tolist()), "feature", notes)
    columns = _unique_names(without_folders(list(data.metadata.columns)), "column", notes)
    metadata = tidy_levels(data.metadata.set_axis(samples).set_axis(columns, axis="columns"), notes)
    if data.feature_word in ("gene", "protein"):
        _note_dates(data.features.tolist(), notes)
    if data.below_detection is not None:
        notes.append(detail("reading.below_detection", count=int(data.below_detection.sum())))
    if len(features) <= MOST_FEATURES_NAMED:  # so that a code among them is noticed
        notes.append(guess("reading.measurements", names=list(features)))
    if len(columns):
        notes.append(detail("reading.metadata", names=list(columns)))
    known, ids = data.feature_labels, features.tolist()
    labels = {id: known[id] for id in ids if id in known} if known else {}
    labels = labels or short_labels(ids, data.feature_word)
    return replace(
        data,
        samples=samples,
        features=features,
        metadata=metadata,
        notes=tuple(notes),
        feature_labels=labels,
    )


def _unique_names(given: list[str], noun: str, notes: list[Note]) -> pd.Index:
    """Number the blanks, and tell repeats apart as `a`, `a (2)`, `a (3)`."""
    if "" in given:
        given = [name or f"{noun} {place}" for place, name in enumerate(given, 1)]
    index, taken, copies = pd.Index(given, dtype=object), set(given), Counter[str]()
    if len(taken) == len(given):
        return index
    for place in index.duplicated().nonzero()[0]:
        name = given[place]
        while given[place] in taken:
            copies[name] += 1
            given[place] = f"{name} ({copies[name] + 1})"
    notes.append(guess("reading.repeats", noun=noun, names=list(copies)))
    return pd.Index(given, dtype=object)


def _note_dates(genes: Iterable[str], notes: list[Note]) -> None:
    """Spreadsheets turn MARCH1 and SEPT2 into dates, and there is no sure way back."""
    if dates := matching(_DATE, genes):
        notes.append(guess("reading.gene_dates", names=dates))
