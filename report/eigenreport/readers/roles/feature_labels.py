"""Names to show for features that go by an id, such as a gene's symbol beside its accession."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ...model.dataset import Dataset, FeatureWord
from ...model.vocabulary import features_under, label_rank
from ..grids.grid import Grid, Text
from ..grids.numerals import GAPS
from ..samples.names import shortened

_SEVERAL = re.compile(r"\s*(?:;|::|\|\||///)\s*")
_RANK = re.compile(r"(?:\b[a-z]__|D_\d+__)?([^;|]*)")
LONG = 30  # characters, from which a name is cut in figures


def labels_from(features: Text, columns: Mapping[str, Text]) -> dict[str, str]:
    """From the best named of the `columns` that is mostly filled and mostly distinct."""
    ranked = sorted((rank, name) for name in columns if (rank := label_rank(name)) is not None)
    for _, name in ranked:
        firsts = [_SEVERAL.split(cell, maxsplit=1)[0] for cell in columns[name]]
        if 2 * len(set(firsts)) > len(firsts):
            return _distinct(features, firsts)
    return {}


def label_columns(grid: Grid, but: int | None, excluded: Collection[str] = ()) -> dict[str, Text]:
    columns = [at for at in grid.words if at != but and label_rank(grid.header[at]) is not None]
    return {grid.header[at]: grid.text(at) for at in columns if grid.header[at] not in excluded}


def short_labels(features: list[str], word: FeatureWord) -> dict[str, str]:
    """For long names: a lineage's last rank, a group's first protein, or the part that differs."""
    if word == "gene" or max(map(len, features)) < LONG:
        return {}
    if word == "taxon":
        ranks = (map(str.strip, _RANK.findall(name.replace("; ", ";"))) for name in features)
        labels = [[name, *filter(None, it)][-1] for name, it in zip(features, ranks, strict=True)]
    elif word == "protein":
        labels = [name.partition(";")[0] for name in features]
    else:
        labels = shortened(features)
    uses = Counter(labels)
    return {id: it for id, it in zip(features, labels, strict=True) if it != id and uses[it] == 1}


def _distinct(features: Text, labels: Sequence[str]) -> dict[str, str]:
    """A label that several features share gets the id as well."""
    pairs = {id: label for id, label in zip(features, labels, strict=True) if label not in GAPS}
    uses = Counter(pairs.get(id, id) for id in set(features))
    return {
        id: label if uses[label] == 1 else f"{label} ({id.partition(';')[0]})"
        for id, label in pairs.items()
        if label != id
    }


def labels_beside(data: Dataset, grid: Grid) -> Dataset:
    """Labels from another sheet of the workbook, if it has a row for each feature."""
    for other in () if data.feature_labels else grid.neighbours():
        for key in other.words:
            if data.features.isin(other.text(key)).mean() < 0.9:
                continue
            if labels := labels_from(other.text(key), label_columns(other, but=key)):
                headings = (other.title or "", *other.header)
                words = (features_under(it) or features_under(it, surely=False) for it in headings)
                word = next(filter(None, words), data.feature_word)
                known = {id: labels[id] for id in data.features if id in labels}
                return replace(data, feature_labels=known, feature_word=word)
    return data
