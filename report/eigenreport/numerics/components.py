"""What a principal component analysis gives, and what can be done with it."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, cast

import numpy as np

from .centring import Centred, Standard
from .matrices import Array, Matrix, in_order, stored
from .passes import as_matrix, summed
from .streamed import Streamed

Labelled: TypeAlias = Any  # a NumPy array; a DataFrame or Series where the input was a DataFrame
if TYPE_CHECKING:
    import typing_extensions

    Table = typing_extensions.TypeVar("Table", default=Any)  # defaults came with Python 3.13
else:
    Table = TypeVar("Table")


@dataclass(frozen=True, eq=False, repr=False)
class PCA(Generic[Table]):
    """The result of `pca`.

    After a fit to a DataFrame, whatever has a row or column for each sample or feature carries its
    labels, and the components are named PC1, PC2, … The two variance vectors are always arrays.

    Attributes:
        scores: samples × components; each sample's coordinates.
        components: components × features; orthonormal rows, the loadings.
        explained_variance: the variance of each component's scores (ddof=1), largest first.
        mean: what was subtracted from each feature.
        scale: what each feature was then divided by; all ones without scaling.
        feature_variance: each feature's variance after that.
    """

    scores: Table
    components: Table
    explained_variance: Array
    mean: Labelled
    scale: Labelled
    feature_variance: Labelled

    @property
    def n_components(self) -> int:
        """How many components the fit holds."""
        return len(self.explained_variance)

    @property
    def total_variance(self) -> float:
        """The variance of all features together, whether or not the components cover it."""
        return float(self.feature_variance.sum())

    @property
    def explained_variance_ratio(self) -> Array:
        """Each component's share of the total variance."""
        return self.explained_variance / self.total_variance

    @property
    def contributions(self) -> Labelled:
        """Features × components: the percentage of a component that each feature makes up."""
        return 100 * self._loadings**2

    @property
    def cos2(self) -> Labelled:
        """Features × components: the share of a feature's variance that each component holds."""
        variance = np.asarray(self.feature_variance)[:, None]
        held = self._loadings**2 * self.explained_variance
        return held / np.where(variance > 0, variance, np.inf)

    def components_for(self, share: float) -> int | None:
        """How many components it takes to hold this share of the variance; None if ours do not."""
        enough = self.explained_variance_ratio.cumsum() >= share
        return int(np.argmax(enough)) + 1 if enough.any() else None

    def centred(self, X: Any) -> Centred:
        """View X as the fit saw its own data. A DataFrame's columns are matched by name."""
        if is_frame(X) and is_frame(self.components):
            X = in_order(X, self._loadings.index)
        matrix = as_matrix(X)
        if matrix.shape[1] != len(self.mean):
            raise ValueError(f"X has {matrix.shape[1]} features, but the fit has {len(self.mean)}")
        if not isinstance(matrix, Streamed):  # which would cost a pass; its gaps show in the result
            require_finite(matrix)
        return Centred(matrix, Standard(np.asarray(self.mean), np.asarray(self.scale)))

    def transform(self, X: Any) -> Labelled:
        """The scores of new samples, centred and scaled as the fitted ones were."""
        scores = self.centred(X).times(np.asarray(self.components).T)
        require_finite(scores)
        return _frame(scores, X.index, component_names(scores.shape[1])) if is_frame(X) else scores

    def inverse_transform(self, scores: Any) -> Labelled:
        """Rebuild samples, in the original units, from scores on the leading components.

        The first k columns of `fit.scores` give the best approximation with k components.
        """
        given = np.asarray(scores, dtype=np.float64)
        if given.ndim != 2 or given.shape[1] > self.n_components:
            raise ValueError(
                f"scores must be a table of samples × at most {self.n_components} components; "
                f"its shape is {given.shape}"
            )
        axes = np.asarray(self.components)[: given.shape[1]]
        if is_frame(scores) and is_frame(self.components):
            axes = np.asarray(in_order(self._loadings, scores.columns)).T
        rebuilt = given @ axes * np.asarray(self.scale) + np.asarray(self.mean)
        if is_frame(scores):
            return _frame(rebuilt, scores.index, getattr(self.components, "columns", None))
        return rebuilt

    @property
    def _loadings(self) -> Labelled:
        return cast(Labelled, self.components).T

    def __repr__(self) -> str:
        return (
            f"<PCA of {len(np.asarray(self.scores))} samples × {len(self.mean)} features: "
            f"{self.n_components} components hold "
            f"{self.explained_variance_ratio.sum():.1%} of the variance>"
        )


def component_names(count: int) -> list[str]:
    """PC1, PC2, …"""
    return [f"PC{number}" for number in range(1, count + 1)]


def require_finite(X: Matrix) -> None:
    if X.shape[0] and summed(X, lambda block: (int(not np.isfinite(stored(block)).all()),))[0]:
        raise ValueError(
            "X has missing or infinite values; fill or drop them first "
            "(eigenreport.numerics.imputation.fill_iterative fills gaps)"
        )


def is_frame(X: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(X, pandas.DataFrame)


def _frame(values: Array, index: Any, columns: Any) -> Labelled:
    return sys.modules["pandas"].DataFrame(values, index, columns, copy=False)


def with_labels(fit: PCA, table: Labelled) -> PCA:
    series = sys.modules["pandas"].Series
    names = component_names(fit.n_components)
    return PCA(
        scores=_frame(fit.scores, table.index, names),
        components=_frame(fit.components, names, table.columns),
        explained_variance=fit.explained_variance,
        mean=series(fit.mean, table.columns),
        scale=series(fit.scale, table.columns),
        feature_variance=series(fit.feature_variance, table.columns),
    )
