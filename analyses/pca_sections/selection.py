"""Which features the PCA is made of."""

from eigenreport.options.pca import Options
from eigenreport.preparation import Prepared

MOST_SAMPLES_WITH_ALL_GENES = 10_000
USUAL_GENES = 2_000


def variable_genes(options: Options, data: Prepared) -> Prepared:
    """All of them, unless the user says otherwise or the samples are very many cells."""
    are_cells = len(data.samples) > MOST_SAMPLES_WITH_ALL_GENES and data.are_genes
    usual = USUAL_GENES if are_cells else 0
    return data.most_variable(usual if options.variable is None else options.variable)
