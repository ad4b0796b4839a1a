"""Finds the front matter, includes, cells and inline expressions in Markdown, line by line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ..model.errors import suggestion
from ..storage.cache import digest
from ..storage.locations import shown
from ..storage.places import Place
from . import front_matter
from .cell_options import READERS, with_keys
from .files import exists, read_source
from .keys import Keys, read_keys
from .notebook import Cell, Notebook, Prose

MOST_INCLUDES = 1000
_FENCE = re.compile(
    r"(?P<margin>[ \t>]*)(?P<item>(?:[-*+]|\d+[.)]) +)?(?P<fence>`{3,}+(?!.*`)|~{3,})"
)
_ENGINE = re.compile(r"\s*\{([A-Za-z]\w*)(?:[ ,](.*))?\}\s*")
_SHOWN_ONLY = re.compile(r"\{(\{[A-Za-z][^{}]*\})\}")  # {{python}}: a cell that is only quoted
_SWITCH = re.compile(r"\b(eval|echo|include|error|warning) *= *(TRUE|FALSE|True|False|T|F)\b")
_OPTION = re.compile(r"#\s?\| ?(.*)")
_INCLUDE = re.compile(r"\s*+\{\{<\s*+include\s++(.+)>\}\}\s*")
_CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_EXPRESSION = re.compile(r"\{(python|r|julia)\}\s+(.+)")
_FRONT_MATTER = re.compile(r"\s*?^---[ \t]*\n(?=[\w\"'#])(.*?\n)(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_OTHER_LANGUAGES = {"r": "R", "julia": "Julia"}


def read_text(notebook: Notebook, path: Path, kind: str = "text") -> str:
    text, content = read_source(path, kind)
    notebook.reads[str(path)] = digest(content)
    return text


def lines_of(text: str, first: Place) -> list[Prose]:
    lines = re.split(r"\r\n?|\n", text)
    return [Prose(f"{line}\n", first.below(number)) for number, line in enumerate(lines)]


def take_front_matter(notebook: Notebook, lines: list[Prose]) -> list[Prose]:
    """Apply the front matter, if these lines begin with some, and return the others."""
    text = "".join(line.text for line in lines)
    if not (found := _FRONT_MATTER.match(text)) or ":" not in found[1]:
        return lines
    first, after = text.count("\n", 0, found.start(1)), found[0].count("\n") + 1
    notebook.front_matter = read_keys(found[1], lines[first].place)
    front_matter.apply(notebook, notebook.front_matter)
    notebook.date = front_matter.date(notebook.front_matter)
    notebook.warnings += front_matter.unsupported(notebook.front_matter)
    return lines[after:]


def with_includes(notebook: Notebook, lines: list[Prose]) -> Iterator[Prose]:
    """As in Quarto, each path starts from the chapter's own file, however deep the include."""
    waiting = [(line, [notebook.path]) for line in reversed(lines)]
    count = 0
    while waiting:
        line, within = waiting.pop()
        if not (found := _INCLUDE.fullmatch(line.text)):
            yield line
            continue
        name = found[1].strip().strip("\"'")
        folder = notebook.root if name.startswith("/") else notebook.path.parent
        path = folder / name.lstrip("/")
        if not exists(path):
            raise line.place.error(f"the included file {shown(path)} does not exist.")
        if any(map(path.samefile, within)):
            raise line.place.error(f"{shown(path)} includes itself.")
        if (count := count + 1) > MOST_INCLUDES:
            raise line.place.error(f"a chapter can have {MOST_INCLUDES:,} includes at most.")
        included = lines_of(notebook.admit(read_text(notebook, path)), Place(str(path), 1))
        within = [*within, path]
        waiting += [(one, within) for one in reversed(included)]


