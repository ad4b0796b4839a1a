"""Puts samples on one footing, and features on a scale where their noise is alike.

Each function takes samples × features. NaN marks a gap, and stays one.
"""

import numpy as np

from .matrices import Array

USUALLY = 0.9  # a feature is a reference if this share of the samples have it
FEWEST_COMPLETE = 20
LEAST_MEAN_COUNT = 5  # below this, a gene's variance says next to nothing about its dispersion
LEAST_DISPERSION = 1e-4
FAR_FROM_TREND = 15  # times the trend: such a gene has changed, and is not merely noisy
SHALLOW_QUANTILE = 0.1


def size_factors(counts: Array) -> Array:
    """The median of each sample's ratios to the typical sample (Anders and Huber 2010).

    Unlike a total, a median is not moved by a few genes that take most of the reads.

    Args:
        counts: reads.

    >>> size_factors(np.array([[10, 20, 30], [40, 80, 9000]])).round(2)
    array([0.5, 2. ])
    """
    seen = (counts > 0).mean(axis=0)
    has_enough = np.sum(seen == 1) >= FEWEST_COMPLETE  # so `loading` would use no others
    common = counts[:, seen >= (1 if has_enough else USUALLY)].astype(np.float64, copy=False)
    common[common <= 0] = np.nan
    return 2 ** loading(np.log2(common, out=common))


def loading(logs: Array) -> Array:
    """How far each sample's logs lie above the features' means, in the median; centred on 0.

    Features with gaps are left out if enough others remain, since their gaps are seldom random.

    Args:
        logs: logged amounts.

    >>> loading(np.array([[1.0, 5, 9], [3, 7, 20]]))
    array([-1.,  1.])
    """
    complete = ~np.isnan(logs).any(axis=0)
    if complete.sum() >= FEWEST_COMPLETE:
        logs = logs if complete.all() else logs[:, complete]
        excess = np.subtract(logs, logs.mean(axis=0), order="C")
        offsets = np.median(excess, axis=1, overwrite_input=True)
    else:
        excess = logs - np.nanmean(logs, axis=0)
        excess[np.isnan(excess).all(axis=1)] = 0
        offsets = np.nanmedian(excess, axis=1)
    return offsets - offsets.mean()


def knee(normalised: Array) -> float:
    """The count at which the noise of counting equals the spread between samples.

    Fits variance = a × mean + b × mean² over the genes, by least squares that weigh each gene
    relative to the trend. The knee is a / b.

    Args:
        normalised: counts, each divided by its size factor.

    >>> means = np.geomspace(5, 5000, 2000)
    >>> counts = np.random.default_rng(0).negative_binomial(20, 20 / (20 + means), (50, 2000))
    >>> round(knee(counts))
    20
    """
    mean, variance = normalised.mean(axis=0), normalised.var(axis=0, ddof=1)
    usable = (mean >= min(LEAST_MEAN_COUNT, np.nanmedian(mean))) & (variance > 0)
    terms, variance = np.column_stack([mean, mean**2])[usable], variance[usable]
    weights = np.array([1, 0.1])
    for _ in range(10 if usable.any() else 0):
        trend = terms @ weights
        ratio = variance / trend
        near = ratio <= max(FAR_FROM_TREND, np.median(ratio))
        weights = np.linalg.lstsq((terms / trend[:, None])[near], ratio[near])[0]
        weights = np.maximum(weights, [1, LEAST_DISPERSION])
    return float(weights[0] / weights[1])


def stabilise(normalised: Array, knee: float) -> Array:
    """The transform under which such counts vary alike: a root below the knee, log2 above it.

    Args:
        normalised: counts, each divided by its size factor.
        knee: as `knee` gives it.

    >>> np.diff(stabilise(np.array([4000, 8000]), knee=20)).round(2)
    array([1.])
    """
    values = normalised / knee  # and no further copy
    np.arcsinh(np.sqrt(values, out=values), out=values)
    return np.multiply(values, 2 / np.log(2), out=values)


def log_ratios(amounts: Array) -> tuple[Array, float]:
    """Centred log-ratios (Aitchison 1982) of each sample's shares, and what was added to them.

    To add one read would add a larger share to a shallow sample, and depth would become a
    component. So all samples get the same share: the least that a shallow one can show.

    Args:
        amounts: counts or shares.

    >>> log_ratios(np.array([[1.0, 4], [40, 10]]))[0].round(2)
    array([[-1.,  1.],
           [ 1., -1.]])
    """
    shares = amounts / np.nansum(amounts, axis=1, keepdims=True)
    added = 0.0
    if (shares == 0).any():
        least = np.where(shares > 0, shares, np.inf).min(axis=1)
        added = float(f"{np.quantile(least, 1 - SHALLOW_QUANTILE):.2g}")
    logs = np.log2(shares + added)
    return logs - np.nanmean(logs, axis=1, keepdims=True), added
