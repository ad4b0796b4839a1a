"""Data for the interactive figures. The page's script draws it and computes nothing.

Each widget says in `holds` what it adds to the published site, for the report's last page.
"""

import base64
import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from ..model.errors import listing
from ..numerics.pca import PCA
from ..numerics.sampling import some_rows
from .labels import MOST_NAMED
from .marking import Marking
from .scatter import axis_title

if TYPE_CHECKING:
    from ..numerics.curve import PrincipalCurve

MOST_POINTS = 4000
MOST_COMPONENTS = 10


def score_explorer(
    fit: PCA,
    count: int,
    names: Sequence[str],
    markings: Sequence[Marking],
    most_named: int = MOST_NAMED,
) -> dict[str, Any]:
    """Hover for names, choose components, and recolour. The first marking is shown first."""
    rows = some_rows(len(names), MOST_POINTS)
    count = min(count, MOST_COMPONENTS)
    columns = f", and their {listing((m.title for m in markings), most=20)}" if markings else ""
    return {
        "kind": "scores",
        "holds": f"the names and scores of {len(rows):,} samples{columns}",
        "total": len(names),
        "named": len(names) <= most_named,
        "names": np.asarray(names)[rows],
        "axes": [axis_title(fit, component) for component in range(count)],
        "scores": _rounded(np.asarray(fit.scores)[rows, :count].T),
        "markings": [Marking(m.title, m.groups, m.codes[rows]) for m in markings],
    }


def curve_stepper(fit: PCA, curve: "PrincipalCurve") -> dict[str, Any]:
    """Step through the iterations of a curve that was fitted to the leading components."""
    rows = some_rows(len(curve.pseudotime), MOST_POINTS)
    return {
        "kind": "curve",
        "holds": f"the scores of {len(rows):,} samples, and the curve at each iteration",
        "axes": [axis_title(fit, 0), axis_title(fit, 1)],
        "scores": _rounded(np.asarray(fit.scores)[rows, :2].T),
        "steps": [
            {
                "label": f"{f'Iteration {number}' if number else 'Start'}: "
                f"sum of squares {step.sum_squares:,.4g}",
                "vertices": _rounded(step.vertices[:, :2].T),
            }
            for number, step in enumerate(curve.history)
        ],
    }


def image_slider(original: ArrayLike, frames: ArrayLike, labels: Sequence[str]) -> dict[str, Any]:
    """Slide through versions of an image, beside the original."""
    return {
        "kind": "images",
        "holds": f"one image and {len(labels)} versions of it",
        "original": _png(original),
        "frames": [
            {"label": label, "image": _png(frame)}
            for label, frame in zip(labels, np.asarray(frames), strict=True)
        ],
    }


def _rounded(values: NDArray[np.float64]) -> list[list[float]]:
    return [[float(f"{value:.4g}") for value in row] for row in values]


def _png(grey: ArrayLike) -> str:
    buffer = io.BytesIO()
    Image.fromarray(np.asarray(grey).clip(0, 255).round().astype(np.uint8)).save(buffer, "png")
    return f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"
