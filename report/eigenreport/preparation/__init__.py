"""From a Dataset to a matrix that is ready for PCA, and a description of the study's design."""

from .design import Design, Evidence, describe_design
from .fills import compare_fills
from .prepared import Prepared, prepare

__all__ = ["Design", "Evidence", "Prepared", "compare_fills", "describe_design", "prepare"]
