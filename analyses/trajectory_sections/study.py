"""From the file and the options to a path through the samples: what every section starts from."""

from dataclasses import dataclass, replace

import numpy as np

from eigenreport import Context, ReportError
from eigenreport.decomposition import Decomposition, decompose
from eigenreport.model.errors import suggestion
from eigenreport.model.flags import flag
from eigenreport.model.notes import detail, guess
from eigenreport.numerics.matrices import Array, Matrix
from eigenreport.numerics.passes import in_memory
from eigenreport.numerics.trajectory.cloud import (
    FEWEST_FOR_A_PROFILE,
    GUIDING_COMPONENTS,
    USUAL_COMPONENTS,
    Cloud,
    Rows,
    Table,
)
from eigenreport.numerics.trajectory.hints import Hints
from eigenreport.numerics.trajectory.ranks import spearman
from eigenreport.numerics.trajectory.sampling import drawn_rows, with_the_rest
from eigenreport.numerics.trajectory.tracing import Trajectory, trace
from eigenreport.options.trajectory import Options
from eigenreport.preparation import Prepared
from eigenreport.preparation.times import Times, as_times, evident_times

from .conclusions import agreement
from .selection import unscaled_if_that_shows_a_curve

MOST_IN_A_PANEL = 1000


@dataclass(frozen=True)
class Study:
    """A path through the samples, and all that led to it.

    Attributes:
        rows: the samples that the path was fitted to, which are all but of a very long table.
        values, cloud: those rows of the prepared table, and of the coordinates.
        found: the path, with a place on it for every sample.
        is_directed: whether anything told which end of the path is the start.
    """

    options: Options
    parts: Decomposition
    rows: Rows
    values: Matrix
    cloud: Cloud
    times: Times | None
    found: Trajectory
    is_directed: bool


def study_of(context: Context, options: Options) -> Study:
    check(options)
    parts, unselected = prepared(context, options)
    times = known_times(parts, options)
    hints = Hints(
        shape=options.shape,
        df=options.df,
        is_classical=options.initial == "pca",
        time=times.values.to_numpy() if times else None,
        time_guides=options.time is not None,
        start=row_of_start(parts, options),
        depth=totals_of_a_panel(parts),
    )
    has_signal = parts.signal.count > 0 and len(parts.data.features) >= FEWEST_FOR_A_PROFILE
    rows = drawn_rows(len(parts.data.samples), hints)
    is_whole = len(rows) == len(parts.data.samples)
    values = in_memory(unselected.values if is_whole else unselected.values[rows])
    table, scores = (
        embedded(parts, rows, options) if options.embedding else leading(parts, values, options)
    )
    if len(unselected.features) > len(parts.data.features):
        values = values[:, unselected.features.get_indexer(parts.data.features)]
    cloud = table.cloud(scores[rows], values)
    found = with_the_rest(trace(table, cloud, hints.of(rows), has_signal), rows, scores)
    if len(rows) < len(scores):
        context.note(detail("trajectory.drawn", drawn=len(rows), total=len(scores)))
    if options.shape == "tree" and found.verdict.shape != "tree":
        raise ReportError(
            f"{options.data.name}: the samples do not fork, so no tree can be fitted.\n"
            f"Drop {flag('shape', 'tree')}, or name a sample where they part with {flag('start')}."
        )

    follows_time = hints.time is not None and (
        found.verdict.shape == "cycle" or agreement(spearman(found.blind, hints.time)) != "none"
    )
    if times and follows_time and options.time is None and options.start is None:
        could_guide = found.plan.can_be_guided
        context.note(guess("trajectory.time_column", column=times.column, could_guide=could_guide))
    if not options.embedding:
        parts = replace(parts, kept=cloud.kept)
    is_directed = follows_time or options.start is not None
    return Study(options, parts, rows, values, cloud, times, found, is_directed)


def check(options: Options) -> None:
    if options.df is not None and options.df < 2:
        raise ReportError(f"{flag('df')} must be at least 2, which is a straight line.")


def prepared(context: Context, options: Options) -> tuple[Decomposition, Prepared]:
    """The decomposition, and the table with all its features, for each refit to choose from."""
    unselected = []

    def refine(data: Prepared) -> Prepared:
        unselected.append(data)
        if options.scale is None:
            data = unscaled_if_that_shows_a_curve(data)
        return data.most_variable(options.variable)

    parts = decompose(context, options, [options.time] if options.time else [], refine)
    return parts, unselected[0]


def known_times(parts: Decomposition, options: Options) -> Times | None:
    if options.time is None:
        return evident_times(parts.data.metadata)
    return as_times(parts.data.metadata, options.time, options.data.name)


def leading(parts: Decomposition, unselected: Matrix, options: Options) -> tuple[Table, Array]:
    """The table for the refits, and every sample on the leading components."""
    data, available = parts.data, parts.fit.n_components
    kept = options.components or min(USUAL_COMPONENTS, available)
    computed = options.components or (min(GUIDING_COMPONENTS, available) if options.time else kept)
    most = len(data.features) if unselected.shape[1] > len(data.features) else None
    table = Table(unselected, kept, computed, data.scaled, most_features=most)
    return table, parts.fit.scores[:, :computed]


def embedded(parts: Decomposition, rows: Rows, options: Options) -> tuple[Table, Array]:
    """The same for the file's own coordinates."""
    in_use = parts.read.samples.get_indexer(parts.data.samples)
    points = parts.read.embedding(options.embedding or "")[in_use, : options.components]
    if points.shape[1] < 2 or not np.isfinite(points).all() or not np.ptp(points, axis=0).any():
        raise ReportError(
            f"{options.data.name}: '{options.embedding}' cannot carry a curve, which needs two or "
            "more coordinates that vary and have no gaps."
        )
    table = Table(points[rows], points.shape[1], points.shape[1], is_embedding=True)
    return table, points


def totals_of_a_panel(parts: Decomposition) -> Array | None:
    """Over a few chosen genes a total tells what is switched on. Over all, it is only depth."""
    depth, is_panel = parts.data.depth, len(parts.read.features) <= MOST_IN_A_PANEL
    return depth.to_numpy(float) if depth is not None and is_panel else None


def row_of_start(parts: Decomposition, options: Options) -> int | None:
    samples = parts.data.samples
    if options.start is not None and options.start not in samples:
        hint = suggestion(options.start, samples)
        raise ReportError(f"{options.data.name}: no sample '{options.start}' is in use. {hint}")
    return None if options.start is None else int(samples.get_loc(options.start))
