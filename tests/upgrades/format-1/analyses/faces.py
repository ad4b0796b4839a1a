"""Eigenfaces: images as points, rebuilt and recognised from a few principal components."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from skimage.metrics import peak_signal_noise_ratio, structural_similarity

from eigenreport import PCA, Context, ReportError, Result, pca, plots
from eigenreport.dataset import ImageStack
from eigenreport.numerics.pca import component_names
from eigenreport.options import option
from eigenreport.plots.widgets import image_slider
from eigenreport.readers import read_images

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

MOST_COMPONENTS = 300
FOLDS = 5
MOST_TO_RECOGNISE = 1500  # each fold is a whole PCA
REBUILD_STEPS = (1, 6, 20, 50, 80, 150)
SLIDER_STEPS = (1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 50, 65, 80, 100, 125, 150, 175, 250)
RECOGNITION_STEPS = (1, 2, 3, 6, 10, 20, 50)


@dataclass(frozen=True, kw_only=True)
class Options:
    data: Path = option("a folder of images, or a .mat, .npy or .npz file", metavar="PATH")
    shape: str | None = option("height x width of images stored as rows", None, "28x23")
    lesson: bool = False  # also compute what the book's lesson shows


def run(context: Context, options: Options) -> Result:
    images = read_images(options.data, options.shape)
    context.note(*images.notes)
    if len(np.unique(flatten(images.pixels[:50]), axis=0)) < 3:
        raise ReportError(f"{options.data.name}: eigenfaces need at least 3 different images.")
    fit = fit_eigenfaces(flatten(images.pixels))
    result = describe(images, fit) | rebuild_first(images.pixels, fit) | recognition(images)
    return result | lesson(images.pixels, fit) if options.lesson else result


def flatten(images: Array) -> Array:
    """One row of grey levels for each image."""
    return images.reshape(len(images), -1)


def fit_eigenfaces(faces: Array) -> PCA:
    return pca(faces, n_components=min(MOST_COMPONENTS, *faces.shape))


def rebuild(face: Array, fit: PCA, k: int) -> Array:
    """The mean face, plus the face's own share of each of the first k eigenfaces."""
    eigenfaces = fit.components[:k]
    return fit.mean + (eigenfaces @ (face - fit.mean)) @ eigenfaces


def rmse(image: Array, original: Array) -> float:
    return float(np.sqrt(np.mean((image - original) ** 2)))


def nearest(known: Array, new: Array) -> Indices:
    """For each new point, the row of the known point that is closest to it."""
    return np.argmin(np.sum(known**2, axis=1) - 2 * new @ known.T, axis=1)


def match_held_out(faces: Array, folds: Indices, steps: list[int]) -> tuple[Indices, Indices]:
    """Each face's nearest neighbour outside its fold: by k scores for each k, and by pixels."""
    by_scores, by_pixels = np.zeros((len(steps), len(faces)), int), np.zeros(len(faces), int)
    for fold in range(folds.max() + 1):
        known, new = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        fit = fit_eigenfaces(faces[known])  # the held-out faces play no part in the fit
        scores = fit.transform(faces[new])
        for row, k in enumerate(steps):
            by_scores[row, new] = known[nearest(fit.scores[:, :k], scores[:, :k])]
        by_pixels[new] = known[nearest(faces[known], faces[new])]
    return by_scores, by_pixels


def describe(images: ImageStack, fit: PCA) -> Result:
    n, height, width = images.pixels.shape
    some = np.unique(np.linspace(0, n - 1, 16).astype(int))
    names = component_names(min(10, fit.n_components))
    patterns = fit.components[:7] / np.abs(fit.components[:7]).max(axis=1, keepdims=True)
    shares = fit.explained_variance_ratio
    figures = {
        "faces": plots.gallery(images.pixels[some]),
        "eigenfaces": plots.gallery(
            np.vstack([fit.mean, 127.5 * (1 + patterns)]).reshape(-1, height, width),
            [
                "Mean",
                *(f"{name}\n{share:.1%}" for name, share in zip(names[:7], shares, strict=False)),
            ],
        ),
        "spectrum": plots.scree(fit, most=80),
    }
    values = {
        "n_samples_read": n,
        "n_features_read": height * width,
        "n_samples": n,
        "n_features": height * width,
        "height": height,
        "width": width,
        "n_labels": len(set(images.labels or ())),
        "n_components": fit.n_components,
        "is_complete": bool(shares.sum() > 1 - 1e-9),
        "explained_variance": fit.explained_variance,
        "explained_variance_ratio": shares,
        "components_for_90": fit.components_for(0.90),
        "components_for_95": fit.components_for(0.95),
    }
    tables = {
        "scores": pd.DataFrame(fit.scores[:, :10], pd.Index(images.names, name="image"), names),
        "loadings": pd.DataFrame(fit.components[:10].T, columns=names).rename_axis("pixel"),
    }
    return Result(values, tables, figures)


def up_to(most: int, steps: tuple[int, ...]) -> list[int]:
    return [k for k in steps if k < most] + [most]


