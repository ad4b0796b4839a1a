"""What the name of a column says about its role."""

import re

from .dataset import FeatureWord


def _any_of(names: str) -> str:
    return f"(?:{'|'.join(names.split())})"


_SUBJECTS = _any_of(
    "animal donor individual mouse participant patient person rat respondent subject"
)
_BATCHES = _any_of("batch block lane plate reps? replicates? run site study")
_TECHNICAL = _any_of("""
    batch center centre chip dataset date flow.?cell instrument kit lane lot mixture operator plate
    platform plex pool run series site slide study
""")
_CLASSES = _any_of("""
    category class cluster cohort condition diagnosis gender genotype group label phenotype sex
    target treatment type
""")
_GROUPS = f"(?:{_SUBJECTS}|{_BATCHES}|{_CLASSES})"
_FACTORS = _any_of(
    "days? dose hours? minutes? months? species stage time.?point time visit weeks? years?"
)
_COVARIATES = _any_of(
    "age bmi dpi grade height hpi num.otus passage pseudotime rin status temperature weight"
)
_UNITS = _any_of(
    "s sec seconds min mins minutes h hr hrs hours d days weeks months years [kmnuµμ]?[gm]"
)
_TIMES = _any_of(
    "time time.?point minutes? hours? days? weeks? months? years? [hd]p[if] zt age stage"
)
_SERIAL = "(?: (?:no|nr|num|number|names?|code))?"

_ID = (
    rf"(?:.* )?(?:ids?|identifier)|id [a-z]+|(?:{_GROUPS}|sample|subj|gene|entrez)id|"
    + _any_of("accession barcode case code date index names? obs row sample specimen symbol")
    + _SERIAL
    + "|rownames|idx|serial(?: no| number)?|s[lr]? no"
)
_DESIGN = re.compile(
    f"(?P<code>{_GROUPS}{_SERIAL}|{_ID})"
    f"|(?P<factor>{_FACTORS}(?: {_UNITS})?)"
    f"|(?P<covariate>{_COVARIATES}(?: {_UNITS})?)"
)
_FEATURE_HEADINGS: dict[FeatureWord, str] = {
    "gene": r"genes?|probes?|probe ?set|transcripts?|ensembl|entrez|ensgene|orf|locus|id ref"
    r"|(?:hgnc|mgi|hugo) symbol",
    "protein": r"proteins?(?: ?groups?| accessions?)?|uni ?prot",
    "taxon": r"[az]?otus?|asvs?|tax(?:on|a|onomy)|clade|lineage",
    "metabolite": r"m ?z|m ?z ?med",
}
# Rows of these are as often the things compared as the things measured.
_POSSIBLE_FEATURE_HEADINGS: dict[FeatureWord, str] = {
    "metabolite": r"metabolites?|compounds?|lipids?|peaks?|biochemical",
    "peptide": r"peptides?|precursors?|(?:modified )?sequence",
    "taxon": r"species|genus",
    "feature": r"features?|analytes?|assays?|variables?|parameters?|(?:bio)?markers?|targets?"
    r"|elements?|determinands?|constituents?|substances?|pollutants?|cytokines?|traits?"
    r"|pathways?",
}
_STATISTICS = (
    r"base ?mean|(?:avg |.* )?log ?2? ?(?:fc|fold ?change)(?: .*)?|fold ?change|ave ?expr"
    r"|lfc(?:se| .*)?|(?:.* )?(?:[pq] ?val(?:ue)?|p ?adj|fdr)(?: .*)?|adj p.*|log ?cpm"
    r"|(?:\w+ )?m ?z(?:med|min|max)?"
)
_ANNOTATIONS = "(?:gene |transcript |protein |row |average )?" + _any_of("""
    chr chrom chromosome start end strand width gc.?(?:content)? stat rt(?:med|min|max|.min)?
    retention.time(?:.min)? mw.*kda index rank total mean average median sd stdev variance cv
    [eg]weight reference.intensity
""")
# No sample's name ends so, whatever comes before.
_PROPERTIES = "(?:.* )?" + _any_of("length score coverage mass charge peptides psms?")
# Of several quantities for each sample, the one to read comes first.
_QUANTITIES = (
    r"npx|(?:max ?)?lfq",
    r"c[tq]",
    r"(?:raw |read |expected |est )?counts?$|num ?reads|reads|raw",
    r"intensit(?:y|ies)|abundances?|area|quantity|expression|expr",
    r"norm(?:ali[sz]ed)?|[tc]pm|[fr]pkm|vst|rlog|ibaq|height",
    r"values?|conc(?:entration)?|amount|result|signal|measurement|ratio|psms?|peptides",
)
_SECOND_BEST = r"\b(?:norm\w*|spectral|psms?|ion|peptides?|unique|total|scaled|log\w*)\b"
_LABEL_HEADINGS = (
    r"(?:pg |hgnc |mgi |external )?(?:(?:gene ?)?symbols?|gene ?names?|genes)",
    r"gene|assay|(?:feature|metabolite|compound) names?|label",
    r"name|metabolite|compound|(?:pg )?protein names?|entry name",
)
_UNIT = re.compile(
    r"[(\[].*[)\]]|[^\s/]{1,6}\s?/\s?[^/]{1,8}|[^\W\d]*%|°.?|deg.*|pp[mbt]|n?tu|psu|a\.?u\.?|iu"
    r"|[kcdmnuµμp]?(?:[gmlsv]|mol|pa|hz|j|w)[23²³]?|min|h|d|yrs?|years|days|mm ?hg|bpm|kcal|units?",
    re.IGNORECASE,
)
_BREAK = re.compile(r"[\W_]+|(?<=[a-z]{2})(?=[A-Z])|(?<=[a-z])(?=I[Dd]s?$)")


