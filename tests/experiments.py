"""Simulated RNA-seq experiments with a known truth, and what the PCA chapter concludes of them."""

from pathlib import Path

import numpy as np
import pandas as pd

from eigenreport import pca
from eigenreport.model.dataset import Dataset
from eigenreport.numerics.association import eta_squared
from eigenreport.options import TableOptions
from eigenreport.preparation import describe_design, prepare
from eigenreport.preparation.effects import Effects
from eigenreport.preparation.relations import Layout
from eigenreport.preparation.suspects import find_mislabelled, measure_strangeness

GENES = 1500


def signature(random, size, share=0.1):
    """Changes on the natural log scale, in a share of the genes."""
    return random.normal(0, size, GENES) * (random.random(GENES) < share)


def reads(random, shifts):
    """Overdispersed counts with up to eight hidden programmes, and depths that differ fivefold."""
    n = len(shifts)
    count = random.integers(1, 9)
    strengths = random.uniform(0.15, 0.55, count) / np.sqrt(count)
    hidden = sum(np.outer(random.normal(size=n), signature(random, s, 0.4)) for s in strengths)
    depth = np.exp(random.uniform(-0.8, 0.8, (n, 1)))
    means = depth * np.exp(random.normal(4.5, 1.8, GENES) + hidden + shifts)
    shape = 1 / random.lognormal(np.log(random.uniform(0.01, 0.08)), 0.6, GENES)
    return random.poisson(random.gamma(shape, means / shape)).astype(float)


def two_groups(random, each, effect=0.0, paired=False):
    """The shifts and the sample sheet."""
    treated = np.repeat([0, 1], each)
    shifts = np.outer(treated, signature(random, effect))
    sheet = {"arm": np.where(treated, "drug", "placebo")}
    if paired:
        shifts += np.tile([signature(random, 0.4, 0.3) for _ in range(each)], (2, 1))
        sheet["origin"] = np.tile([f"o{i}" for i in range(each)], 2)
    return shifts, sheet


def idle_columns(random, n=20):
    sheet = {
        "sex": random.permutation(np.resize(["f", "m"], n)),
        "diet": random.choice(list("abc"), n),
        "batch": random.permutation(np.resize(list("wxyz"), n)),
        "age": random.uniform(20, 70, n).round(),
        "delay": random.lognormal(size=n),
    }
    return np.zeros((n, GENES)), sheet


def idle_replicates(random):
    shifts, sheet = two_groups(random, 3)
    return shifts, sheet | {"replicate": [1, 2, 3] * 2}


def swapped(random):
    shifts, sheet = two_groups(random, 4, effect=2)
    sheet["arm"][[3, 4]] = sheet["arm"][[4, 3]]
    return shifts, sheet


def triplicates(random, swap):
    arm = np.repeat(list("abcd"), 3)
    shifts = np.repeat([signature(random, 1.5) for _ in range(4)], 3, axis=0)
    arm[swap] = arm[swap[::-1]]
    return shifts, {"arm": arm}


def spoiled(random, rows, alike, each=6, hidden=0.0):
    """`hidden` adds three strong causes that no column records."""
    shifts, sheet = two_groups(random, each, effect=1)
    for _ in range(3 if hidden else 0):
        shifts += np.outer(random.normal(size=2 * each), signature(random, hidden, 0.4))
    shifts[rows] += random.normal(0, 0.7, (1 if alike else len(rows), GENES))
    return shifts, sheet


def study(values, sheet, kind="counts", **options):
    """Prepare and decompose. Returns the data, the fit and the effects."""
    samples = pd.Index([f"s{row}" for row in range(len(values))])
    features = pd.Index([f"g{column}" for column in range(values.shape[1])])
    dataset = Dataset(values, samples, features, pd.DataFrame(sheet, samples), kind)
    options = TableOptions(data=Path("table.csv"), **options)
    data = prepare(dataset, options)
    fit = pca(data.values, scale=data.scaled)
    return data, fit, Effects(Layout.of(describe_design(data, options)), fit)


