"""How much the result hangs on the way the gaps were filled."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..numerics.association import correlation
from ..numerics.matrices import Array
from ..numerics.pca import component_names, pca
from .gaps import fill
from .prepared import Prepared

FILLS = {"iterative": "iterative PCA", "mean": "column means", "group-mean": "group means"}
COMPONENTS = 5
FEWEST_COMPLETE_ROWS = 10


def compare_fills(prepared: Prepared, groups: ArrayLike | None = None) -> pd.DataFrame:
    """Repeat the PCA with each way of filling; `groups` has one label a kept sample.

    The rows are "below detection" (if that is the main fill), "iterative PCA", "column means",
    "group means" (given groups) and "complete rows" (given ten of them). A table without gaps has
    no rows. The columns, for up to five components:

    - `main`: whether this is the fill that `prepared.values` holds;
    - `rows`: how many samples it uses;
    - `PC1`…: each component's share of the variance, from 0 to 1;
    - `r_PC1`…: the absolute correlation of the main result's scores with those of the most alike
      component here, since two of nearly equal variance may change places; 1 is no change.
    """
    if not prepared.gaps.any():
        return pd.DataFrame(columns=["main", "rows"])
    main = pca(prepared.values, min(COMPONENTS, *prepared.values.shape), prepared.scaled)
    names = component_names(main.n_components)
    r_names = [f"r_{name}" for name in names]

    records = {}
    for name, values in _alternatives(prepared, groups).items():
        rows = ~np.isnan(values).any(axis=1)
        fit = pca(values[rows], main.n_components, prepared.scaled)
        closest = [np.abs(correlation(fit.scores, scores)).max() for scores in main.scores[rows].T]
        records[name] = {
            "main": values is prepared.values,
            "rows": rows.sum(),
            **dict(zip(names, fit.explained_variance_ratio, strict=False)),
            **dict(zip(r_names, closest, strict=True)),
        }
    return pd.DataFrame.from_dict(records, orient="index").rename_axis("fill")


def _alternatives(prepared: Prepared, groups: ArrayLike | None) -> dict[str, Array]:
    """The table under each way of filling, of which the last is not to fill it at all."""
    unfilled, main = prepared.unfilled, prepared.summary["impute"]
    tables = {}
    if prepared.summary["n_filled_low"]:
        tables["below detection"], main = prepared.values, None
    tables |= {
        FILLS[method]: prepared.values if method == main else fill(unfilled, method, groups)
        for method in FILLS
        if method in ("iterative", "mean", main) or groups is not None
    }
    complete = unfilled[prepared.gaps.to_numpy() == 0]
    if len(complete) >= FEWEST_COMPLETE_ROWS and np.ptp(complete, axis=0).any():
        tables["complete rows"] = unfilled
    return tables
