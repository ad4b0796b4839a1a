"""An HDF5 file or a Zarr folder that holds an AnnData, and how much of it is believed."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

from ...storage.folders import descendants
from ..files import reading
from ..limits import LIMITS, TooLarge

# Past its usual limit, an amount must be in proportion to the bytes on disk. Both formats can
# declare any size at no cost, for a chunk that was never written reads as zeros.
MOST_PER_BYTE = {"rows": 0.01, "values": 1, "matrix values": 200}


@dataclass(frozen=True)
class Store:
    """It holds nothing open, and so can be sent to a cluster's workers.

    Attributes:
        kind: what the file is called in a message.
        library: the package that reads it.
        opener: gives the top group.
        path: absolute; None inside a zip archive.
    """

    name: str
    kind: str
    library: str
    opener: Callable[[], AbstractContextManager[Any]]
    path: Path | None

    @contextmanager
    def open(self) -> Iterator[Any]:
        try:
            with self.opener() as top:
                yield top
        except Exception:
            with reading(self.name, self.kind):  # only now: it sets warnings, for all threads
                raise

    def check_size(self, amount: int, unit: str) -> None:
        """Refuse more of a unit of `MOST_PER_BYTE` than the file can truly hold."""
        noun = unit.removeprefix("matrix ")
        if amount > LIMITS[noun] and amount > MOST_PER_BYTE[unit] * (size := self._bytes()):
            within = f" in only {size:,} bytes" if self.path else ", inside a zip archive"
            advice = "If it is not damaged, save a smaller part." if self.path else "Unpack it."
            raise TooLarge(
                f"{self.name} is too large: it declares more than {LIMITS[noun]:,} {noun}"
                f"{within}. {advice}"
            )

    def _bytes(self) -> int:
        if self.path is None:
            return 0
        files = map(Path, descendants(self.path)) if self.path.is_dir() else [self.path]
        return sum(file.stat().st_size for file in files if file.is_file())


def declared(node: Any) -> int:
    """How many values an array or a group would take to load. Long text counts as several."""
    if not hasattr(node, "shape"):
        return sum(declared(node[name]) for name in node)
    return max(prod(node.shape or ()), prod(node.chunks or ())) * max(1, node.dtype.itemsize // 16)
