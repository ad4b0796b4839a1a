"""Where TeX begins and ends in Markdown, and what computed text becomes inside it."""

import re
from itertools import takewhile
from unicodedata import normalize

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from ..source import ESCAPE, unescape
from .blocks import line_text, text_through

# As in Pandoc, dollars hug their formula, and no digit follows the second: "$5 or $10" are prices.
# So are "5$, or 10$", though "10$^{-3}$" is not, and no dollar closes before a power.
DOLLARS = r"(?!(?<=\d)\$[-–,.;:/)])\$(?![\s$])((?:\\.|[^\\$`])+)(?<!\s)\$(?!\d|\^[^[])"
_INLINE = re.compile(rf"{DOLLARS}|\\\((.+?)\\\)", re.S)
# To Markdown, `\[1\]` is a pair of escaped brackets, so what is inside must look like TeX.
_DISPLAY = re.compile(r"\$\$(.+?)\$\$|\\\[(?=\s|(?:(?!\\\]).)*[=^_\\](?!\]))(.+?)\\\]", re.S)
_LABEL = re.compile(r"\s*\{\s*#(?P<id>[\w.:-]+)[^{}]*\}")
_NAMED = rf"(?:[ \t]*\((?P<name>[^\s()$]+)\)|{_LABEL.pattern})?"
# Jupyter lets dollars stand off, as in "$ x_1 $". We do so for what looks like TeX.
_LOOSE = re.compile(r"\$(\s*[a-zA-Z]\s*|(?=[^$]*[\\^_=])(?![\d.,]+\s+[a-z]{2})[^$`]+)\$(?!\d)")
_ENVIRONMENT = re.compile(
    r"(\\begin\{(equation|align|gather|eqnarray|multline)(\*?)\}.+?\\end\{\2\3\})", re.S
)
MARK = re.compile(r"\\(label|tag)\*?\s*\{([^{}]*)\}|\\(?:nonumber|notag)\b")
_EQUATION = re.compile(rf"(?:{_DISPLAY.pattern}){_NAMED}\s*", re.S)
_COMPUTED = re.compile(f"(?:{ESCAPE.pattern})+")
_OPEN_TEXT = re.compile(r"\\(?:text[a-z]*|mbox)\s*\{[^}]*$")


def equation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An equation on lines of its own, with or without blank lines around it."""
    text = line_text(state, start)
    closing = {"$$": "$$", r"\[": r"\]"}.get(text[:2])
    if not closing or state.is_code_block(start):
        return False
    if silent and text.startswith("$$") and _is_open(state, start):
        return False
    inside = state.bMarks[start] + state.tShift[start] + 2
    text, last = text_through(state, start, end, state.src.find(closing, inside))
    if last + 1 < end and _LABEL.fullmatch(line_text(state, last + 1)):
        text += line_text(state, last := last + 1)
    found = _EQUATION.fullmatch(text)
    if not found or closing in (tex := found[1] or found[2]):
        return False
    if not silent:
        token = state.push("equation", "", 0)
        token.content, token.map, state.line = tex, [start, last + 1], last + 1
        token.info = unescape(found["name"] or found["id"] or "")
    return True


def _is_open(state: StateBlock, line: int) -> bool:
    """Whether a `$$` within the lines of text just above still waits for its end."""
    above = takewhile(lambda number: not state.isEmpty(number), range(line - 1, -1, -1))
    return sum(line_text(state, number).count("$$") for number in above) % 2 == 1


def formula(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    if text.startswith(r"\[", start) and text.find(r"\]", start) < 0:
        return False  # the pattern would take far longer to find that out
    display = _DISPLAY.match(text, start, state.posMax)
    environment = _ENVIRONMENT.match(text, start, state.posMax)
    found = display or environment or _INLINE.match(text, start, state.posMax)
    if not found and state.env["source"].is_jupyter:
        found = _LOOSE.match(text, start, state.posMax)
    if not found:
        if text.startswith("$$", start) and text[start - 1 : start] in ("", "\n") and not silent:
            state.push("slip", "", 0).content = "'$$' is never closed."
            state.pos += 2
            return True
        return False
    label = display and _LABEL.match(text, found.end(), state.posMax)
    if not silent:
        # `$$x$$` in the middle of a line stays there.
        is_set_apart = (
            environment
            or label
            or (display and (found[2] or "\n" in found[0] or state.env["source"].is_quarto))
        )
        token = state.push("inner_equation" if is_set_apart else "formula", "", 0)
        token.content = found[1] or found[2]
        token.info = label["id"] if label else ""
    state.pos = (label or found).end()
    return True


def to_tex(markdown: str) -> str:
    """Numbers as the filters write them become TeX's; no mark in a value acts as a command."""

    def computed(found: re.Match[str]) -> str:
        is_in_text = bool(_OPEN_TEXT.search(markdown, 0, found.start()))
        return "".join(_as_character(mark, is_in_text) for mark in unescape(found[0]))

    tex = _COMPUTED.sub(computed, MARK.sub("", markdown).strip())
    return re.sub("[⁻⁰¹²³⁴-⁹]+", lambda up: f"^{{{normalize('NFKC', up[0])}}}", tex)


def _as_character(mark: str, is_in_text: bool) -> str:
    if mark in "\\{}^~_&#$" or (is_in_text and mark == "%"):
        reference = f"&#x{ord(mark):x};"
        return reference if is_in_text else rf"\text{{{reference}}}"
    return mark if is_in_text else {",": "{,}", "%": r"\%"}.get(mark, mark)
