"""Cell Ranger's counts: a folder of matrix.mtx, features and barcodes, or one .h5 file."""

import csv
import re
from dataclasses import replace
from itertools import chain
from types import SimpleNamespace
from typing import Any, cast

import numpy as np
import pandas as pd

from ...model.dataset import Dataset, Kind
from ...model.errors import ReportError, listing
from ...model.notes import Note
from ..files import HDF5, Place, entries, reading, unpacked
from ..grids.grid import Text
from ..limits import check_size
from ..matrices import bare_matrix, labelled, with_features
from ..messages import choose_layer
from ..roles.feature_labels import labels_from
from ..source import Format, Source
from ..text.lines import read_lines
from .h5ad import open_hdf5

_Counts = tuple[Any, list[str], list[Text]]  # a matrix, its cells, and columns about its genes

_MATRIX = re.compile(r"(.*?)(?:matrix)?\.mtx(?:\.gz)?")


def matches(source: Source) -> bool:
    if source.is_folder:
        return bool(_matrices(source.path))
    if source.start.startswith(HDF5):
        with open_hdf5(source, "an HDF5 file") as file:
            return _genomes(file) != []
    return source.start.startswith(b"%%MatrixMarket")


def read(source: Source, notes: list[Note]) -> Dataset:
    if source.start.startswith(HDF5):
        return _read_hdf5(source, notes)
    path, *others = _matrices(source.path) if source.is_folder else [source.path]
    if others:
        names = listing(it.name for it in (path, *others))
        raise ReportError(f"{source.name} holds several matrices: {names}. Name one of them.")
    matrix = _read_market(source, path)
    genes, cells = _beside(path, "features|genes", notes), _beside(path, "barcodes|cells", notes)
    if not genes and not cells:
        return bare_matrix(path.name, matrix)
    if not genes or not cells:
        lacking = "barcodes.tsv" if genes else "features.tsv"
        raise ReportError(f"{path.name} lacks its {lacking}. Put that in the same folder.")
    is_turned = matrix.shape != (len(genes), len(cells))  # other programs put the cells in rows
    columns = [np.array(column, dtype=object) for column in zip(*genes, strict=False)]
    return _assemble(
        source, matrix if is_turned else matrix.T, [row[0] for row in cells], columns, notes
    )


def _matrices(folder: Place) -> list[Place]:
    """Cell Ranger 2 has a subfolder for the genome, and `outs` one for the filtered counts."""
    found = entries(folder)
    if own := [entry for entry in found if _MATRIX.fullmatch(entry.name)]:
        return own
    inner = [
        it for it in found if it.is_dir() and (len(found) == 1 or it.name.startswith("filtered"))
    ]
    return [entry for it in inner for entry in entries(it) if _MATRIX.fullmatch(entry.name)]


def _read_market(source: Source, path: Place) -> Any:
    from scipy.io import mmread

    with reading(path.name, "a Matrix Market file"), unpacked(path) as file:
        lines = iter(lambda: file.readline(1_000_000), b"")
        sizes = next(line for line in lines if line.strip() and not line.startswith(b"%"))
        rows, columns, *stored = map(int, sizes.split())
        check_size(path.name, rows=max(rows, columns), columns=min(rows, columns))
        check_size(path.name, values=stored[0] if stored else rows * columns)
        file.seek(0)
        # Given a file that it can seek in, SciPy aborts the process at a faulty first line.
        return mmread(SimpleNamespace(read=file.read))


def _beside(matrix: Place, names: str, notes: list[Note]) -> list[list[str]]:
    """GEO puts a sample's name before each of the three files' own."""
    prefix = match[1] if (match := _MATRIX.fullmatch(matrix.name)) else ""
    wanted = re.compile(rf"{re.escape(prefix)}[._]?(?:{names})\.(?:tsv|txt)(?:\.gz)?")
    path = next(
        (it for it in entries(cast(Place, matrix.parent)) if wanted.fullmatch(it.name)), None
    )
    lines = read_lines(path, None, notes) if path else []
    return list(csv.reader(filter(None, lines), delimiter="\t"))


def _genomes(file: Any) -> list[str]:
    return [
        name
        for name, group in file.items()
        if hasattr(group, "keys") and "barcodes" in group and "indptr" in group
    ]


def _read_hdf5(source: Source, notes: list[Note]) -> Dataset:
    with open_hdf5(source, "Cell Ranger's counts") as file:
        groups = [file[name] for name in _genomes(file)]
        check_size(source.name, values=sum(group["data"].size for group in groups))
        genomes = [_read_genome(source.name, group) for group in groups]
        return _assemble(source, *(_side_by_side(genomes) if genomes[1:] else genomes[0]), notes)


def _read_genome(file: str, group: Any) -> _Counts:
    from scipy.sparse import csr_array

    genes, cells = map(int, group["shape"])
    parts = [group[name] for name in ("data", "indices", "indptr")]
    check_size(file, rows=cells, columns=genes, values=max(part.size for part in parts))
    names = (
        ("features/id", "features/name", "features/feature_type")
        if "features" in group
        else ("genes", "gene_names")
    )
    check_size(file, rows=max(group[name].size for name in ("barcodes", *names)))
    matrix = csr_array(tuple(part[()] for part in parts), shape=(cells, genes))
    barcodes, *columns = (group[name].asstr("utf-8")[()] for name in ("barcodes", *names))
    return matrix, list(barcodes), columns


def _side_by_side(genomes: list[_Counts]) -> _Counts:
    """Cell Ranger 2 has a matrix for each genome, and lists in it only the cells that it found."""
    from scipy.sparse import csr_array, hstack

    matrices, barcodes, genes = zip(*genomes, strict=True)
    cells = pd.Index(list(dict.fromkeys(chain(*barcodes))), dtype=object)
    blocks = []
    for matrix, own in zip(matrices, barcodes, strict=True):
        matrix.check_format()  # SciPy's compiled loops trust the indices
        stored = matrix.tocoo()
        places = cells.get_indexer(pd.Index(own, dtype=object))[stored.row], stored.col
        blocks.append(csr_array((stored.data, places), shape=(len(cells), matrix.shape[1])))
    return hstack(blocks), list(cells), [np.concatenate(it) for it in zip(*genes, strict=True)]


def _assemble(
    source: Source, matrix: Any, cells: list[str], genes: list[Text], notes: list[Note]
) -> Dataset:
    """`genes` are the ids, and perhaps the symbols and the assays. Only one assay is read."""
    data = labelled(source.name, matrix, cells, genes[0])
    labels = labels_from(genes[0], {"symbol": genes[1]}) if genes[1:] else {}
    if genes[2:]:
        assays = sorted(dict.fromkeys(genes[2]), key=lambda assay: assay != "Gene Expression")
        assay = choose_layer(source.name, assays, source.options.layer, notes)
        data = with_features(data, genes[2] == assay)
    kind: Kind = "counts" if matrix.dtype.kind in "iu" else "expression"
    return replace(data, kind=kind, feature_word="gene", feature_labels=labels)


FORMAT = Format("10x Genomics counts", matches, read)
