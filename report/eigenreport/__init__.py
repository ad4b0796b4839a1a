"""Literate reports on principal components and principal curves.

`pca` and `principal_curve` stand on their own. `Context`, `Result` and `ReportError` are what a
chapter's analysis is written with.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = ["PCA", "Context", "PrincipalCurve", "ReportError", "Result", "pca", "principal_curve"]

if TYPE_CHECKING:
    from .chapter import Context, Result
    from .errors import ReportError
    from .numerics.curve import PrincipalCurve, principal_curve
    from .numerics.pca import PCA, pca
else:
    # Imported on first use, so that the command line starts without NumPy.
    _HOMES = {
        "Context": ".chapter",
        "Result": ".chapter",
        "ReportError": ".errors",
        "PrincipalCurve": ".numerics.curve",
        "principal_curve": ".numerics.curve",
        "PCA": ".numerics.pca",
        "pca": ".numerics.pca",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
