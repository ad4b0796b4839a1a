"""Files as users bring them, turned into labelled matrices and image stacks.

Every guess is recorded in the result's `notes`, and every failure is a `ReportError`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["read_columns", "read_images", "read_table"]

if TYPE_CHECKING:
    from .images import read_images
    from .measurements import read_columns, read_table
else:
    # Imported on first use, so that tables do not pay for Pillow nor images for pandas.
    _HOMES = {
        "read_columns": ".measurements",
        "read_images": ".images",
        "read_table": ".measurements",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)
