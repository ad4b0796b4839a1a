"""How well a few components tell whose face it is."""

import numpy as np
import pandas as pd

from eigenreport import Result, plots
from eigenreport.model.dataset import ImageStack

from .method import MOST_COMPONENTS, flatten, match_held_out, up_to

FOLDS = 5
MOST_TO_RECOGNISE = 1500  # each fold is a whole PCA
RECOGNITION_STEPS = (1, 2, 3, 6, 10, 20, 50)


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
    steps = up_to(min(int(fewest_known) - 1, faces.shape[1], MOST_COMPONENTS), RECOGNITION_STEPS)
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
            "wrong_shown": len(wrong),
        },
        "raw_pixels": by_raw_pixels,
        "chance": chance,
    }
    table = pd.DataFrame({"Components": steps, "Recognised": right, "Accuracy": accuracy})
    return Result({"recognition": values}, {"recognition": table}, figures)
