"""From the numbers to what may be said of them."""

from eigenreport import Finding
from eigenreport.model.findings import Strength
from eigenreport.numerics.trajectory.hints import FEWEST_TIMES, MIDDLE
from eigenreport.numerics.trajectory.tracing import LEAST_STABILITY, Trajectory

# Rank correlations with the known times.
CLOSE, PARTIAL = 0.85, 0.3
MUCH_BETTER, BETTER = 0.1, 0.01
FIRM = 0.9  # a stability
FOLLOWS_DEPTH = 0.7  # a rank correlation
FOLLOWS_BATCH = 0.5  # the share of the variance of the ranks


def firmness(stability: float) -> str:
    if stability >= FIRM:
        return "firm"
    return "uncertain" if stability >= LEAST_STABILITY else "unstable"


def has_path(found: Trajectory) -> bool:
    return found.verdict.shape not in ("groups", "none")


def shape_findings(found: Trajectory, is_directed: bool, was_asked: bool) -> list[Finding]:
    """The headline, and what qualifies it."""
    verdict = found.verdict
    level = firmness(found.refits.stability)
    numbers = {
        "n_samples": len(found.path.pseudotime),
        "stability": found.refits.stability,
        "firmness": level,
    }
    if verdict.shape == "groups":
        return [Finding("trajectory.groups", "absent", numbers | {"count": found.groups}, "scores")]
    if verdict.shape == "none":
        return [Finding("trajectory.none", "absent", numbers, "scores")]

    strength: Strength = "clear" if level == "firm" and found.is_evident else "suggestive"
    numbers |= {
        "shape": verdict.shape,
        "basis": "evident" if found.is_evident else "asked" if was_asked else "faint",
        "branches": len(getattr(found.path, "branches", ())),
    }
    findings = [
        Finding("trajectory.path", "absent" if level == "unstable" else strength, numbers, "curve")
    ]
    if verdict.clumps > 1 and verdict.shape != "tree" and not found.is_guided:
        findings.append(Finding("trajectory.clumps", "clear", {"count": verdict.clumps}, "curve"))
    if verdict.branched and verdict.shape != "tree":
        findings.append(Finding("trajectory.branched", "suggestive", figure="curve"))
    if verdict.shape != "tree" and MIDDLE[0] < (found.start_share or 0) < MIDDLE[1]:
        share = {"share": found.start_share, "refitted": found.plan.anchor is not None}
        findings.append(Finding("trajectory.start_in_middle", "clear", share, "curve"))
    if found.plan.origin is not None and not (was_asked and found.start_share is not None):
        findings.append(Finding("trajectory.trough", "suggestive", figure="curve"))
    elif not is_directed:
        findings.append(Finding("trajectory.undirected", "absent", {"shape": verdict.shape}))
    return findings


def nuisance_findings(depth: float | None, batches: dict[str, float]) -> list[Finding]:
    """`depth` is a rank correlation, and `batches` has what each column explains of the ranks."""
    findings = []
    if depth is not None and abs(depth) >= FOLLOWS_DEPTH:
        findings.append(Finding("trajectory.follows_depth", "suggestive", {"spearman": depth}))
    for column, share in batches.items():
        if share >= FOLLOWS_BATCH:
            numbers = {"column": column, "share": share}
            findings.append(Finding("trajectory.follows_batch", "suggestive", numbers))
    return findings


def agreement(spearman: float) -> str:
    """How pseudotime stands to the known times."""
    if spearman > CLOSE:
        return "close"
    if spearman >= PARTIAL:
        return "partial"
    return "reversed" if spearman <= -PARTIAL else "none"


def against_pc1(spearman: float, spearman_pc1: float) -> str:
    """Whether the path recovers more of the known order than the first component does."""
    gain = abs(spearman) - spearman_pc1
    if max(abs(spearman), spearman_pc1) < PARTIAL:
        return "neither"
    if gain > BETTER:
        return "much better" if gain > MUCH_BETTER else "better"
    return "equal" if gain > -BETTER else "worse"


def order_finding(
    column: str, spearman: float, spearman_pc1: float, is_guided: bool, n_known: int
) -> Finding:
    level = agreement(spearman)
    strengths: dict[str, Strength] = {"close": "clear", "none": "absent"}
    numbers = {"column": column, "agreement": level, "spearman": spearman, "pc1": spearman_pc1}
    numbers |= {"cross_validated": is_guided, "n_known": n_known, "few": n_known < FEWEST_TIMES}
    if numbers["few"]:
        return Finding("trajectory.order", "suggestive", numbers, "order")
    return Finding("trajectory.order", strengths.get(level, "suggestive"), numbers, "order")
