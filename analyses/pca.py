"""PCA of a table: whether the experiment worked, which samples are suspect, and what varies."""

from functools import partial

from lessons.proteins import lesson
from pca_sections.batches import batches
from pca_sections.clusters import clusters
from pca_sections.components import components
from pca_sections.effects import effects
from pca_sections.follows import by_component
from pca_sections.gaps import gaps
from pca_sections.gene_sets import gene_sets
from pca_sections.loadings import loadings
from pca_sections.pools import pools
from pca_sections.robustness import robustness
from pca_sections.samples import samples
from pca_sections.scores import scores
from pca_sections.selection import variable_genes
from pca_sections.study import examine
from pca_sections.title import title
from pca_sections.variables import variables

from eigenreport import Context, Result
from eigenreport.decomposition import basics, decompose
from eigenreport.options.pca import Options

# In the order of their findings.
SECTIONS = (
    title,
    effects,
    by_component,
    gaps,
    components,
    scores,
    loadings,
    variables,
    clusters,
    gene_sets,
    samples,
    pools,
    batches,
    robustness,
)


def run(context: Context, options: Options) -> Result:
    parts = decompose(context, options, (), partial(variable_genes, options), options.supplementary)
    study = examine(parts, options)
    result = basics(parts, options)
    for section in SECTIONS:
        result |= section(study)
    return result | lesson(parts) if options.lesson else result
