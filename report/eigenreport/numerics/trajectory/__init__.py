"""Reading a principal curve as a trajectory: whether to, which way, and what changes along it."""

from .ranks import orient, rank_intervals
from .trends import Trends, feature_trends
from .verdict import Verdict, judge

__all__ = ["Trends", "Verdict", "feature_trends", "judge", "orient", "rank_intervals"]
