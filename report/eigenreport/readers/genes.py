"""Recognising a list of genes, probes or proteins by its names alone."""

import re
from collections.abc import Sequence

_DATABASE_ID = re.compile(
    r"""(?:
      ENS[A-Z]*[GTP]\d{6,}                          # Ensembl
    | [NX][MRP]_\d{6,}                              # RefSeq
    | FBgn\d+ | WBGene\d+                           # fly, worm
    | AT[1-5CM]G\d{5} | Y[A-P][LR]\d{3}[WC]         # Arabidopsis, yeast
    | [A-Za-z]{2,8}\.?\d{1,2}[gG]\d{5,}             # a locus: species, chromosome, number
    | \S+_[as]t | ILMN_\d+ | A_\d\d_P\d+ | cg\d{8}  # Affymetrix, Illumina, Agilent
    | (?:[a-z]{3}-)?(?:miR|let)-\d\w*               # miRBase
    | (?:sp|tr)\|\w+                                # UniProt, from a FASTA header
    | (?i:gene|probe|protein|transcript)[-_. ]?\d+
    )(?![^\W_])""",
    re.VERBOSE,
)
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


def are_genes(names: Sequence[str]) -> bool:
    """Whether most of the names are ids or symbols of genes, probes or proteins."""
    names = names[:: len(names) // 1000 + 1]
    most = 0.6 * len(names)
    accessions = [name for name in names if _UNIPROT.match(name)]
    landmarks = [match[0].upper() for name in names if (match := _LANDMARK.match(name))]
    return (
        sum(bool(_DATABASE_ID.match(name)) for name in names) > most
        # Patients numbered P00001, P00002 and so on are valid accessions too.
        or (len(accessions) > most and len({name[0] for name in accessions}) > 1)
        or (
            sum(bool(_SYMBOL.fullmatch(name)) for name in names) > most
            and len(landmarks) >= 0.1 * len(names)
            and len(set(landmarks)) >= min(5, 2 + len(names) // 20)
        )
    )
