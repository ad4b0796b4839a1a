"""What the numbers of an eigenface analysis amount to."""

from collections.abc import Mapping
from typing import Any

from eigenreport import Finding, Result

GOOD_SSIM = 0.9
VISIBLE_ERROR = 0.05  # grey levels
SAME_ACCURACY = 0.03


def conclude(values: Mapping[str, Any]) -> Result:
    rebuilds, enough = values["rebuilds"], values["components_for_90"]
    good = next((step for step in rebuilds if step["ssim"] >= GOOD_SSIM), None)
    held_out_excess = rebuilds[-1]["held_out_rmse"] - rebuilds[-1]["rmse"]
    compression = {
        "images": values["n_samples"],
        "pixels": values["n_features"],
        "components": enough or values["n_components"],
        "share": values["explained_variance_ratio"][:enough].sum(),
    }
    result = Result(
        {
            "good_rebuild": good and good | {"saves_space": good["storage"] < 1},
            "held_out_is_worse": held_out_excess > VISIBLE_ERROR,
        },
        findings=[
            Finding("faces.compression", "clear" if enough else "absent", compression, "spectrum")
        ],
    )
    test = values["recognition"]
    return result | judge_recognition(test, values["n_labels"]) if test else result


def judge_recognition(test: Mapping[str, Any], labels: int) -> Result:
    accuracy = test["enough"]["accuracy"]
    works = beats_chance(accuracy, test["chance"], test["tested"])
    numbers = {
        "components": test["enough"]["k"],
        "accuracy": accuracy,
        "raw_pixels": test["raw_pixels"],
        "labels": labels,
    }
    return Result(
        {"against_pixels": compare(accuracy, test["raw_pixels"]) if works else None},
        findings=[
            Finding("faces.recognition", "clear" if works else "absent", numbers, "accuracy")
        ],
    )


def beats_chance(accuracy: float, chance: float, tested: int) -> bool:
    """By two standard errors."""
    return accuracy > chance + 2 * (chance * (1 - chance) / tested) ** 0.5


def compare(accuracy: float, raw_pixels: float) -> str:
    if abs(accuracy - raw_pixels) <= SAME_ACCURACY:
        return "alike"
    return "better" if accuracy > raw_pixels else "worse"
