"""From a file to a `Notebook`."""

from pathlib import Path

from ..storage.places import Place
from . import front_matter, jupyter
from .cell_options import CellOptions
from .keys import Keys
from .markdown import add_markdown, lines_of, read_text, take_front_matter, with_includes
from .notebook import Notebook

SUFFIXES = (".qmd", ".ipynb", ".md")


def read_notebook(
    path: Path,
    root: Path,
    shared: Keys | None = None,
    execute: bool = True,
    allow_errors: bool = False,
) -> Notebook:
    """`shared` is what _quarto.yml says for every chapter; the file's front matter overrides it."""
    notebook = Notebook(path, root, runs=execute, defaults=CellOptions(error=allow_errors))
    front_matter.apply(notebook, shared or Keys())
    if path.suffix.lower() == ".ipynb":
        jupyter.add_cells(notebook, read_text(notebook, path, "notebook"))
    else:
        text = notebook.admit(read_text(notebook, path))
        lines = take_front_matter(notebook, lines_of(text, Place(str(path), 1)))
        has_cells = path.suffix.lower() == ".qmd"
        add_markdown(notebook, with_includes(notebook, lines), has_cells)
    return notebook