def words(name: str) -> str:
    """`MouseID`, `mouse_id` and `Mouse.ID` all give `mouse id`."""
    return _BREAK.sub(" ", name).strip().lower()


def names_a_subject(name: str) -> bool:
    """`rat`, `PatientNo`, `donor_id`: a column that says whose measurement a row is."""
    return bool(re.fullmatch(f"{_SUBJECTS}(?: ?(?:id|no|nr|num|number|code))?", words(name)))


def names_a_category(name: str) -> bool:
    """`batch`, `seq_lane`, `cell type`: a column whose numbers stand for names."""
    return bool(re.fullmatch(f"(?:.* )?{_GROUPS}(?: id|{_SERIAL})", words(name)))


def names_a_batch(name: str) -> bool:
    """`seq_batch`, `Plate2`, `prep_date`: a grouping that is technical. A replicate is none."""
    return bool(re.fullmatch(rf"(?:.* )?{_TECHNICAL}(?: ?\d+| ?id|{_SERIAL})", words(name)))


def names_a_time(name: str) -> bool:
    """`hours`, `Time (min)`, `collection day`, `stage`. A pseudotime is none."""
    return bool(re.fullmatch(f"(?!pseudo )(?:\\w+ )?{_TIMES}(?: in)?(?: {_UNITS})?", words(name)))


def names_a_run_order(name: str) -> bool:
    """`injection order`, `RunOrder`, `Idx`."""
    kinds = "run|inj|injection|acquisition|analysis|analytical"
    pattern = rf"(?:(?:{kinds}) ?)?order|idx|injection(?: no| number)?"
    return bool(re.fullmatch(pattern, words(name)))


def names_an_id(name: str) -> bool:
    return bool(re.fullmatch(_ID, words(name)))


def design_role(name: str) -> str | None:
    """How a column may belong to the design of an experiment, if it does.

    A `code` (batch, subject_id) stands for a name. A `factor` (hours, dose) is set in some tables
    and measured in others. A `covariate` (age, RIN) is a measurement, unless the others are genes.
    """
    match = _DESIGN.fullmatch(words(name))
    return match.lastgroup if match else None


def features_under(heading: str, surely: bool = True) -> FeatureWord | None:
    """What a column lists, if its heading, as `gene_id` or `OTU`, says that it is features."""
    headings = _FEATURE_HEADINGS if surely else _POSSIBLE_FEATURE_HEADINGS
    for word, pattern in headings.items():
        if re.fullmatch(rf"(?:\w+ )?(?:{pattern})(?: ?(?:ids?|names?|symbols?))?", words(heading)):
            return word
    return None


def names_a_statistic(name: str) -> bool:
    """`log2FoldChange`, `padj`, `m/z`: numbers that only a feature can have."""
    return bool(re.fullmatch(_STATISTICS, words(name)))


def names_an_annotation(name: str) -> bool:
    """`Length`, `entrez_id`, `pvalue`: numbers that describe a feature and are no sample."""
    is_id = features_under(name) is not None or words(name) in ("id", "row id", "idx")
    is_known = name == "All" or re.fullmatch(f"{_ANNOTATIONS}|{_PROPERTIES}", words(name))
    return is_id or names_a_statistic(name) or bool(is_known)


def quantity_rank(name: str) -> tuple[bool, int] | None:
    """`counts`, `TPM`, `MaxLFQ Intensity`: the lower, the better to analyse. None for others."""
    found = (re.search(rf"\b(?:{pattern})\b", words(name)) for pattern in _QUANTITIES)
    rank = next((rank for rank, match in enumerate(found) if match), None)
    return None if rank is None else (bool(re.search(_SECOND_BEST, words(name))), rank)


def label_rank(name: str) -> int | None:
    """`Gene names`, `Label`: the lower, the better its cells serve as labels. None for others."""
    found = (re.fullmatch(pattern, words(name)) for pattern in _LABEL_HEADINGS)
    return next((rank for rank, match in enumerate(found) if match), None)


def is_unit(cell: str) -> bool:
    """`mg/L`, `(cm)`, `%`."""
    return bool(_UNIT.fullmatch(cell))
