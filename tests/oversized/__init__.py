"""An input past each limit, made cheaply: by repeating a compressed block, or by a header alone.

Each maker writes into the current folder, and returns the command that must refuse what it wrote.
"""

from . import text, programs, images, sources  # noqa: F401, I001 (each adds its cases, in this order)
from .making import CASES as CASES