def rebuild_first(images: Array, fit: PCA) -> Result:
    """The first face from more and more components: once seen by the fit, once held out of it."""
    (n, *shape), faces = images.shape, flatten(images)
    face, without = faces[0], fit_eigenfaces(faces[1:])
    steps = up_to(fit.n_components, REBUILD_STEPS)
    seen, unseen = ([rebuild(face, one, k) for k in steps] for one in (fit, without))
    table = pd.DataFrame(
        {
            "Components": steps,
            "RMSE": [round(rmse(image, face), 9) for image in seen],
            "PSNR (dB)": [psnr(image, face) for image in seen],
            "SSIM": [ssim(image.reshape(shape), images[0]) for image in seen],
            "Storage": [(k * (n + len(face)) + len(face)) / faces.size for k in steps],
            "RMSE, held out": [rmse(image, face) for image in unseen],
        }
    )
    figure = plots.gallery(
        np.reshape([*seen, face, *unseen, face], (-1, *shape)),
        [*captions(steps), *captions([min(k, without.n_components) for k in steps])],
        columns=len(steps) + 1,
        rows=["In the fit", "Held out"],
    )
    stops = up_to(fit.n_components, SLIDER_STEPS)
    frames = [rebuild(face, fit, k) for k in stops]
    labels = [f"{k}: RMSE {rmse(frame, face):.1f}" for k, frame in zip(stops, frames, strict=True)]
    slider = image_slider(images[0], np.reshape(frames, (-1, *shape)), labels)
    keys = ["k", "rmse", "psnr", "ssim", "storage", "held_out_rmse"]
    values = {"rebuilds": table.set_axis(keys, axis=1).to_dict("records")}
    return Result(values, {"rebuilds": table}, {"rebuilt": figure}, {"rebuilt": slider})


def captions(steps: list[int]) -> list[str]:
    return [*(f"k = {k}" for k in steps), "Original"]


def psnr(image: Array, original: Array) -> float:
    is_exact = rmse(image, original) < 1e-6
    return np.nan if is_exact else peak_signal_noise_ratio(original, image, data_range=255)


def ssim(image: Array, original: Array) -> float:
    window = min(7, (min(image.shape) - 1) | 1)
    if window < 3:
        return np.nan
    return structural_similarity(original, image, data_range=255, win_size=window)


def recognition(images: ImageStack) -> Result:
    """Fold i holds out each person's photo i. A person with one photo is never held out."""
    people = pd.Series(images.labels or [""] * len(images.names))
    people = people.sample(min(len(people), MOST_TO_RECOGNISE), random_state=0).sort_index()
    pixels = images.pixels[people.index]
    photos = people.groupby(people)
    folds = np.where(photos.transform("size") > 1, photos.cumcount() % FOLDS, -1)
    tested, faces, who = folds >= 0, flatten(pixels), people.to_numpy()
    if people.nunique() < 2 or not tested.any():
        return Result({"recognition": None})

    fewest_known = len(faces) - np.bincount(folds[tested]).max()
    steps = up_to(min(fewest_known - 1, faces.shape[1], MOST_COMPONENTS), RECOGNITION_STEPS)
    by_scores, by_pixels = match_held_out(faces, folds, steps)
    right = (who[by_scores] == who)[:, tested].sum(axis=1)
    by_raw_pixels = (who[by_pixels] == who)[tested].mean()
    chance = people[tested].value_counts(normalize=True).max()
    accuracy = right / tested.sum()

    figure, axes = plots.canvas(2.3)
    axes.semilogx(steps, 100 * accuracy, "o-", label="Eigenfaces", clip_on=False)
    axes.axhline(
        100 * by_raw_pixels, color=plots.ORANGE, linestyle="--", label="Raw pixels", zorder=1
    )
    axes.axhline(100 * chance, color=plots.MUTED, linestyle=":", label="Chance")
    axes.set(xlabel="Components", ylabel="Recognised (%)", ylim=(0, 103), xticks=steps)
    axes.minorticks_off()
    plots.legend(axes)
    figures = {"accuracy": figure}

    enough = int(np.argmax(accuracy >= accuracy.max() - 0.02))
    wrong = np.flatnonzero(tested & (who[by_scores[enough]] != who))[:7]
    if len(wrong):
        shown = np.concatenate([wrong, by_scores[enough, wrong]])
        rows = ["Held out", "Taken for"]
        figures["mistakes"] = plots.gallery(pixels[shown], list(who[shown]), len(wrong), rows)

    values = {
        "considered": len(people),
        "tested": tested.sum(),
        "folds": folds.max() + 1,
        "right": dict(zip(steps, right, strict=True)),
        "enough": {
            "k": steps[enough],
            "accuracy": accuracy[enough],
            "wrong": tested.sum() - right[enough],
        },
        "raw_pixels": by_raw_pixels,
        "chance": chance,
    }
    table = pd.DataFrame({"Components": steps, "Recognised": right, "Accuracy": accuracy})
    return Result({"recognition": values}, {"recognition": table}, figures)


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
    return Result({"slips": slips}, figures={"slips": figure})
