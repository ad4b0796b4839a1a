"""Recognising a list of genes, proteins, taxa or metabolites by its names alone."""

import re
from collections.abc import Sequence

from ...model.dataset import FeatureWord

MOST_STRANGERS = 40

_DATABASE_ID = re.compile(
    r"""(?:
      ENS[A-Z]*[GTP]\d{6,}                          # Ensembl
    | [NX][MRP]_\d{6,}                              # RefSeq
    | FBgn\d+ | WBGene\d+                           # fly, worm
    | AT[1-5CM]G\d{5} | Y[A-P][LR]\d{3}[WC]         # Arabidopsis, yeast
    | [A-Za-z_]{2,8}\.?\d{1,2}[gG]\d{5,}            # a locus: species, chromosome, number
    | \S+_[as]t | ILMN_\d+ | A_\d\d_P\d+ | cg\d{8}  # Affymetrix, Illumina, Agilent
    | (?:[a-z]{3}-)?(?:miR|let)-\d\w*               # miRBase
    | (?:MSTRG|STRG)\.\d+ | (?:XLOC|TCONS)_\d+       # StringTie, Cufflinks
    | TRINITY_\w+ | (?:chr)?[\dXY]{1,2}[:_]\d{4,}[-_]\d{4,}  # Trinity, a stretch of a genome
    | (?i:gene|probe|transcript)[-_. ]?\d+
    )(?![^\W_])""",
    re.VERBOSE,
)
_PROTEIN = re.compile(r"(?:sp|tr)\|\w+|(?i:protein)[-_. ]?\d+")
_TAXON = re.compile(
    r"""[dkpcofgs]__ | D_\d__ | (?:Root[;|]\s?)?(?:Bacteria|Archaea|Eukaryota|Fungi)[;|]
    | (?i:[az]?otu|asv)[-_. ]?\d | [ACGT]{50,}$""",
    re.VERBOSE,
)
_METABOLITE = re.compile(
    r"""HMDB\d{5} | M\d{2,4}(?:\.\d+)?T\d+ | (?i:mz|metabolite)[-_. ]?\d   # a database, XCMS
    | \d{2,4}\.\d{3,}(?:[_@/]\d|m/z)                                   # a mass and a time
    | [A-Z][A-Za-z]{1,6}[ (]+[OPdt]?-?\d\d:\d                           # a lipid""",
    re.VERBOSE,
)
_SNP = re.compile(r"(?:rs|snp)[-_]?\d", re.IGNORECASE)
_THE_REST = re.compile(r"un(?:assigned|classified|known)|others?\b", re.IGNORECASE)
_ADDED = re.compile(r"ERCC|AFFX|.*(?:[GYC]FP|Cherry|Tomato)")
_SPECIES = re.compile(r"[A-Z][a-z]{3,}(?:us|a|um|es|ter|is|as|io|ae)[ _.][a-z]{2,}")
_MICROBE = re.compile(
    r"[A-Z][a-z]*(?:bacter(?:ium|ia)?|coccus|bacillus|monas|ella|oides|vibrio|spira|myces|idium"
    r"|aceae|ales)(?![a-z])"
)
_CHEMICAL = re.compile(r"(?:ine|ate|ose|itol|sterol|amide|ic acid)$", re.IGNORECASE)
_UNIPROT = re.compile(r"(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})\b")
_SYMBOL = re.compile(r"[A-Za-z][A-Za-z\d]{1,11}(?:[-.][A-Za-z\d]{1,6}){0,2}|\d+[A-Z]\d+Rik")

