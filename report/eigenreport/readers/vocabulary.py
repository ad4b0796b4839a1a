"""What the name of a column says about its role."""

import re


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_SERIAL = "(?: (?:no|nr|num|number|name|names|code))?"
_UNIT = _any_of(
    "s sec seconds min mins minutes h hr hrs hours d days weeks months years [mnuµμ]?[gm]"
)

_FEATURE_ID = re.compile(
    r"(?:.* )?(?:genes?|probes?|probe ?set|proteins?|transcripts?|features?|otu|ensembl|entrez)"
    r"(?: ?(?:ids?|names?|symbols?))?|id ref|(?:hgnc|mgi|hugo) symbol"
)
_ID = re.compile(
    r"(?:.* )?(?:ids?|identifier)|id .*|"
    + _any_of("""
        samples? sampleid name names row rownames index obs observation case no nr code barcode
        accession date symbol specimen geneid entrezid probe probeset
    """)
    + _SERIAL
)
_GROUPING = re.compile(
    _any_of("""
        batch block class cluster cohort condition donor gender genotype group label lane mouse
        participant patient plate rep replicate run sex species subject animal target treatment
    """)
    + _SERIAL
)
_SCHEDULE = re.compile(
    _any_of(
        "time timepoint time.point hours? minutes? days? weeks? months? years? dose stage visit"
    )
    + f"(?: {_UNIT})?"
)
_COVARIATE = re.compile(
    _any_of("age weight height bmi rin passage pseudotime temperature concentration grade status")
    + f"(?: {_UNIT})?|t|h|hr|hpi|dpi"
)
_GENE_ANNOTATION = re.compile(
    r"(?:gene |transcript |effective )?(?:chr|chrom|chromosome|start|end|strand|length|width)"
)


def words(name: str) -> str:
    """`MouseID`, `mouse_id` and `Mouse.ID` all give `mouse id`."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=I[Dd]s?$)", " ", name))).lower()


def names_an_id(name: str) -> bool:
    return bool(_ID.fullmatch(words(name)))


def names_feature_ids(name: str) -> bool:
    """`gene_id`, `Probe`, `ID_REF`: the heading of a column that lists what was measured."""
    return bool(_FEATURE_ID.fullmatch(words(name)))


def names_a_grouping(name: str) -> bool:
    """`batch`, `subject_id`: numbers that stand for names."""
    return bool(_GROUPING.fullmatch(words(name))) or names_an_id(name)


def names_a_schedule(name: str) -> bool:
    """`hours`, `dose (mg)`: set by the experimenter in some tables, measured in others."""
    return bool(_SCHEDULE.fullmatch(words(name)))


def names_a_covariate(name: str) -> bool:
    """`age`, `RIN`: a measurement like any other, unless the others are genes."""
    return bool(_COVARIATE.fullmatch(words(name))) and name not in ("T", "HR", "Hr")


def names_gene_annotation(name: str) -> bool:
    """`Length`, `entrez_id`: numbers that describe a gene and are no sample."""
    return bool(_GENE_ANNOTATION.fullmatch(words(name))) or names_feature_ids(name)
