"""How well a few components rebuild a face."""

import numpy as np
import pandas as pd
from skimage.metrics import structural_similarity

from eigenreport import PCA, Result, plots
from eigenreport.numerics.matrices import Array
from eigenreport.plots.widgets import image_slider

from .method import fit_eigenfaces, flatten, rebuild, rmse, up_to

SSIM_WINDOW = 11
REBUILD_STEPS = (1, 6, 20, 50, 80, 150)
SLIDER_STEPS = (1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 50, 65, 80, 100, 125, 150, 175, 250)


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
    error = rmse(image, original)
    return np.nan if error < 1e-6 else 20 * np.log10(255 / error)


def ssim(image: Array, original: Array) -> float:
    """With the Gaussian window of Wang et al. (2004), which needs 11 × 11 pixels."""
    if min(image.shape) < SSIM_WINDOW:
        return np.nan
    return structural_similarity(
        original, image, data_range=255, gaussian_weights=True, use_sample_covariance=False
    )
