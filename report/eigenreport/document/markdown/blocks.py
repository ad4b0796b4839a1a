"""Our block rules: front matter, fenced divs, and the names of headings."""

import re
from bisect import bisect_left
from itertools import pairwise, takewhile

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from ..source import Source, unescape
from .attributes import ANY_BRACES, BRACES, Attributes, read_attributes

MOST_LINES_OF_TEX = 1000

_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:#.*\n)*[\w-]+:(?s:.*?)\n)(?:---|\.\.\.)[ \t]*(?=\n|$)")
_VERBATIM_HTML = re.compile(r"<(?:[!?]|script|style|pre|code|svg|textarea)", re.I)
_CLOSING = re.compile(r":{3,}[ \t]*")
_OPENING = re.compile(
    rf":{{3,}}[ \t]*(?:(?P<braces>{ANY_BRACES})|(?P<word>\{{.*|[\w.#]\S*))(?P<title>.*)"
)
_HEADING_END = re.compile(rf"(?:\{{sec:(?P<name>[\w&#;-]+)\}}|(?P<braces>{BRACES}))$")


def line_text(state: StateBlock, line: int) -> str:
    """Without its indent, and without the markers of the lists and quotes that it is in."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def text_through(state: StateBlock, start: int, end: int, position: int) -> tuple[str, int]:
    """The lines from `start` to that which holds `position`, and the last one's number.

    No text if there is no such line, or if it is so far off that it cannot end this block.
    """
    last = bisect_left(state.eMarks, position)
    if position < 0 or last >= min(end, start + MOST_LINES_OF_TEX):
        return "", start
    return "\n".join(line_text(state, line) for line in range(start, last + 1)), last


def push_inline(state: StateBlock, text: str, line: int) -> None:
    token = state.push("inline", "", 0)
    token.content, token.map, token.children = text.strip(), [line, line + 1], []


def front_matter(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if start or state.level or not (found := _FRONT_MATTER.match(state.src)):
        return False
    state.line = found[0].count("\n") + 1
    token = state.push("front_matter", "", 0)
    token.content, token.map = found[1], [start, state.line]
    return True


def div_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Either line of a div. They are paired when the tree is built, so `:::` in code is safe."""
    text = line_text(state, start)
    opening = _OPENING.fullmatch(text)
    if state.is_code_block(start) or not (opening or _CLOSING.fullmatch(text)):
        return False
    if silent:
        return True
    state.line = start + 1
    if not opening:
        state.push("div_end", "", 0).map = [start, start + 1]
        return True
    token = state.push("div_start_open", "", 1)
    token.map, token.info = [start, start + 1], unescape(opening["word"] or "").rstrip(":")
    token.meta["attributes"] = read_attributes(opening["braces"] or token.info)
    push_inline(state, re.sub(r"\s:+\s*$", "", opening["title"]), start)
    state.push("div_start_close", "", -1)
    return True


def html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Raw HTML runs up to a blank line, but not past either line of a div."""
    text = line_text(state, start)
    if not silent and text.startswith("<") and not text.startswith("<!--"):
        lines = takewhile(lambda line: not state.isEmpty(line), range(start, end))
        end = next((line for line in lines if div_fence(state, line, end, True)), end)
    if not rules_block.html_block(state, start, end, silent):
        return False
    if not silent and _holds_markdown(token := state.tokens[-1], state.env["source"]):
        token.type, token.children = "inline", []
    return True


def _holds_markdown(html: Token, source: Source) -> bool:
    """Quarto reads the text between tags as Markdown, and Jupyter finds the formulas there."""
    is_read = source.is_quarto or (source.is_jupyter and html.content.count("$") > 1)
    return is_read and not _VERBATIM_HTML.search(html.content)


def heading_attributes(state: StateCore) -> None:
    """Takes `{sec:name}` or `{#sec-name .class}` off the end of each heading."""
    for opening, title in pairwise(state.tokens):
        if opening.type == "heading_open" and (found := _HEADING_END.search(title.content)):
            named = Attributes(f"sec-{unescape(found['name'] or '')}", (), {})
            opening.meta["attributes"] = named if found["name"] else read_attributes(found[0])
            title.content = title.content[: found.start()].rstrip()
