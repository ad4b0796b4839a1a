"""Groups that only the samples' names show, as in WT_1, WT_2, KO_1, KO_2."""

import pandas as pd

from .factors import MOST_LEVELS_OF_A_GROUP

SEPARATOR = r"[_\-\s]+|(?<!\d)\.|\.(?!\d)"
NUMBER_AT_END = r"(?i)^(.*?)(?:[_\-.\s]+r(?:ep(?:licate)?)?)?[_\-.\s]*(\d+(?:\.\d+)?)$"
UNIT = r"(?:d|days?|h|hrs?|hours?|min|w|wk|weeks?|[hd]p[if])"
TIME_FIRST = r"(?:day|hour|week|time|tp|zt)"
MEANINGS = {
    "time": rf"(?i)(?:{TIME_FIRST}|[td])\d+|\d+(?:\.\d+)?{UNIT}",
    "replicate": r"(?i)r(?:ep(?:licate)?)?\d+",
}
WELL = r"[A-P](?:0?[1-9]|1\d|2[0-4])"
FEWEST_ROWS_OF_A_PLATE, FEWEST_WELLS = 6, 48
MOST_SAMPLES = 500


def factors_from_names(samples: pd.Index) -> pd.DataFrame:
    """Each part of the names whose every value recurs. A counter of replicates is no factor."""
    names = samples.to_series().astype(str)
    if len(names) > MOST_SAMPLES or _are_wells(names):
        return pd.DataFrame(index=samples)
    stems, numbers = (part for _, part in names.str.extract(NUMBER_AT_END).items())
    if stems.isna().any():
        stems, numbers = names, None
    parts = stems.str.split(SEPARATOR, regex=True, expand=True)
    columns = [stems] if parts.isna().any(axis=None) else [part for _, part in parts.items()]
    groups: list[pd.Series] = []
    for column in filter(_is_grouping, columns):
        if not any(_same_groups(column, earlier) for earlier in groups):
            groups.append(column.astype(object))
    found: dict[str, pd.Series] = {}
    for group in groups:
        name = _meaning(group)
        count = sum(earlier.startswith(name) for earlier in found)
        found[f"{name}{count + 1 if count else ''}"] = group
    if numbers is not None and _recur(numbers := numbers.astype(float)):
        if "time" not in found and _end_in_a_time(stems, numbers):
            found["time"] = numbers
        elif groups and ("replicate" in found or not _is_counter(numbers)):
            found["number"] = numbers
    return pd.DataFrame(found, samples)


def _are_wells(names: pd.Series) -> bool:
    is_plate = names.str[:1].nunique() >= FEWEST_ROWS_OF_A_PLATE and len(names) >= FEWEST_WELLS
    return bool(is_plate and names.str.fullmatch(WELL).all())


def _meaning(part: pd.Series) -> str:
    """T1 and T2 may be tumours and D1 and D2 donors, but T0 and D0 are times."""
    name = next((n for n, form in MEANINGS.items() if part.str.fullmatch(form).all()), "group")
    is_unsure = part.str.fullmatch(r"(?i)[td]\d+").all() and not part.str.fullmatch(".0+").any()
    return "group" if is_unsure else name


def _end_in_a_time(stems: pd.Series, numbers: pd.Series) -> bool:
    last_words = stems.str.split(SEPARATOR, regex=True).str[-1]
    return _meaning(last_words + numbers.map("{:g}".format)) == "time"


def _is_grouping(part: pd.Series) -> bool:
    sizes = part.value_counts()
    return 1 < len(sizes) <= MOST_LEVELS_OF_A_GROUP and sizes.min() > 1 and (part != "").all()


def _same_groups(first: pd.Series, second: pd.Series) -> bool:
    return bool((pd.factorize(first)[0] == pd.factorize(second)[0]).all())


def _recur(numbers: pd.Series) -> bool:
    sizes = numbers.value_counts()
    return len(sizes) > 2 and sizes.min() > 1


def _is_counter(numbers: pd.Series) -> bool:
    """1, 2, 3 in every group, and not 0.05, 0.1, 0.2 or 0, 6, 24."""
    return bool((numbers.drop_duplicates().sort_values().diff().dropna() == 1).all())