# Many sample names have the shape of a symbol (WT1, MCF7), so a list must also touch several of
# the large families or the best-known genes.
_FAMILIES = r"""
    ABC[A-G] ACT[ACGN] ADAM ADAMTS ADCY AKT ALDH ANKRD ANXA APO[ABCL] ARHGAP ARHGEF ARL ATF ATG ATP
    BCL BMP BRCA C\d+orf CACNA CASP CCDC CCL CCN[A-L] CCR CD CDC CDH CDK CDKN CEP CLDN COL COX CXCL
    CXCR CYP DDX DNAJ[ABC] DUSP E2F EGR EIF ERBB ESR FAM FBX[LOW] FGF FGFR FOX[A-R] GATA Gm GPR HDAC
    HIF HOX[A-D] HSP[AB]? IFIT IGF IL IRF ITG[AB] JAK KCN[A-Z] KDM KIAA KIF KLF KLHL KRT LINC LOC
    LRRC MAP MAPK MED MIR MKI MMP MRP[LS] MY[HLO] NDUF[ABSV] NFKB NOTCH NUP Olfr OR PAX PCDH[ABG]?
    PDE PIK POLR POU PPP PRDM PSM[A-E] PTPN RAB RBM RNF RPL RPS S100A SERPIN[A-I] SLC SMAD SNOR[AD]
    SNX SOD SOX STAT TBC TBX TCF TGFB TLR TMEM TNFRSF TP TRAF TRIM TTC UBE USP VPS WDR WNT ZBTB Zfp
    ZNF
"""
_WELL_KNOWN = """
    ACTB ALB APOE B2M BRAF EGFR FOS GAPDH IFNG INS JUN KRAS MTOR MYC NANOG PCNA PTEN TNF VEGFA VIM
    XIST
"""
_LANDMARK = re.compile(
    rf"(?:{'|'.join(_FAMILIES.split())})(?=\d)|(?:{'|'.join(_WELL_KNOWN.split())})$", re.IGNORECASE
)


_PATTERNS: dict[FeatureWord, re.Pattern[str]] = {
    "gene": _DATABASE_ID,
    "protein": _PROTEIN,
    "taxon": _TAXON,
    "metabolite": _METABOLITE,
}


def features_among(names: Sequence[str]) -> FeatureWord | None:
    """What most of the names are the ids or symbols of, if anything."""
    names = _some(names)
    most, few = 0.6 * len(names), names[:: len(names) // 200 + 1]
    for word, pattern in _PATTERNS.items():
        if sum(map(bool, map(pattern.match, few))) > 0.6 * len(few):
            return word
    accessions = [name for name in names if _UNIPROT.match(name)]
    # Patients numbered P00001, P00002 and so on are valid accessions too.
    is_varied = len({name[0] for name in accessions}) > 1 or not all(
        name[1:6].isdecimal() for name in accessions
    )
    if len(accessions) > most and is_varied:
        return "protein"
    return "gene" if _are_symbols(names) else None


def are_snps(names: Sequence[str]) -> bool:
    names = _some(names)
    return sum(bool(_SNP.match(name)) for name in names) > 0.6 * len(names)


def strangers_among(names: Sequence[str]) -> set[int]:
    """The places of plain words, as `pH`, before or after an unbroken run of ids of one kind."""
    for pattern in (*_PATTERNS.values(), _SNP) if len(names) >= 20 else ():
        if not pattern.match(names[len(names) // 2]):
            continue
        start = next(at for at, name in enumerate(names) if pattern.match(name))
        end = next(at for at in range(len(names), 0, -1) if pattern.match(names[at - 1]))
        inside = [name for name in _some(names[start:end]) if not _THE_REST.match(name)]
        outside = [*range(start), *range(end, len(names))]
        if len(outside) <= min(MOST_STRANGERS, len(names) / 3) and all(map(pattern.match, inside)):
            return {at for at in outside if not _is_feature_too(names[at])}
    return set()


def _is_feature_too(name: str) -> bool:
    """Reporters and spike-ins are added below the genes, and unassigned reads beside the taxa."""
    return bool(_THE_REST.match(name) or _ADDED.match(name))


def are_chemicals(names: Sequence[str]) -> bool:
    """`alanine`, `citrate`: these may be what was measured, or what is compared."""
    names = _some(names)
    return len(names) >= 5 and sum(bool(_CHEMICAL.search(it)) for it in names) > 0.4 * len(names)


def are_species(names: Sequence[str]) -> bool:
    """`Bacteroides fragilis`: Latin names have few endings."""
    return len(names) >= 10 and sum(bool(_SPECIES.match(it)) for it in names) > 0.6 * len(names)


def are_microbes(names: Sequence[str]) -> bool:
    """`Prevotella`, `Streptococcus`: these too may be what is compared."""
    names = _some(names)
    return len(names) >= 10 and sum(bool(_MICROBE.match(it)) for it in names) > 0.3 * len(names)


def _are_symbols(names: Sequence[str]) -> bool:
    landmarks = [match[0].upper() for name in names if (match := _LANDMARK.match(name))]
    return (
        len(landmarks) >= 0.1 * len(names)
        and len(set(landmarks)) >= min(5, 2 + len(names) // 20)
        and sum(bool(_SYMBOL.fullmatch(name)) for name in names) > 0.6 * len(names)
    )


def _some(names: Sequence[str]) -> Sequence[str]:
    return names[:: len(names) // 1000 + 1]