def add_markdown(notebook: Notebook, lines: Iterable[Prose], has_cells: bool) -> None:
    """`has_cells`: a fence marked {python} is code to run, and not only to show."""
    remaining = iter(lines)
    for line in remaining:
        if not (opening := _FENCE.match(line.text)):
            notebook.parts += _with_expressions(notebook, line)
            continue
        margin = opening["margin"] + " " * len(opening["item"] or "")
        closing = re.compile(rf"[ \t>]*{opening['fence']}{opening['fence'][0]}*\s*")
        body = []
        while (inner := next(remaining, None)) and not closing.fullmatch(inner.text):
            body.append(inner)
        engine = _ENGINE.fullmatch(line.text[opening.end() :])
        if engine and has_cells and not inner:
            raise line.place.error("this cell is never closed.")
        if engine and _is_run(notebook, engine[1].lower(), line.place, has_cells):
            code = [one.text.removeprefix(margin).removesuffix("\n") for one in body]
            cell = code_cell(notebook, code, line.place.below(1))
            options = with_keys(cell.options, _in_braces(notebook, engine[2] or "", line.place))
            notebook.parts.append(replace(cell, margin=margin, options=options))
            continue
        # A fence that is left open ends with its Markdown cell, as it does in Jupyter.
        last = inner or Prose(f"{margin}{opening['fence']}\n", line.place)
        block = [line, *body, last]
        notebook.parts += [Prose(_SHOWN_ONLY.sub(r"\1", text), place) for text, place in block]


def code_cell(notebook: Notebook, lines: list[str], place: Place) -> Cell:
    """The cell of these lines, the first of which may be options."""
    start = next((number for number, line in enumerate(lines) if line.strip()), 0)
    written = []
    while start < len(lines) and (option := _OPTION.fullmatch(lines[start].strip("\r"))):
        written.append(option[1])
        start += 1
    keys = read_keys("\n".join(written), place.below(start - len(written))) if written else Keys()
    for key in keys:
        if key not in READERS and key not in ("message", "id"):
            hint = suggestion(key, READERS, otherwise="") if "-" not in key else ""
            notebook.warn(keys.places[key], f"the option '{key}' is not supported. {hint}".strip())
    while start < len(lines) - 1 and not lines[start].strip():
        start += 1
    code = "\n".join(lines[start:]).rstrip()
    return Cell(code, place.below(start), with_keys(notebook.defaults, keys))


def _in_braces(notebook: Notebook, written: str, place: Place) -> Keys:
    """Switches as knitr has them: ```{python eval=FALSE} must not run."""
    switches = [f"{key}: {value[0] == 'T'}" for key, value in _SWITCH.findall(written)]
    if others := _SWITCH.sub("", written).strip(" ,"):
        notebook.warn(place, f"'{others}' has no effect; write options as #| lines.")
    return read_keys("\n".join(switches), place) if switches else Keys()


def _is_run(notebook: Notebook, engine: str, place: Place, has_cells: bool) -> bool:
    if has_cells and engine in _OTHER_LANGUAGES:
        language = _OTHER_LANGUAGES[engine]
        raise place.error(
            f"this cell is {language}, and only Python can be run. "
            f"To show its code without running it, write ```{engine} without the braces."
        )
    if has_cells and engine != "python":
        notebook.warn(place, f"{{{engine}}} is not supported, so its source is shown as code.")
    elif engine == "python" and notebook.path.suffix.lower() == ".md":
        notebook.warn(place, "the cells of an .md file are not run; name it .qmd to run them.")
    return has_cells and engine == "python"


def _with_expressions(notebook: Notebook, line: Prose) -> Iterator[Prose | Cell]:
    start = 0
    may_have_any = "`{" in line.text and notebook.path.suffix.lower() != ".md"
    for span in _CODE_SPAN.finditer(line.text) if may_have_any else ():
        if len(span[1]) > 1 or not (found := _EXPRESSION.fullmatch(span[2])):
            continue
        if language := _OTHER_LANGUAGES.get(found[1]):
            raise line.place.error(f"this expression is {language}, and only Python can be run.")
        yield Prose(line.text[start : span.start()], line.place)
        options = replace(notebook.defaults, error=False)
        yield Cell(found[2].strip(), line.place, options, is_inline=True)
        start = span.end()
    yield Prose(line.text[start:], line.place)
