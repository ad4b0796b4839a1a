"""Principal curves: smooth curves through the middle of a cloud of points.

Read `hastie_stuetzle` first: it is the method, and `polyline` and `smoothing` are its two halves.
`selection` chooses where it starts and how much it may bend, by the measure in `likelihood`.
"""

from .fitted import PrincipalCurve, Projection
from .fitting import principal_curve
from .hastie_stuetzle import Iteration
from .smoothing import Lowess, Smoother

__all__ = ["Iteration", "Lowess", "PrincipalCurve", "Projection", "Smoother", "principal_curve"]
