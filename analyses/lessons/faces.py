"""What only the book's chapter on faces shows."""

import numpy as np
from faces_sections import method
from faces_sections.method import flatten, rebuild, rmse

from eigenreport import PCA, Result, plots
from eigenreport.numerics.matrices import Array

from .sessions import session


def pad_to_basis(directions: Array, seed: int) -> Array:
    """Add arbitrary directions, at right angles to these and to each other, until none is left."""
    count, size = directions.shape
    filler = np.random.default_rng(seed).normal(size=(size - count, size))
    return np.linalg.qr(np.vstack([directions, filler]).T).Q.T


def lesson(images: Array, fit: PCA) -> Result:
    """What happens if a face is not centred, and if one goes on past the last component."""
    face, rank = flatten(images)[0], fit.n_components
    steps = sorted(
        {1, min(20, rank), rank, *(k for k in (300, 450) if rank < k < len(face)), len(face)}
    )
    rows = {"Centred": [rebuild(face, fit, k) for k in steps]}
    for title, seed in (("Not centred", 1), ("Not centred,\nother filler", 2)):
        basis = pad_to_basis(fit.components, seed)
        rows[title] = [(basis[:k] @ face) @ basis[:k] for k in steps]
    versions = [image for row in rows.values() for image in row]
    errors = [
        f"k = {k}\nRMSE {rmse(image, face):.1f}"
        for k, image in zip(steps * 3, versions, strict=True)
    ]
    figure = plots.gallery(
        np.reshape(versions, (-1, *images.shape[1:])), errors, len(steps), list(rows)
    )

    _, first, second = rows.values()
    past = min(steps.index(rank) + 1, len(steps) - 1)
    slips = {
        "uncentred_rmse": rmse(first[steps.index(rank)], face),
        "k_past": steps[past],
        "fillers_differ_by": rmse(first[past], second[past]),
    }
    return Result({"slips": slips, "sessions": sessions(images, fit)}, figures={"slips": figure})


def sessions(images: Array, fit: PCA) -> dict[str, str]:
    names = vars(method) | {"images": images, "faces": flatten(images), "fit": fit}
    return {
        "flatten": session(names, "images.shape", "faces = flatten(images)", "faces.shape"),
        "rebuild": session(
            names, "np.array([rmse(rebuild(faces[0], fit, k), faces[0]) for k in (1, 20, 150)])"
        ),
        "nearest": session(
            names, "new, known = fit.scores[:1, :20], fit.scores[1:, :20]", "nearest(known, new)"
        ),
    }
