"""Whether a stored matrix is loaded or streamed. Dask is imported only for the latter."""

from importlib.util import find_spec

from ...model.errors import ReportError
from ...model.notes import Note, detail, guess
from ...numerics.matrices import Matrix
from ...numerics.streamed import Runner
from ...options.reading import ReadingOptions
from ..limits import LIMITS, TooLarge
from ..omics.stored_matrix import StoredMatrix
from ..source import Source
from .blocks import stream

MOST_LOADED = 50_000_000  # stored values, which take about 1.5 GB on their way to a report
ADVICE = "the extra 'dask'. Install it with: pip install 'dask[distributed]' tqdm"


def loaded_or_streamed(source: Source, matrix: StoredMatrix, notes: list[Note]) -> Matrix:
    address = source.options.scheduler if isinstance(source.options, ReadingOptions) else None
    is_wanted = address or matrix.size > min(MOST_LOADED, LIMITS["values"])
    if is_wanted and matrix.store.path and 0 not in matrix.shape:
        if runner := _runner(matrix, address):
            notes.append(detail("preparation.streamed", on_a_cluster=bool(address)))
            return stream(matrix, runner)
        notes.append(guess("preparation.loaded_whole"))
    if matrix.size > LIMITS["values"]:
        raise TooLarge(
            f"{source.name} is too large to load: it holds more than {LIMITS['values']:,} values. "
            f"Streaming it needs {ADVICE}"
        )
    return matrix.read(slice(0, matrix.length))


def _runner(matrix: StoredMatrix, address: str | None) -> Runner | None:
    store = matrix.store
    assert store.path
    if address:
        if not all(map(find_spec, ("dask", "distributed", "tqdm"))):
            raise ReportError(f"Working on a cluster needs {ADVICE}")
        from .cluster import Cluster

        return Cluster(address, store.path, store.library)
    if not all(map(find_spec, ("dask", "tqdm"))):
        return None
    from .local import Local

    return Local(store.name)
