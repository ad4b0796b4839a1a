"""Parses a notebook as one text, so that a box or a list can hold cells, and then sets them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from ...model.cells import NotebookOutcome, Output
from ...model.notes import detail
from ...notebooks.front_matter import authors
from ...notebooks.notebook import Cell, Notebook, Prose
from ...notebooks.solutions import without_solutions
from ...storage.places import Place
from .. import nodes
from ..book import Book
from ..markdown.parser import parse
from ..passes import solutions
from ..plain_text import plain_text
from ..source import Source, escape
from .layout import cell_nodes
from .outputs import Shower
from .text import printed_text

PLACEHOLDER = "eigenreport-cell"  # the language of the fence that holds a cell's place

Outputs = Mapping[Cell, Sequence[Output]]


def notebook_tree(name: str, notebook: Notebook, book: Book) -> nodes.Document:
    outcome, cells = book.outcomes[name], notebook.cells
    outputs: dict[Cell, Sequence[Output]] = {
        cell: cell.stored if cell.options.eval or not notebook.defaults.eval else ()
        for cell in cells
    }
    if isinstance(outcome, NotebookOutcome):
        outputs |= zip(notebook.running, outcome.outputs[1:], strict=True)
    exercises = {} if book.project.settings.solutions else _exercises(cells)
    outputs |= dict.fromkeys(exercises, ())
    labels = {cell.options.label for cell in cells}
    shower = Shower(name, book, labels, can_draw_charts=_plotly_library() is not None)

    unseen = set(cells)

    def fill(block: nodes.CodeBlock) -> list[nodes.Node]:
        if block.language != PLACEHOLDER:
            return [block]
        cell = cells[int(block.text)]
        unseen.discard(cell)
        made = cell_nodes(exercises.get(cell, cell), outputs[cell], notebook.language, shower)
        for node in nodes.Node(place=block.place, children=made).find_all(nodes.Node):
            node.is_in_solution = block.is_in_solution
        return made

    tree = parse(Source(_runs(notebook, outputs, book)))
    tree.metadata = {**notebook.front_matter, "author": authors(notebook.front_matter)}
    tree.metadata["date"] = notebook.date
    solutions.settle(tree, name, book)
    tree.replace_all(nodes.CodeBlock, fill)
    if withheld := book.withheld.get(name):
        withheld.targets |= {cell.options.label.partition("-")[::2] for cell in unseen}
    for image in tree.find_all(nodes.Image):
        is_file = not image.address.startswith("data:")
        image.alt = image.alt or (
            Path(image.address).stem if is_file else book.wording(detail("cells.image"))
        )
    _put_sections_below_title(tree, notebook.path.stem)
    book.reads |= notebook.reads
    return tree


def publish_chart_script(tree: nodes.Node, book: Book) -> None:
    """Plotly's own script comes from its installed package, so that charts work offline."""
    if (chart := next(tree.find_all(nodes.Chart), None)) and (library := _plotly_library()):
        ours = book.templates.read("script/alone/charts.js")
        book.files[chart.script] = library.read_bytes() + b"\n" + ours


def _exercises(cells: list[Cell]) -> dict[Cell, Cell]:
    """What students see of each cell that has a solution within its code."""
    left = {cell: without_solutions(cell.code) for cell in cells}
    return {cell: replace(cell, code=code) for cell, code in left.items() if code != cell.code}


@cache
def _plotly_library() -> Path | None:
    try:
        path = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
    except PackageNotFoundError:
        return None
    return path if path.is_file() else None


def _runs(notebook: Notebook, outputs: Outputs, book: Book) -> Iterator[tuple[str, Place]]:
    yield "\n", Place(str(notebook.path), 1)  # what follows is no front matter
    if abstract := notebook.front_matter.text("abstract"):
        yield f"::: {{.abstract}}\n{abstract}\n:::\n\n", notebook.front_matter.places["abstract"]
    numbers = {cell: number for number, cell in enumerate(notebook.cells)}
    for part in notebook.parts:
        if isinstance(part, Prose):
            yield part
        elif part.is_inline:
            yield _value(part, outputs[part], book), part.place
        else:
            lines = _block(part, numbers[part], outputs[part])
            yield "".join(f"{part.margin}{line}\n" for line in lines), part.place


def _value(cell: Cell, outputs: Sequence[Output], book: Book) -> str:
    if not (results := [output for output in outputs if output.kind == "result"]):
        book.warn(cell.place, "this expression has no value, since the notebook was not run.")
        return f"`{cell.code}`"
    data = results[-1].data
    return data.get("text/markdown") or data.get("text/latex") or escape(results[-1].text)


def _block(cell: Cell, number: int, outputs: Sequence[Output]) -> list[str]:
    lines = ["", f"```{PLACEHOLDER}", str(number), "```", ""]
    if cell.options.output == "asis" and cell.options.include:
        # It is pasted in, since one cell may open a box that another closes.
        for output in outputs:
            if output.kind == "stdout":
                lines += printed_text(output.text).split("\n")
            elif markdown := output.data.get("text/markdown"):
                lines += ["", *markdown.split("\n"), ""]
        lines.append("")
    return ["", "::: {.solution}", *lines, ":::", ""] if "solution" in cell.options.tags else lines


def _put_sections_below_title(tree: nodes.Document, file_name: str) -> None:
    """Where `#` marks sections and not the title, every heading moves down a level."""
    headings, title = list(tree.find_all(nodes.Heading)), tree.metadata.get("title")
    if headings and headings[0].level == 1 and title in (None, plain_text(headings[0].children)):
        headings.pop(0)
    elif not title:
        tree.metadata["title"] = escape(file_name)
    first = next((n for n, heading in enumerate(headings) if heading.level == 1), len(headings))
    for heading in headings[first:]:
        heading.level = min(heading.level + 1, 6)
