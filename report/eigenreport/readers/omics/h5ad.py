"""An AnnData on disk. Only one matrix is read: the other layers and the graphs can be larger."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ...model.dataset import Dataset
from ...model.errors import ReportError
from ...model.inputs import InMemory
from ...model.notes import Note
from ...numerics.matrices import Array
from ..files import HDF5, reading
from ..limits import check_size
from ..source import Format, Source
from ..streaming.choice import loaded_or_streamed
from .annotated import assemble, is_embedding, pick
from .annotated import read as read_loaded
from .elements import read_element
from .store import Store, declared
from .stored_matrix import StoredMatrix

KIND = "an AnnData file"


@contextmanager
def open_hdf5(source: Source, kind: str) -> Iterator[Any]:
    h5py = source.library("h5py", "h5ad")
    with (
        reading(source.name, kind),
        source.path.open("rb") as stream,
        h5py.File(source.path if isinstance(source.path, Path) else stream, "r") as file,
    ):
        yield file


def read(source: Source, notes: list[Note]) -> Dataset:
    h5py = source.library("h5py", "h5ad")
    path = source.path.absolute() if isinstance(source.path, Path) else None
    opener = partial(h5py.File, path, "r") if path else partial(open_hdf5, source, KIND)
    return read_store(source, Store(source.name, KIND, "h5py", opener, path), notes)


def read_store(source: Source, store: Store, notes: list[Note]) -> Dataset:
    with reading(store.name, store.kind), store.open() as top:
        if "obs" not in top or "var" not in top:
            raise ReportError(
                f"{store.name} lacks obs or var. Save it from AnnData or Cell Ranger."
            )
        if "encoding-type" not in top["obs"].attrs:
            return _read_old(source, top, notes)
        layers, obsm, uns = (_members(source, top, name) for name in ("layers", "obsm", "uns"))
        places = {"X": "X", **layers}
        places.setdefault("raw", "raw/X")
        place = places[pick(source, [name for name in places if places[name] in top], notes)]
        matrix = StoredMatrix.at(store, top, place)
        tables = [top["obs"], top["raw/var" if place == "raw/X" else "var"]]
        store.check_size(sum(map(declared, tables)), "values")
        obs, var = (read_element(source, table) for table in tables)
        title = read_element(source, top[uns["title"]]) if "title" in uns else None
        usable = {name: at for name, at in obsm.items() if is_embedding(top[at], len(obs))}
    data = assemble(store.name, loaded_or_streamed(source, matrix, notes), obs, var, title)
    return replace(data, embeddings=_Embeddings(store, usable))


@dataclass(frozen=True, eq=False)
class _Embeddings(Mapping[str, Array]):
    """Each is read when it is asked for: a million cells on 50 components take 400 MB."""

    store: Store
    places: dict[str, str]

    def __getitem__(self, name: str) -> Array:
        place = self.places[name]
        with self.store.open() as top:
            self.store.check_size(declared(top[place]), "values")
            return top[place][...].astype(float)

    def __contains__(self, name: object) -> bool:
        return name in self.places

    def __iter__(self) -> Iterator[str]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)


def _members(source: Source, top: Any, mapping: str) -> dict[str, str]:
    """Where each member lies, by its name. AnnData 0.14 can number them and list the names."""
    if mapping not in top:
        return {}
    group = top[mapping]
    if group.attrs.get("encoding-version") != "0.2.0":
        return {name: f"{mapping}/{name}" for name in group}
    names = read_element(source, group["keys"]) if "keys" in group else group.attrs["dict:keys"]
    return {str(name): f"{mapping}/item_{at}" for at, name in enumerate(names)}


def _read_old(source: Source, top: Any, notes: list[Note]) -> Dataset:
    """Before version 0.7, the parts of a file could not be read one by one."""
    check_size(source.name, values=declared(top) // 2)
    anndata = source.library("anndata", "h5ad")
    cells = anndata.read_zarr(top) if source.is_folder else anndata.read_h5ad(source.path)
    return read_loaded(Source(InMemory(source.name, cells), source.options), notes)


FORMAT = Format(KIND, lambda source: source.start.startswith(HDF5), read)
