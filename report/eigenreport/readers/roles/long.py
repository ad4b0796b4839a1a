"""Noticing a long table: ids that repeat, beside a column that says what each row measures."""

import numpy as np
import pandas as pd

from ...model.errors import ReportError, listing
from ...model.flags import flag
from ...model.vocabulary import design_role, features_under, names_an_id, quantity_rank, words
from ...options import TableOptions
from ..grids.grid import Grid
from .columns import is_spoilt
from .crossing import crossing_columns, repeats
from .feature_names import features_among
from .headings import names_a_place
from .ids import column_called, counts_up, is_whole, own_columns, variety
from .parts import Long
from .pivot import codes, describes, follows

MOST_COLUMNS = 80
MOST_REPLICATES = 4
MOST_ROWS = 20_000  # that are looked at to compare sizes
_MELTED = ("name", "key", "measure", "measurement", "test", "metric", "channel", "detector")


def find_long(grid: Grid, options: TableOptions) -> Long | None:
    search = _Search(grid, options)
    if not search.is_stated and (options.samples or not _may_be_long(grid)):
        return None
    long = next(filter(None, map(search.around, search.feature_columns())), None)
    if search.is_stated and long is None:
        raise ReportError(
            f"{grid.file} does not read as a long table. Name its three columns with {_flags()}."
        )
    return long


def _may_be_long(grid: Grid) -> bool:
    """Not if each row has a feature of its own."""
    if len(grid.header) > MOST_COLUMNS or len(grid) < 6:
        return False
    distinct = (at for at in grid.words if variety(grid, at) > 0.9)
    return not any(features_among(list(grid.text(at)[:1000])) for at in distinct)


class _Search:
    def __init__(self, grid: Grid, options: TableOptions) -> None:
        self.grid, self.options = grid, options
        self.columns = [at for at in own_columns(grid) if grid.name(at) not in options.exclude]
        self.is_stated = any((options.sample_column, options.feature_column, options.value_column))

    def feature_columns(self) -> list[int]:
        """The columns that could list the features: the likeliest and the finest first."""
        grid = self.grid
        if self.options.feature_column:
            return [column_called(grid, self.options.feature_column)]

        def has_names(column: int) -> bool:
            listed = features_under(grid.header[column])
            return grid.is_text(column) or (listed in ("gene", "taxon") and is_whole(grid, column))

        def doubt(column: int) -> tuple[bool, bool, int]:
            is_id = names_an_id(grid.header[column])
            return not self._lists_features(column), is_id, -grid.count_distinct(column)

        found = (at for at in self.columns if has_names(at) and repeats(grid, at, 0.8))
        return sorted(found, key=doubt)[:4]

    def around(self, features: int) -> Long | None:
        """The long table with this column of features, if there clearly is one."""
        grid, is_named = self.grid, self.is_stated or self._lists_features(features)
        samples = tuple(column_called(grid, name) for name in self.options.sample_column)
        samples = samples or crossing_columns(grid, self.columns, features, 5 if is_named else 1)
        values = self._value_columns(features, samples) if samples else []
        if not values:
            return None
        ranks = {at: rank for at in values if (rank := quantity_rank(grid.name(at))) is not None}
        replicates = len(grid) / (codes(grid, [*samples, features]).max() + 1)
        if replicates > 1 and not ranks and not self.is_stated:
            return None
        if ranks and is_named:
            values = sorted(ranks, key=ranks.__getitem__)
        long = Long(samples, features, {grid.name(at): at for at in values})
        has_ids = names_an_id(grid.name(samples[0])) and grid.count_distinct(features) > 2
        is_bare = self._is_bare(long) and (replicates == 1 or len(self.columns) == 3)
        is_clear = bool(is_named and ranks) or (
            len(values) == 1 and (is_named or (has_ids and bool(ranks or is_bare)))
        )
        if is_clear and self.is_stated:
            return long
        if is_clear and replicates <= MOST_REPLICATES and not self._may_be_swapped(long):
            return long
        is_likely = is_named and (ranks or features_under(grid.header[features]))
        if self.is_stated or is_likely or (is_bare and grid.is_text(samples[0])):
            raise _unclear(grid, long)
        return None

    def _is_bare(self, long: Long) -> bool:
        """Whether, read row by row, the table would have one measurement only."""
        numbers = {*self.columns} - {*self.grid.words, *long.samples}
        is_design = design_role(self.grid.header[long.ids]) and len(self.columns) > 3
        is_alone = len(numbers | {*long.layers.values()}) == 1
        return is_alone and self.grid.count_distinct(long.ids) > 2 and not is_design

    def _may_be_swapped(self, long: Long) -> bool:
        """A heading may mislead. Features differ in size, and it is samples that have a design."""
        grid, (samples, *more) = self.grid, long.samples
        name = grid.header[samples]
        if more or design_role(name) or names_a_place(name) or self._has_known_names(long.ids):
            return False
        values = next(iter(long.layers.values()))
        if _differ_by(grid, values, long.ids):
            return False
        others = {*self.columns} - {samples, long.ids}
        of_samples, of_features = (
            any(describes(grid, at, grid.codes(key)) for at in others)
            for key in (samples, long.ids)
        )
        return _differ_by(grid, values, samples) or (of_features and not of_samples)

    def _value_columns(self, features: int, samples: tuple[int, ...]) -> list[int]:
        """The numbers that describe neither the sample nor the feature alone."""
        grid, of_rows = self.grid, codes(self.grid, samples)
        if self.options.value_column:
            return [column_called(grid, self.options.value_column)]
        return [
            at
            for at in self.columns
            if at not in (features, *samples) and (at not in grid.words or is_spoilt(grid, at))
            if not follows(grid.codes(at), of_rows) and not counts_up(grid, at)
            if not follows(grid.codes(at), grid.codes(features))
        ]

    def _lists_features(self, column: int) -> bool:
        name = self.grid.header[column]
        heading = features_under(name) or features_under(name, surely=False)
        if heading == "taxon" and not any(map(quantity_rank, self.grid.header)):
            return False  # a species is more often a kind of sample
        return bool(heading) or words(name) in _MELTED or self._has_known_names(column)

    def _has_known_names(self, column: int) -> bool:
        return bool(features_among(self.grid.distinct(column)))


def _differ_by(grid: Grid, values: int, key: int) -> bool:
    """Whether the key accounts for most of the variance in the ranks of the values."""
    ranks = pd.Series(grid.numbers[:MOST_ROWS, values]).rank()
    within = ranks - ranks.groupby(grid.codes(key)[:MOST_ROWS]).transform("mean")
    return bool(np.nansum(within**2) < 0.4 * np.nansum((ranks - ranks.mean()) ** 2))


def _unclear(grid: Grid, long: Long) -> ReportError:
    return ReportError(
        f"{grid.file} may be a long table, with the {listing(long.layers)} of each "
        f"'{grid.name(long.samples[0])}' and '{grid.name(long.ids)}'. If so, name its columns "
        f"with {_flags()}; if each row is a sample, give {flag('samples', 'rows')}."
    )


def _flags() -> str:
    return listing(map(flag, ("sample_column", "feature_column", "value_column")))
