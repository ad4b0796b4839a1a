"""Write proteins_simulated.csv, the offline stand-in for the mice study.

It has the study's design, class sizes and number of gaps in a row. Every value is simulated.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.random import RandomState  # unlike Generator's, its streams are frozen for good
from numpy.typing import NDArray

SEED = 2015
PROTEINS = [f"P{number:02}" for number in range(1, 78)]
MEASUREMENTS = 15
MICE = {
    "c-CS-m": 10,
    "c-SC-m": 10,
    "c-CS-s": 9,
    "c-SC-s": 9,
    "t-CS-m": 9,
    "t-SC-m": 9,
    "t-CS-s": 7,
    "t-SC-s": 9,
}
LEVELS = {
    "Genotype": {"c": "Control", "t": "Ts65Dn"},
    "Behavior": {"CS": "C/S", "SC": "S/C"},
    "Treatment": {"m": "Memantine", "s": "Saline"},
}
EFFECTS = {"Behavior": 0.17, "Genotype": 0.11, "Treatment": 0.06}  # on the natural log scale
PATHWAYS = np.array([0.06, 0.045, 0.04, 0.035, 0.03])
ROWS_BY_GAPS = {0: 552, 1: 165, 2: 120, 3: 117, 4: 104, 5: 19, 43: 3}
PATCHY = np.arange(68, 77)  # the proteins that often fail
ORIGINAL, COPY = 23, 57


def design() -> pd.DataFrame:
    """One row a measurement, 15 to a mouse."""
    rows = []
    classes = [name for name, count in MICE.items() for _ in range(count)]
    for mouse, name in enumerate(classes, start=101):
        codes = zip(LEVELS, name.split("-"), strict=True)
        labels = {factor: LEVELS[factor][code] for factor, code in codes}
        for measurement in range(1, MEASUREMENTS + 1):
            rows.append({"MouseID": f"{mouse}_{measurement}", **labels, "class": name})
    return pd.DataFrame(rows).set_index("MouseID")[["Genotype", "Treatment", "Behavior", "class"]]


def protein_levels(labels: pd.DataFrame, random: RandomState) -> NDArray[np.float64]:
    """Log-normal levels: factors, shared pathways, the amount loaded, the animal, and noise."""
    n, p = len(labels), len(PROTEINS)

    def by_mouse(width: int) -> NDArray[np.float64]:
        return random.normal(size=(n // MEASUREMENTS, width)).repeat(MEASUREMENTS, axis=0)

    logs = 0.04 * by_mouse(p) + 0.05 * random.normal(size=(n, p))
    for factor, size in EFFECTS.items():
        responds = random.uniform(size=p) < 0.6
        logs += np.outer(pd.factorize(labels[factor])[0], size * responds * random.normal(size=p))
    activity = 0.8 * by_mouse(len(PATHWAYS)) + 0.6 * random.normal(size=(n, len(PATHWAYS)))
    logs += (activity * PATHWAYS) @ random.normal(size=(len(PATHWAYS), p))
    loaded = 0.07 * by_mouse(1) + 0.07 * random.normal(size=(n, 1))
    logs += loaded * random.uniform(0.2, 1.4, size=p)

    levels = np.geomspace(0.1, 5, p)[random.permutation(p)] * np.exp(logs)
    levels[:, COPY] = levels[:, ORIGINAL]
    return levels


def gaps(n: int, random: RandomState) -> NDArray[np.bool_]:
    """A protein that fails for a mouse tends to fail in all of its measurements."""
    missing = np.zeros((n, len(PROTEINS)), dtype=bool)
    counts = np.repeat(list(ROWS_BY_GAPS), list(ROWS_BY_GAPS.values())).reshape(-1, MEASUREMENTS)
    steady = np.setdiff1d(np.arange(len(PROTEINS)), [*PATCHY, ORIGINAL, COPY])
    for mouse, row_counts in enumerate(random.permutation(counts)):
        failing = np.concatenate([random.permutation(PATCHY), random.permutation(steady)])
        for measurement, count in enumerate(row_counts):
            missing[mouse * MEASUREMENTS + measurement, failing[:count]] = True
    return missing


def simulate() -> str:
    """The table, as the text of a CSV file."""
    random = RandomState(SEED)
    labels = design()
    table = pd.DataFrame(protein_levels(labels, random), labels.index, PROTEINS)
    table = table.mask(gaps(len(labels), random)).join(labels)
    return table.to_csv(float_format="%.3g", lineterminator="\n")


if __name__ == "__main__":
    Path(__file__).with_name("proteins_simulated.csv").write_bytes(simulate().encode())
