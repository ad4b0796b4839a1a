"""What the numbers of a line projection amount to."""

from collections.abc import Mapping
from typing import Any

from eigenreport import Finding, Result

SAME_LINE_DEGREES = 2
NARROW_STRIP = 0.9  # the share of the variance that lies along it


def conclude(values: Mapping[str, Any]) -> Result:
    r, n, kept = values["correlation"], values["n_samples"], values["explained_variance_ratio"][0]
    related = is_related(r, n)
    relation = {"x": values["x"], "y": values["y"], "n": n, "correlation": r}
    relation["direction"] = "rises" if r > 0 else "falls"
    reading = read_share(kept, r) if related else "unrelated"
    is_enough = reading in ("nearly all", "most")
    findings = [
        Finding("line.relation", "clear" if related else "absent", relation, "regression"),
        Finding(
            "line.one_coordinate",
            "clear" if is_enough else "absent",
            {"share": kept, "reading": reading},
            "projection",
        ),
    ]
    apart = angle_between(values["axis_angle"], values["regression_angle"])
    verdicts = {
        "kept": kept,
        "apart": apart,
        "lines_agree": apart < SAME_LINE_DEGREES,
        "is_narrow_strip": kept > NARROW_STRIP,
        # Enough decimals for the two lines' shares to read differently.
        "share_digits": 3 if kept - values["regression_keeps"] < 0.001 else 1,
    }
    return Result(verdicts, findings=findings)


def is_related(r: float, n: int) -> bool:
    """A correlation within about two standard errors of zero is no evidence of one."""
    return abs(r) > 2 / (n + 2) ** 0.5


def read_share(kept: float, r: float) -> str:
    """Columns of equal spread would keep (1 + |r|) / 2. Much more is the work of the spreads."""
    if kept > (1 + abs(r)) / 2 + 0.1:
        return "unlike spreads"
    if kept > 0.95:
        return "nearly all"
    return "most" if kept > 0.8 else "part"


def angle_between(first: float, second: float) -> float:
    """In degrees, for lines, which have no direction."""
    turn = abs(first - second)
    return min(turn, 180 - turn)
