"""The samples as points, and the way there from a table."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..curve import reduction
from ..matrices import Array, Matrix, dense
from ..moments import most_variable
from ..pca import pca
from .ranks import ranks_of

Rows = NDArray[np.intp]

# Weak components do a stiff curve little harm, while a series often has its early stages in them.
USUAL_COMPONENTS = 10
GUIDING_COMPONENTS = 30  # known times can tell which of these matter
FEWEST_FOR_A_PROFILE = 20
_DEPARTURES_WEIGHT = 0.4


@dataclass(frozen=True, eq=False)
class Cloud:
    """Samples × coordinates.

    Attributes:
        scores: the leading components, or the coordinates of an embedding.
        kept: how many of them a path is fitted to.
        values: the table, if it has so many features in one unit that a row is a profile.
    """

    scores: Array
    kept: int
    values: Matrix | None = None

    @property
    def points(self) -> Array:
        return self.scores[:, : self.kept]

    def profiles(self, rows: Rows) -> list[Array]:
        """Ways to place those samples so that two are near if their profiles are correlated.

        A correlation hides how high and how steep a profile is, which is mostly the work of the
        lab. The first way correlates ranks, which no few features can sway, and also departures
        from the mean sample, which tell apart the stages at either end. The second is Pearson's.
        """
        if self.values is None:
            return []
        table = dense(self.values[rows])
        ranks = self._correlated(np.apply_along_axis(ranks_of, 1, table))
        departures = self._correlated(table - table.mean(axis=0))
        views = np.hstack([ranks, _DEPARTURES_WEIGHT * departures]), self._correlated(table)
        return [view for view in views if view.any()]

    def _correlated(self, table: Array) -> Array:
        """The leading components of the standardised rows, with a spread of 1 in all."""
        centred = table - table.mean(axis=1, keepdims=True)
        standard = centred / np.maximum(centred.std(axis=1, keepdims=True), 1e-12)
        if np.allclose(standard, standard[0]):
            return np.zeros((len(table), 1))
        return reduction.standardised(pca(standard, min(self.kept, *standard.shape)).scores)[0]


@dataclass(frozen=True, eq=False)
class Table:
    """A prepared table, and the choices that make a cloud of it.

    Attributes:
        values: samples × features; or an embedding, which is taken as it is.
        kept: as for `Cloud`.
        computed: how many components to find.
        most_features: if there are more, only the most variable are used.
    """

    values: Matrix
    kept: int
    computed: int
    scaled: bool = False
    is_embedding: bool = False
    most_features: int | None = None

    def cloud(self, scores: Array, values: Matrix) -> Cloud:
        has_profiles = not (self.scaled or self.is_embedding)
        has_profiles &= values.shape[1] >= FEWEST_FOR_A_PROFILE
        return Cloud(scores, self.kept, values if has_profiles else None)

    def seen_from(self, rows: Rows) -> tuple[Cloud, Array]:
        """The cloud that those rows alone would have given, and every sample's scores in it."""
        part = self.values[rows]
        if self.is_embedding:
            return self.cloud(part, part), self.values
        whole = self.values
        if self.most_features:
            columns = most_variable(part, self.most_features)
            part, whole = part[:, columns], whole[:, columns]
        fit = pca(part, min(self.computed, *part.shape), scale=self.scaled)
        return self.cloud(fit.scores, part), fit.transform(whole)
