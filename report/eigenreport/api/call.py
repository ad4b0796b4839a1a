"""The function `report`."""

from typing import Any, Literal

from threadpoolctl import threadpool_limits

from ..model.flags import in_python_terms
from ..pipeline.running.analysis import run_analysis
from .arguments import describe_call
from .report import Report


def report(
    data: Any,
    analysis: Literal["pca", "trajectory", "faces", "line"] = "pca",
    *,
    metadata: Any = None,
    **options: Any,
) -> Report:
    """Analyse a table as the command line does, and keep the report in memory.

    The input is left unchanged, and nothing is written until `save` is called.

    Args:
        data: a pandas or Polars DataFrame, an Arrow table, a NumPy array, a SciPy sparse matrix,
            an AnnData, or the path of a file. For "faces", a path or an array of images.
        analysis: which of the one-line commands to run.
        metadata: the sample sheet, as a table or a path. It is joined by sample id, or by position
            if `data` has no names.
        **options: the command's flags, with underscores: `--no-scale` is `scale=False`, and
            `--exclude a b` is `exclude=["a", "b"]`.

    Returns:
        A `Report`, which shows itself in Jupyter.

    Raises:
        OptionError: if an option does not exist or cannot have that value; `.option` names it.
        ReportError: if the data cannot be analysed. The message says why.

    Example:
        >>> import numpy as np, pandas as pd, eigenreport
        >>> random = np.random.default_rng(0)
        >>> plants = pd.DataFrame(random.normal(size=(40, 3)), columns=["leaf", "stem", "root"])
        >>> plants[:20] += 5
        >>> plants["light"] = ["sun"] * 20 + ["shade"] * 20
        >>> result = eigenreport.report(plants, group="light")
        >>> result.values["n_signal"]
        1
        >>> result.tables["loadings"].index.tolist()
        ['leaf', 'stem', 'root']
    """
    # One thread, as the command line's workers have, so that sums come out the same.
    with in_python_terms(), threadpool_limits(1):
        project = describe_call(analysis, {"data": data, "metadata": metadata, **options})
        return Report(project, run_analysis(project.chapters[0], project.root))
