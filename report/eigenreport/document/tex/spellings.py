"""Rewrites the TeX that MathJax knows and our converter does not, as TeX that it does."""

import re

from .macros import Macros

_COMMANDS = Macros()
_COMMANDS.define(r"""
    \def\bm#1{\boldsymbol{#1}} \def\pmb#1{\boldsymbol{#1}} \def\mathbbm#1{\mathbb{#1}}
    \def\symbf#1{\boldsymbol{#1}} \def\mathds#1{\mathbb{#1}}
    \def\sim{\mathrel{∼}}
    \def\ket#1{\left|#1\right\rangle} \def\bra#1{\left\langle#1\right|}
    \def\braket#1{\left\langle#1\right\rangle}
    \def\ensuremath#1{#1} \def\textnormal#1{\text{#1}} \def\emph#1{\textit{#1}} \def\require#1{}
    \def\mathclap#1{#1} \def\smash#1{#1} \def\nolimits{} \def\allowbreak{} \def\qedhere{}
    \def\vert{| } \def\lvert{| } \def\rvert{| } \def\Vert{\|} \def\lVert{\|} \def\rVert{\|}
    \def\mathop#1{{#1}} \def\mathrel#1{\;{#1}\;} \def\mathbin#1{\,{#1}\,}
    \def\eqref#1{\text{(#1)}}
""")
_REWRITTEN = {
    r"\\\\\[\s*-?[\d.]+\s*[a-z]{2}\s*\]": r"\\\\",  # extra room below a row
    r":=": r"\\coloneqq ",
    r"\\not\s*=": r"\\neq ",
    r"(\\math(?:bb|bf|cal|scr|frak|rm|sf|tt|it))\s+(\w|\\[a-zA-Z]+)": r"\1{\2}",
    r"\\mathbb\{1\}": "𝟙",
    r"\\(?:mathbf|boldsymbol)\{0\}": "𝟎",
    r"\\(?:mathbf|boldsymbol)\{1\}": "𝟏",
    r"\\text\{\s*(\\text(?:bf|it|tt)\{[^{}]*\})\s*\}": r"\1",
}
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([a-z]+)\*?\}(\{\d+\})?")
_OPERATOR = re.compile(r"\\operatorname(\*?)\s*\{([^{}]*)\}(?=(\s*[_^])?)")
_MATRIX = r"\s*\{[pbBvV]matrix\*?\}"
_ALIGNED = ("align", "aligned", "alignat", "alignedat", "flalign", "eqnarray", "split")
_CENTRED = ("gather", "gathered", "multline")
_TEXT = re.compile(r"(\\(?:text(?:bf|it|rm|sf|tt)?|mbox)\s*\{)((?:[^{}$\\]|\\.|\$[^$]*\$)*)\}")


def convertible(tex: str) -> str:
    tex = _COMMANDS.expand(re.sub(r"(?<!\\)%.*\n", "\n", tex))
    for pattern, replacement in _REWRITTEN.items():
        tex = re.sub(pattern, replacement, tex)
    tex = _OPERATOR.sub(_operator, tex)
    if r"\begin{eqnarray" in tex:
        tex = re.sub(r"&(\s*(?:[=<>]|\\[a-z]+)?\s*)&", r"&\1", tex)
    tex = re.sub(r"\\\\\s*(?=\\end\b|$)", "", _ENVIRONMENT.sub(_environment, tex))
    tex = re.sub(r"(?<!\\)&\s*(?=\\end\b)", "&{}", tex)  # or the whole last row is lost
    # As a group, a matrix takes a power whole, and its brackets fit it and not its neighbours.
    tex = re.sub(rf"\\end{_MATRIX}", r"\g<0>}", re.sub(rf"\\begin{_MATRIX}", r"{\g<0>", tex))
    return _TEXT.sub(_text, tex)


def _operator(found: re.Match[str]) -> str:
    name = re.sub(r"\\[,;: ]", "\N{THIN SPACE}", found[2])
    return rf"\operatorname{{{name}}}" + r"\limits" * bool(found[1] and found[3])


def _environment(found: re.Match[str]) -> str:
    end, name = found[1], found[2]
    if name in ("equation", "displaymath", "subequations"):
        return ""
    if name in _ALIGNED:
        return rf"\{end}{{aligned}}" + (found[3] or "") * ("at" not in name)
    if name in _CENTRED:
        return rf"\{end}{{array}}" + "{c}" * (end == "begin") + (found[3] or "")
    return found[0].replace("dcases", "cases")


def _text(found: re.Match[str]) -> str:
    r"""The converter copies what is in `\text{}` into its XML, so it must be written as XML."""

    def as_xml(words: str) -> str:
        marks = r"\\([&%$#_ ])|(<|&(?!#x))"
        return re.sub(marks, lambda mark: f"&#x{ord(mark[0][-1]):x};", words)

    pieces = enumerate(re.split(r"(?<!\\)\$", found[2]))
    return "".join(
        f"{{{piece}}}" if n % 2 else f"{found[1]}{as_xml(piece)}}}" for n, piece in pieces if piece
    )
