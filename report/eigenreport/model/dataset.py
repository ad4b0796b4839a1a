"""What the readers return: labelled matrices and image stacks."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from .errors import ReportError, suggestion
from .notes import Note

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

Kind = Literal["counts", "intensities", "expression", "ct", "compositions", "other"]
FeatureWord = Literal["gene", "protein", "peptide", "taxon", "metabolite", "feature"]


@dataclass(frozen=True)
class Dataset:
    """Measurements with one row a sample, and what is known about each sample.

    Attributes:
        values: an array, in which NaN marks a gap; a CSR array; or a `numerics.streamed.Streamed`.
            They may be the caller's own memory: never write to them.
        samples: unique text.
        features: unique text.
        metadata: indexed by `samples`. A column holds floats, text, or an ordered categorical of
            text where the source gives its levels an order.
        kind: what the values are. `counts` are whole reads; `intensities` come from a mass
            spectrometer or the like and are not logged; `expression` is any other amount of genes
            or proteins in one unit, logged or not; `ct` are the cycles of a qPCR; `compositions`
            are taxa, as counts or as shares.
        notes: every choice made on the user's behalf.
        feature_word: what one feature is called.
        feature_labels: a better name to show, such as a gene's symbol, for the features that have
            one. No two features are shown alike.
        below_detection: like `values`, true at the gaps that the source marks as too little to
            measure; None if it marks none. For `ct`, too little means a high value.
        detection_limits: by feature, where the marks state one, as `<0.05` does.
        title: the study's, where the source gives one.
        embeddings: the source's own coordinates by name, each with one row a sample.
    """

    values: Any
    samples: pd.Index
    features: pd.Index
    metadata: pd.DataFrame
    kind: Kind = "other"
    notes: tuple[Note, ...] = ()
    feature_word: FeatureWord = "feature"
    feature_labels: Mapping[str, str] = field(default_factory=dict)
    below_detection: NDArray[np.bool_] | None = None
    detection_limits: Mapping[str, float] = field(default_factory=dict)
    title: str | None = None
    embeddings: Mapping[str, NDArray[np.float64]] = field(default_factory=dict)

    def embedding(self, name: str) -> NDArray[np.float64]:
        """The coordinates of that name, or an error that offers those there are."""
        if name not in self.embeddings:
            raise ReportError(
                f"There is no embedding '{name}'. {suggestion(name, self.embeddings)}"
            )
        return self.embeddings[name]


@dataclass(frozen=True)
class ImageStack:
    """Upright grey images of one size, on a scale from 0 (black) to 255 (white)."""

    pixels: NDArray[np.float64]  # image × height × width
    names: tuple[str, ...]
    labels: tuple[str, ...] | None  # who each image shows
    notes: tuple[Note, ...] = ()
