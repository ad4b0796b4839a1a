"""Eigenfaces: images as points, rebuilt and recognised from a few principal components."""

import numpy as np
import pandas as pd
from faces_sections.method import fit_eigenfaces, flatten
from faces_sections.rebuilding import rebuild_first
from faces_sections.recognition import recognition
from faces_sections.verdicts import conclude
from lessons.faces import lesson

from eigenreport import PCA, Context, ReportError, Result, plots
from eigenreport.model.dataset import ImageStack
from eigenreport.numerics.pca import component_names
from eigenreport.options.faces import Options
from eigenreport.readers import read_images


def run(context: Context, options: Options) -> Result:
    images = read_images(options.data, options.shape)
    context.note(*images.notes)
    if len(np.unique(flatten(images.pixels[:50]), axis=0)) < 3:
        raise ReportError(f"{options.data.name}: eigenfaces need at least 3 different images.")
    fit = fit_eigenfaces(flatten(images.pixels))
    result = describe(images, fit) | rebuild_first(images.pixels, fit) | recognition(images)
    result |= conclude(result.values)
    return result | lesson(images.pixels, fit) if options.lesson else result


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
