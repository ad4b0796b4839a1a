r"""TeX outside formulas: `\newcommand`, `\newpage`, and what only LaTeX could set."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from ...storage.places import Place
from .. import nodes
from ..source import unescape
from ..tex.macros import DEFINITION, Macros
from .blocks import MOST_LINES_OF_TEX, line_text, text_through
from .inlines import push_between

_PAGE_BREAK = re.compile(r"\s*\\(?:newpage|pagebreak|clearpage)(?:\{\})?\s*")
_ENVIRONMENT = re.compile(r"\\begin\{([a-zA-Z*]+)\}")
_OF_MATHS = re.compile(
    r"(?:equation|align|alignat|flalign|aligned|gather|gathered|multline|eqnarray|split|cases|array|[pbBvV]?matrix)\*?"
)
_ALONE = re.compile(r"\\[a-zA-Z]{4,}\*?(?:\[[^]]*\])?(?:\{[^{}]*\})*\s*")
_WITH_WORDS = re.compile(r"\\([a-zA-Z]{2,})\{((?:[^{}]|\{[^{}]*\})*)\}")
_STYLES = {"emph": "em", "textit": "em", "textbf": "strong"}


def block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text, last = line_text(state, start), start
    if not text.startswith("\\") or state.is_code_block(start):
        return False
    environment, defines = _ENVIRONMENT.match(text), DEFINITION.match(text)
    is_command = state.env["source"].is_quarto and not silent and _ALONE.fullmatch(text)
    if not (environment or defines or is_command or _PAGE_BREAK.fullmatch(text)):
        return False
    if silent and environment and not _OF_MATHS.fullmatch(environment[1]):
        return False
    if environment:
        closing = rf"\end{{{environment[1]}}}"
        text, last = text_through(state, start, end, state.src.find(closing, state.bMarks[start]))
        if not text.rstrip(" .,").endswith(closing):
            return False
    elif defines:
        text, last = text_through(state, start, end, _end_of_braces(state, start))
        if not text:
            return False
    if not silent:
        is_maths = environment and _OF_MATHS.fullmatch(environment[1])
        token = state.push("equation" if is_maths else "raw_tex", "", 0)
        token.content, token.map, state.line = text, [start, last + 1], last + 1
    return True


def _end_of_braces(state: StateBlock, start: int) -> int:
    """The end of the first line that leaves none open; -1 if there is none."""
    depth = 0
    for line in state.env["source"].lines[start : start + MOST_LINES_OF_TEX]:
        if (depth := depth + line.count("{") - line.count("}")) <= 0:
            return state.eMarks[start]
        start += 1
    return -1


def command(state: StateInline, silent: bool) -> bool:
    r"""`\textbf{words}`. Of a command that we do not know, the words are kept."""
    if not (found := _WITH_WORDS.match(state.src, state.pos, state.posMax)):
        return False
    if found[1] in ("begin", "end"):
        return False
    if not silent:
        push_between(state, _STYLES.get(found[1], "tex_command"), *found.span(2)).info = found[1]
    state.pos = found.end()
    return True


def tex_nodes(tex: str, place: Place) -> list[nodes.Node]:
    tex = unescape(tex)
    if _PAGE_BREAK.fullmatch(tex):
        return [nodes.Div(place=place, classes=("page-break",))]
    made: list[nodes.Node] = [nodes.Definitions(place=place, tex=tex)]
    if rest := re.sub(r"(?<!\\)%.*", "", Macros().define(tex)).strip():
        cause = f"raw LaTeX is not supported, so {rest.splitlines()[0][:40]} is left out."
        made.append(nodes.Unsupported(place=place, cause=cause))
    return made
