"""Literate reports on principal components and principal curves.

`report` explains a table. `pca` and `principal_curve` stand on their own. `Context`, `Result`,
`Finding` and `ReportError` are what a chapter's analysis is written with.
"""

import lazy_loader

__version__ = "0.2.0"

# Each name in __init__.pyi is imported on first use, so the command line starts without NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
