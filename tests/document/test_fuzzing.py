"""Damaged Markdown, TeX and BibTeX give a page or a message with a place, and never a traceback.

FUZZ_ROUNDS in the environment asks for a longer run.
"""

import os
import random
import re

import pytest

from eigenreport.document.compose import compose
from eigenreport.document.tex.macros import Macros
from eigenreport.document.tex.typesetting import Typesetter
from eigenreport.model.errors import ReportError
from eigenreport.model.outcome import Outcome
from eigenreport.project.loading import load_project
from eigenreport.storage.cache import Cache
from eigenreport.writers.pdf.jobs import print_jobs
from prose import FIGURES, TABLE, site_of

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 60))
MARKDOWN = [
    "---\ntitle: A *title*\nauthor: [A, {name: B}]\nmacros: {R: x}\nabstract: So.\n---",
    "# Title {#sec-a .unnumbered}\n## Part {sec:b}\nSee @sec-a [Fig. -@fig-a; @tbl-a] \\eqref{e}.",
    "A *b* **c** ~~d~~ H~2~O x^2^ `e`{.f} [g]{#h .mark} <i>j</i> <https://k.org> [l](#h 'm') &amp;",
    "A note[^n] and^[one *inline*] [see @a, p. 3; -@b] @a [p. 4].\n\n[^n]: Its text.\n\n    More.",
    "- [x] a\n  1. b\n     > [!NOTE]\n     > c\n\n(a) d\n(b) e\n\ni. f\n\n(@) g\n\nTerm\n: Meaning",
    "| a | $|x|$ |\n|:--|--:|\n| 1 | `|` |\n\n: Caption {#tbl-a}\n\n| A line\n|   Another",
    "+---+---+\n| a | b |\n+===+==:+\n| 1 | 2 |\n+---+---+\n\n a   b\n--- ---\n 1   2",
    '::: {.callout-tip collapse="true" title="T"}\nA\n:::\n\n::: note Title\nB\n:::',
    "::: {#exr-a}\n## Name\nA\n:::\n\n::: {#sol-a}\nB[^s]\n:::\n\n[^s]: C\n\n## D {.solution}\nE",
    '::: {#fig-a layout="[[1,-1],[2]]"}\n![A](a.svg){#fig-b width=50%}\n\n![B](a.svg)\n\nC\n:::',
    ':::: columns\n::: {.column width="40%"}\nA\n:::\n::::\n\n::: panel-tabset\n## A\nB\n:::',
    '::: {.content-visible when-format="html"}\n{{< meta title >}} {{< pagebreak >}}\n:::',
    "$a$ \\(b\\)\n$$\nc \\label{e}\n$$ {#eq-c}\n\\begin{align}d\\tag{1}\\end{align}\n\\def\\e{f}",
    '```{#lst-a .python lst-cap="*A*"}\nc\n```\n\n```{=html}\n<b>d</b>\n```\n\\newpage',
    '<div class="solution"><img src="a.svg">\n<!-- a --></div>\n\n<table><td>\\emph{b}</table>',
]
JINJA = [
    '{{ figure("red", "A $\\theta$.") }} {{ table("t", rows=1, digits=2) }} {{ downloads("t") }}',
    '{% call finding(figure="red") %}{{ v }} ${{ v }}$ `{{ v }}`{% endcall %}{{ overview() }}',
    "{% for a in [1, 2] %}\n- {{ a|number }} {# b #}\n{% endfor %}\n{% raw %}{{{% endraw %}",
    "{% macro m(a) %}*{{ a }}*{% endmacro %}\n```\n{{ m(v)|upper|indent }}\n```",
]
TEX = [
    r"\newcommand{\a}[2][x]{#1^{#2}} \a{y} \a[z]w \let\b\a \def\c#1{\b#1} \c1",
    r"\DeclareMathOperator*{\m}{arg\,max} \m_x \text{a $b$ & <c} \mathbb 1 := \not= % d",
    r"\left[\begin{array}{|c|r} \hline 1 & 2 \\[2pt] \hline 3 & 4 \\ \hline \end{array}\right]",
    r"\begin{eqnarray} a &=& \frac{b}{\sqrt[3]{c}} \\ \bm{d} \end{eqnarray} \hspace{1em}",
]
BIBTEX = [
    '@string{j = "Nat" # {ure}}\n% a @comment\n@preamble{"b"}',
    '@article{a, author={M{\\"u}ller, Jr, H.-P. and van der Berg, A and others}, year=2001,\n'
    "  title={The {DNA} of $x$ \\& \\emph{b}}, journal=j, pages={1--2}, doi={10.1/a\\_b}}",
    '@incollection{b, editor="{A Body}", crossref={a}, date={2002-03}, booktitle={\\c{C} 5%},\n'
    "  url={https://a.org/~b}, edition=2, note={\\href{c}{d} \\LaTeX}}",
]
MARKS = [*"{}[]()<>$\\|#@^~*_`\"'&%=:-,.0 \t\n\r\0é²\u2028", "\n\n", "\n:::\n", "$$", "{{", " " * 4]


def mutated(seeds, chance):
    text = "\n\n".join(chance.sample(seeds, chance.randint(1, 3))) + "\n"
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(text) + 1)
        end, other = start + chance.choice((0, 1, 1, 3, 12)), chance.choice(seeds)
        borrowed = other[chance.randrange(len(other)) :][: chance.randint(1, 30)]
        repeated = text[start:end] * chance.choice((2, 2, 70))
        new = chance.choice(("", chance.choice(MARKS), chance.choice(MARKS), borrowed, repeated))
        text = text[:start] + new + text[end:]
    return text


def builds(project):
    outcome = Outcome({"v": "a_*b"}, {"t": TABLE}, FIGURES)
    try:
        described = load_project(project.folder / "report.toml", {})
        book = compose(described, {"one": outcome}, Cache(None))
        site_of(book), print_jobs(book)
    except ReportError as error:
        message = str(error)
    else:
        return True
    assert re.match(r"(templates/)?(one|works)\.\w+:\d+: ", message)
    assert not re.search(r"\b(Index|Key|Attribute|Recursion)Error", message) or "one.md" in message
    return False


@pytest.mark.parametrize(
    ("file", "seeds"),
    [("templates/one.md", MARKDOWN + JINJA), ("one.qmd", MARKDOWN), ("works.bib", BIBTEX)],
    ids=["template", "quarto", "bibtex"],
)
def test_damaged_files_build_or_are_refused_with_their_line(project, file, seeds):
    source = 'source = "one.qmd"' * (file == "one.qmd")
    project.write("report.toml", f'bibliography = "works.bib"\n[chapters.one]\n{source}')
    project.write("templates/one.md", "@a and [@b]")
    project.write("works.bib", "\n".join(BIBTEX))
    project.write("a.svg", FIGURES["red"])
    built = 0
    for seed in range(ROUNDS):
        project.write(file, mutated(seeds, random.Random(seed)).encode())
        try:
            built += builds(project)
        except Exception as error:
            error.add_note(f"seed {seed}: {(project.folder / file).read_text()!r}")
            raise
    assert built > ROUNDS / 10


def test_damaged_tex_is_set_or_refused():
    widths = []
    for seed in range(ROUNDS):
        macros = Macros()
        tex = macros.define(mutated(TEX, random.Random(seed)))
        try:
            widths.append(Typesetter(Cache(None))(macros.expand(tex), True).width)
        except ValueError as error:
            assert str(error)
    assert len(widths) > ROUNDS / 30
    assert all(abs(width) < 10_000 for width in widths)
