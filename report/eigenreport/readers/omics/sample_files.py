"""A folder with a file for each sample, as HTSeq, STAR, salmon, kallisto and RSEM leave."""

import re
from collections import Counter
from dataclasses import replace
from functools import reduce

import pandas as pd

from ...model.dataset import Dataset
from ...model.errors import ReportError
from ...model.notes import Note, detail
from ...storage.locations import legible
from ..files import Place, entries
from ..limits import TooLarge, check_size
from ..messages import choose_layer, left_out
from ..roles.headings import names_a_total
from ..samples.names import distinguishing
from ..source import Format, Source
from .sample_table import READS, STRANDS, read_sample
from .tallies import are_tallies

# Where a program leaves several tables, the best comes first.
_OWN_NAMES = (
    "quant.genes.sf",
    "quant.sf",
    "abundance.tsv",
    "ReadsPerGene.out.tab",
    "genes.results",
)
_TABLE = re.compile(
    r".*(?:\.(?:txt|tsv|csv|tab|out|results)|counts?|htseq)(?:\.gz)?", re.IGNORECASE
)
_ONE_SIDED = 0.8  # of the reads, above which a library is stranded


def read(source: Source, notes: list[Note]) -> Dataset:
    files = _files(source.path)
    samples = _of_one_kind(source.name, *_read_all(source, files))
    features = reduce(_union, (table.index for table in samples.values()))
    check_size(source.name, values=len(features) * len(samples))
    notes += left_out("file", "not_samples", [name for name in files if name not in samples])
    notes.append(detail("reading.merged", file=source.name, count=len(samples)))
    layer = choose_layer(source.name, _layers(list(samples.values())), source.options.layer, notes)
    merged = pd.concat([table[layer] for table in samples.values()], axis="columns")
    tallies = are_tallies(merged.index.to_numpy(object))
    notes += left_out("row", "unassigned", list(merged.index[tallies]), sure=True)
    merged = merged[~tallies]
    if names_a_total(merged.index[-1]):
        notes += left_out("row", "summary", [merged.index[-1]])
        merged = merged[:-1]
    names = pd.Index(distinguishing(list(map(legible, samples))), dtype=object)
    data = Dataset(
        merged.to_numpy(float).T, names, merged.index, pd.DataFrame(index=range(len(names)))
    )
    are_reads = layer in (*READS, *STRANDS) or tallies.any()
    return replace(data, kind="counts", feature_word="gene") if are_reads else data


def _union(first: pd.Index, second: pd.Index) -> pd.Index:
    return first if first.equals(second) else first.union(second, sort=False)


def _read_all(
    source: Source, files: dict[str, Place]
) -> tuple[dict[str, pd.DataFrame], dict[str, ReportError]]:
    """The tables, and the faults of the other files."""
    tables: dict[str, pd.DataFrame] = {}
    faults: dict[str, ReportError] = {}
    last, values = None, 0
    for name, path in files.items():
        try:
            tables[name], last = read_sample(Source(path, source.options), last)
        except TooLarge:
            raise
        except ReportError as error:
            faults[name] = error
            continue
        values += tables[name].size
        check_size(source.name, values=values)
        if len(tables) == 3:  # the rest are taken to be no shorter
            check_size(source.name, values=min(map(len, tables.values())) * len(files))
    return tables, faults


def _files(folder: Place) -> dict[str, Place]:
    """By their relative names; each sample may have a subfolder."""
    found: dict[str, Place] = {}
    for entry in entries(folder):
        inner = (
            {f"{entry.name}/{it.name}": it for it in entries(entry)}
            if entry.is_dir()
            else {entry.name: entry}
        )
        found |= {name: it for name, it in inner.items() if it.is_file()}
    check_size(folder.name, files=len(found))
    for ending in _OWN_NAMES:
        if own := {
            name: it for name, it in found.items() if name.removesuffix(".gz").endswith(ending)
        }:
            return own
    return {name: it for name, it in found.items() if _TABLE.fullmatch(name)}


def _of_one_kind(
    folder: str, tables: dict[str, pd.DataFrame], faults: dict[str, ReportError]
) -> dict[str, pd.DataFrame]:
    """The files that list the same features. A faulty one that is named like them is no stray."""
    forms = Counter(tuple(table.columns) for table in tables.values())
    alike = {
        name: it for name, it in tables.items() if forms[tuple(it.columns)] == max(forms.values())
    }
    longest = max(alike.values(), key=len, default=None)
    samples = {
        name: table
        for name, table in alike.items()
        if longest is not None
        and table.columns.equals(longest.columns)
        and (table.index.equals(longest.index) or table.index.isin(longest.index).mean() > 0.5)
    }
    if len(samples) < 2:
        cause = f" {next(iter(faults.values()))}" if len(faults) > 1 else ""
        raise ReportError(
            f"{folder} holds no set of files with one sample each, and no 10x or Zarr data. "
            f"Name the file that holds the table.{cause}"
        )
    outlines = set(map(_outline, samples))
    for name in [*faults, *tables.keys() - samples.keys()]:
        if _outline(name) in outlines:
            raise faults.get(name) or ReportError(
                f"{name} lists other features than the rest of {folder}. Move it away."
            )
    usual = Counter(map(len, samples.values())).most_common(1)[0]
    short = [name for name, table in samples.items() if len(table) < usual[0]]
    if short and usual[1] > max(1, len(samples) / 2):
        raise ReportError(
            f"{short[0]} has fewer rows than the rest of {folder}. Make it again, or move it away."
        )
    return samples


def _outline(name: str) -> str:
    """What the files of two samples share: whether they have a number, and all after a dot."""
    ending = name.rpartition("/")[2].partition(".")[2]
    return f"{any(map(str.isdigit, name))} {ending}"


def _layers(tables: list[pd.DataFrame]) -> list[str]:
    """STAR counts for each strand; a stranded library has nearly all its reads on one."""
    layers = list(tables[0].columns)
    if tuple(layers) != STRANDS:
        return layers
    reads = pd.concat(it[~are_tallies(it.index.to_numpy(object))] for it in tables).sum()
    share = {
        strand: reads[strand] / max(1, reads["forward"] + reads["reverse"])
        for strand in STRANDS[1:]
    }
    return sorted(layers, key=lambda strand: share.get(strand, 0) < _ONE_SIDED)


FORMAT = Format("a folder of samples", lambda source: source.is_folder, read)
