r"""An author's TeX macros: `\newcommand` and its kin are read, and their uses written out."""

import re
from typing import NamedTuple

MOST_USES = 2000  # in one formula; more means that a macro calls itself
LONGEST = 50_000

DEFINITION = re.compile(
    r"\\(?P<how>(?:re)?newcommand|providecommand|DeclareMathOperator|[gex]?def|let)(?P<star>\*?)\s*"
    r"(?P<brace>\{\s*)?(?P<name>\\[a-zA-Z]+)(?(brace)\s*\})\s*=?"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^]]*)\])?|(?P<parameters>(?:#\d)+))?"
)
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)", re.S)
_TOKEN = re.compile(rf"{_COMMAND.pattern}|\S", re.S)
_OF_MATHJAX = re.compile(r"""([a-zA-Z]+)["']?\s*:\s*\[?\s*(["'])(.*?\\\\.*?)\2""")
_OPTIONAL = re.compile(r"\s*\[([^]]*)\]")


class _Macro(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None  # of the first argument
    is_final: bool = False  # its body means TeX's own command, whatever is defined later


class Macros:
    def __init__(self) -> None:
        self.known: dict[str, _Macro] = {}

    def define(self, tex: str) -> str:
        """Learn the definitions in `tex`, and return the rest of it."""
        rest, position = "", 0
        while found := DEFINITION.search(tex, position):
            try:
                body, end = _argument(tex, found.end())
            except ValueError:
                break
            if found["how"] == "DeclareMathOperator":
                body = rf"\operatorname{found['star']}{{{body}}}"
            count = int(found["count"] or (found["parameters"] or "").count("#"))
            if found["how"] == "let":
                self.known[found["name"]] = self.known.get(body, _Macro(body, is_final=True))
            elif found["how"] != "providecommand" or found["name"] not in self.known:
                self.known[found["name"]] = _Macro(body, count, found["default"])
            rest, position = rest + tex[position : found.start()], end
        return rest + tex[position:]

    def expand(self, tex: str) -> str:
        """Raises ValueError if that has no end."""
        position = uses = 0
        while found := _COMMAND.search(tex, position):
            if not (macro := self.known.get(found[0])):
                position = found.end()
                continue
            if (uses := uses + 1) > MOST_USES or len(tex) > LONGEST:
                raise ValueError(f"the macro {found[0]} has no end")
            body, end = _applied(macro, tex, found.end())
            tex, position = _joined([tex[: found.start()], body, tex[end:]]), found.start()
            position += len(body) * macro.is_final
        return tex


def definition(name: str, body: str) -> str:
    count = max(map(int, re.findall(r"#(\d)", body)), default=0)
    return rf"\newcommand\{name}[{count}]{{{body}}}"


def from_mathjax(script: str) -> str:
    """The definitions in MathJax's settings: `macros: {R: "…", norm: ["…", 1]}`."""
    entries = _OF_MATHJAX.findall("".join(re.split(r"[mM]acros\W*:", script)[1:]))
    return "".join(definition(name, body.replace("\\\\", "\\")) for name, _, body in entries)


def _applied(macro: _Macro, tex: str, position: int) -> tuple[str, int]:
    """The body with the arguments that begin at `position`, and where those end."""
    given = []
    if macro.default is not None:
        optional = _OPTIONAL.match(tex, position)
        given.append(optional[1] if optional else macro.default)
        position = optional.end() if optional else position
    while len(given) < macro.arguments:
        argument, position = _argument(tex, position)
        given.append(argument)
    by_mark = {f"#{number}": argument for number, argument in enumerate(given, 1)}
    pieces = [by_mark.get(part, part) for part in re.split(r"(#\d)", macro.body)]
    if sum(map(len, pieces)) > LONGEST:
        raise ValueError(f"a macro grows past {LONGEST:,} characters")
    return _joined(pieces), position


def _argument(tex: str, position: int) -> tuple[str, int]:
    """One token or what one pair of braces holds, and where that ends."""
    depth, start = 0, position
    for token in _TOKEN.finditer(tex, position):
        if not depth:
            start = token.end()
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth < 0:
            break
        if not depth:
            return tex[start : token.start()] if token[0] == "}" else token[0], token.end()
    raise ValueError("a macro lacks an argument")


def _joined(pieces: list[str]) -> str:
    """A command's name must not run on into the letters of the next piece."""
    tex = ""
    for piece in pieces:
        runs_on = piece[:1].isalpha() and re.search(r"\\[a-zA-Z]+$", tex[-40:])
        tex += f" {piece}" if runs_on else piece
    return tex