def conclusions(data, fit, effects):
    """Each factor's verdict, and the suspects."""
    strange = measure_strangeness(data, fit.scores, effects)
    suspects = dict.fromkeys(strange.index[strange.outlier], "outlier")
    suspects |= dict.fromkeys(find_mislabelled(effects), "mislabelled")
    return {name: effect.verdict for name, effect in effects.of.items()}, suspects


def any_clear(verdicts, suspects):
    """The pairs do differ, so only the other columns are idle."""
    return any(verdict == "clear" for name, verdict in verdicts.items() if name != "origin")


def any_suspect(verdicts, suspects):
    return bool(suspects)


def names(expected):
    return lambda verdicts, suspects: suspects == expected


NULL = {"any clear effect": any_clear, "any suspect": any_suspect}
EFFECT = {"clear": lambda verdicts, _: verdicts["arm"] == "clear", "any suspect": any_suspect}
SCENARIOS = {
    "3 v 3, no effect": (lambda r: two_groups(r, 3), NULL),
    "6 v 6, no effect": (lambda r: two_groups(r, 6), NULL),
    "3 pairs, no effect": (lambda r: two_groups(r, 3, paired=True), NULL),
    "4 pairs, no effect": (lambda r: two_groups(r, 4, paired=True), NULL),
    "3 v 3, idle replicate numbers": (idle_replicates, NULL),
    "20 samples, 5 idle columns": (idle_columns, NULL),
    "3 v 3, split cleanly": (lambda r: two_groups(r, 3, r.uniform(1, 2.5)), EFFECT),
    "3 pairs, split cleanly": (lambda r: two_groups(r, 3, r.uniform(1, 2.5), True), EFFECT),
    "4 v 4, one pair swapped": (
        swapped,
        {"named": names({"s3": "mislabelled", "s4": "mislabelled"})},
    ),
    "4 triplicates": (lambda r: triplicates(r, []), {"any suspect": any_suspect}),
    "4 triplicates, one pair swapped": (
        lambda r: triplicates(r, [2, 3]),
        {"named": names({"s2": "mislabelled", "s3": "mislabelled"})},
    ),
    "12, one bad": (lambda r: spoiled(r, [2], False), {"named": names({"s2": "outlier"})}),
    "12, two bad alike": (
        lambda r: spoiled(r, [2, 8], True),
        {"named": names({"s2": "outlier", "s8": "outlier"})},
    ),
    "12, strong hidden causes": (
        lambda r: spoiled(r, [], True, hidden=1),
        {"any suspect": any_suspect},
    ),
    "12, two bad alike, strong hidden causes": (
        lambda r: spoiled(r, [2, 8], True, hidden=1),
        {"named": names({"s2": "outlier", "s8": "outlier"})},
    ),
    "12, three bad alike": (
        lambda r: spoiled(r, [2, 3, 8], True),
        {"named": names(dict.fromkeys(["s2", "s3", "s8"], "outlier"))},
    ),
    "24, five bad alike": (
        lambda r: spoiled(r, [2, 3, 8, 14, 20], True, each=12),
        {"named": names(dict.fromkeys(["s2", "s3", "s8", "s14", "s20"], "outlier"))},
    ),
    "12, two bad unalike": (
        lambda r: spoiled(r, [2, 3], False),
        {"named": names({"s2": "outlier", "s3": "outlier"})},
    ),
}


def splits_cleanly(fit, sheet):
    """PC1 or PC2 has at least 80% of its variance between the two arms."""
    return eta_squared(fit.scores[:, :2], sheet["arm"]).max() >= 0.8


def rates(scenario, tables):
    """The share of so many tables that meets each of the scenario's checks."""
    make, checks = SCENARIOS[scenario]
    random, met = np.random.default_rng(list(scenario.encode())), []
    while len(met) < tables:
        shifts, sheet = make(random)
        data, fit, effects = study(reads(random, shifts), sheet)
        if checks is not EFFECT or splits_cleanly(fit, sheet):
            found = conclusions(data, fit, effects)
            met.append([check(*found) for check in checks.values()])
    return dict(zip(checks, np.mean(met, axis=0), strict=True))
