"""Names of samples: what they look like, and how they read without their folders and file types."""

import re
from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix

# What instruments, aligners and their helpers add to a sample's name.
_FILE_ENDING = re.compile(
    r"(?:[._]?(?:aligned|sorted|sortedByCoord|out|dedup|markdup|filtered))*"
    r"\.(?:bam|sam|cram|f(?:ast)?[aq]|(?:raw|d|wiff2?|mzml)(?:\.dia)?|dia"
    r"|mzx?ml|htrms|cel|idat|fcs|cdf|sf|tab|gtf"
    r"|txt|tsv|csv|counts?|h5|xlsx?|png|jpe?g|tiff?|nii|vcf|bed)(?:\.gz)?$",
    re.IGNORECASE,
)
_ROOTED = re.compile(r"(?:[A-Za-z]:|~|[a-z\d]+:/|\\|\.\.?(?=[/\\].*[/\\]))?[/\\][^/\\]+[/\\].")
_ACCESSION = re.compile(r"GSM\d{4}|[SED]R[RXS]\d{5}|SAM[NED]\w?\d{5}|TCGA[-.]\w\w[-.]|GTEX[-.]")
_REPLICATE = re.compile(
    r"(?<=.)(?:[-_. ]?(?:rep|r)?(?<!\d)\d{1,3}|[-_. ](?:rep)?[a-f]|(?<=\d)[a-f])$", re.IGNORECASE
)
_SAMPLE_STEM = re.compile(
    r"s|sample|rep|replicate|lib|library|patient|subject|mouse", re.IGNORECASE
)
_LETTER = re.compile(r"[^\W\d]")
_TOKEN = re.compile(r"[^-_./\\ ]+[-_./\\ ]*")

WORTH_CUTTING = 10  # shared characters; `sample_` and `TCGA-` are part of a name


def is_path(name: str) -> bool:
    has_folder = "/" in name or "\\" in name
    return has_folder and bool(_ROOTED.match(name) or _FILE_ENDING.search(name))


def without_ending(name: str) -> str:
    return _FILE_ENDING.sub("", name) or name


def without_folders(names: Sequence[str]) -> list[str]:
    """Of each path, the last parts that tell it from the others. Other names stay as they are."""
    if not re.search(r"[/\\]", "".join(names)):
        return list(names)
    paths = {name: re.split(r"[/\\]+", name.rstrip("/\\")) for name in set(names) if is_path(name)}
    depths: list[int] = []
    told_apart = 1
    for depth in range(1, max(map(len, paths.values()), default=0) + 1):
        endings = len({tuple(parts[-depth:]) for parts in paths.values()})
        if endings > told_apart:
            depths.insert(0, depth)
            told_apart = endings
    short = {
        name: "_".join(parts[-depth] for depth in depths or [1] if depth <= len(parts))
        for name, parts in paths.items()
    }
    return [short.get(name, name) for name in names]


def shortened(names: Sequence[str]) -> list[str]:
    """The names without their folders, their file type, and a long start or end that all share."""
    plain = without_folders(names)
    bare = list(map(without_ending, plain))
    if len(set(bare)) == len(set(plain)):
        plain = bare
    core = _core([_TOKEN.findall(name) for name in plain]) if len(set(plain)) > 1 else plain
    cut = [name.replace(part, "", 1) for name, part in zip(plain, core, strict=True)]
    is_worth = all(len(part) >= WORTH_CUTTING or "/" in part or "\\" in part for part in cut)
    are_names = all(map(_LETTER.search, core))
    return core if is_worth and are_names and len(set(core)) == len(set(plain)) else plain


def distinguishing(files: Sequence[str]) -> list[str]:
    """Samples' names from their files': less the folders and the ending that all of them share."""
    names = without_folders([f"/samples/{file}" for file in files])
    shared = commonprefix([name[::-1] for name in names])[::-1]  # noqa: RUF071
    ending = re.search(r"[-_.]?ReadsPerGene.*|[-_.].*", shared)
    return shortened([name.removesuffix(ending[0]) or name for name in names] if ending else names)


def _core(names: list[list[str]]) -> list[str]:
    """From the first word that differs to the first shared word at which all are told apart."""
    bare = [[token.rstrip("-_./\\ ") for token in name] for name in names]
    shortest = min(map(len, names))
    shared = [len({name[at] for name in bare}) == 1 for at in range(shortest)]
    start = shared.index(False) if False in shared else max(0, shortest - 1)
    distinct = len({tuple(name) for name in bare})
    for end in range(start + 1, shortest):
        if shared[end] and len({tuple(name[start:end]) for name in bare}) == distinct:
            return ["".join(name[start:end]).rstrip("-_./\\ ") for name in names]
    tail = 0
    while tail < shortest - start - 1 and len({name[-1 - tail] for name in bare}) == 1:
        tail += 1
    return ["".join(name[start : len(name) - tail]).rstrip("-_./\\ ") for name in names]


def are_sample_ids(names: Sequence[str]) -> bool:
    """Whether most are accessions of samples, or the names of an instrument's files."""
    found = sum(
        bool(_ACCESSION.match(name) or is_path(name) or _is_run(name)) for name in names[:200]
    )
    return found > max(1, 0.6 * len(names[:200]))


def _is_run(name: str) -> bool:
    return name.lower().endswith((".bam", ".raw", ".cel", ".cel.gz", ".mzml", ".wiff", ".fastq.gz"))


def look_like_replicates(names: Sequence[str], share: float = 0.7) -> bool:
    """`ctl_1`, `ctl_2`, `trt_1`, `trt_2`; `WT_a`, `WT_b`, `KO_a`, `KO_b`; or `S1`, `S2`, `S3`."""
    endings = filter(None, (_REPLICATE.search(name, len(name) - 8) for name in names))
    stems = Counter(ending.string[: ending.start()] for ending in endings)
    repeated = {it: count for it, count in stems.items() if count > 1 and _LETTER.search(it)}
    is_design = len(repeated) > 1 or any(map(_SAMPLE_STEM.fullmatch, repeated))
    return is_design and sum(repeated.values()) >= max(3, share * len(names))


def outline(name: str) -> str:
    """`W01` and `W20` both give `W0`."""
    return re.sub(r"\d+", "0", name)


def only_count(names: Sequence[str]) -> bool:
    """Whether the names are 0, 1, 2 … or 1, 2, 3 …"""
    return names[0] in ("0", "1") and all(
        it == str(at) for at, it in enumerate(names, int(names[0]))
    )
