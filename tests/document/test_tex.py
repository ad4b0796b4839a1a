"""Macros, other spellings of TeX, and nested formulas."""

from xml.etree import ElementTree

import pytest
from ziamath.nodes import Mrow

from eigenreport.document import nodes
from eigenreport.document.tex import rows
from eigenreport.document.tex.macros import Macros
from eigenreport.document.tex.typesetting import Typesetter
from eigenreport.storage.cache import Cache
from prose import book_of
from sources import qmd, stored_book


def typeset(tex):
    return Typesetter(Cache(None))(tex, True)


def formulas(book):
    return [node.tex for page in book.pages for node in page.tree.find_all(nodes.Formula)]


@pytest.mark.parametrize(
    ("definitions", "tex", "expected"),
    [
        (r"\newcommand{\R}{\mathbb{R}}", r"\R^2 \Rightarrow \\R", r"\mathbb{R}^2 \Rightarrow \\R"),
        (r"\newcommand\f[2]{#2-#1}", r"\f{a_{1}} b", "b-a_{1}"),
        (r"\newcommand{\n}[2][2]{#2_#1}", r"\n{x} \n[1]{y}", "x_2 y_1"),
        (r"\def\a#1{\alpha#1}\def\b{\a x}", r"\b", r"\alpha x"),
        (r"\DeclareMathOperator*{\m}{m}", r"\m", r"\operatorname*{m}"),
        (r"\let\old\vec \renewcommand{\vec}[1]{\old{#1}'}", r"\vec x", r"\vec{x}'"),
        (r"\def\a{1}\providecommand{\a}{2}", r"\a", "1"),
    ],
)
def test_expansion(definitions, tex, expected):
    macros = Macros()
    assert macros.define(definitions).strip() == ""
    assert macros.expand(tex) == expected


@pytest.mark.parametrize("definition", [r"\def\a{\a}", r"\def\a{\a\a}", r"\def\a#1{}"])
def test_a_macro_without_end(definition):
    macros = Macros()
    macros.define(definition)
    with pytest.raises(ValueError, match="macro"):
        macros.expand(r"\a")


def test_macros_are_declared_once(project):
    one = "---\nmacros: {b: '2'}\n---\n\\def\\c{3}\n\n"
    one += "$\\def\\d{4}$\n\n::: hidden\n$$\\def\\e{5}$$\n:::"
    book = book_of(project, one, settings=r"macros = '\def\a{1}'", two=r"$\a+\b+\c+\d+\e$")
    assert formulas(book) == ["1+2+3+4+5"]


def test_macros_in_quartos_headers(project):
    project.write("head.html", r'MathJax = {tex: {macros: {R: "\\Re", n: ["\\bar{#1}", 1]}}}')
    front = "---\ninclude-in-header:\n  - head.html\n  - text: \\def\\a{1}\n---"
    assert formulas(stored_book(qmd(project, front, r"$\R\n x\a$"))) == [r"\Re\bar{x}1"]


@pytest.mark.parametrize(
    ("tex", "same"),
    [
        (
            r"\begin{eqnarray} a &=& b \\[5pt] &<& c \\ \end{eqnarray}",
            r"\begin{aligned} a &= b \\ &< c \end{aligned}",
        ),
        (r"\mathbb R \not= \mathop{x}", r"\mathbb{R} \neq {x}"),
        (r"\text{if $x_1$}", r"\text{if }{x_1}"),
        ("a % b\n+ c", "a + c"),
    ],
)
def test_other_spellings(tex, same):
    assert typeset(tex) == typeset(same)


def nested(depth):
    return r"\left(\frac{1}{1+" * depth + "x" + r"}\right)" * depth


def test_remembering_rows_changes_no_picture(monkeypatch):
    remembered = typeset(nested(3))
    monkeypatch.setattr(rows, "remember_rows", lambda mathml: None)
    assert typeset(nested(3)) == remembered


def test_nesting_takes_linear_work_up_to_its_limit(monkeypatch):
    made = []
    monkeypatch.setattr(rows, "Mrow", lambda *given, **how: made.append(1) or Mrow(*given, **how))
    typeset(nested(12))
    assert len(made) < 300
    with pytest.raises(ValueError, match="nested too deeply"):
        typeset(nested(40))


def test_a_matrix_keeps_a_last_row_that_ends_blank():
    blank, filled = (
        typeset(rf"\begin{{matrix}} 1 & 1 \\ 1 & {last} \end{{matrix}}") for last in " 1"
    )
    assert blank.height == pytest.approx(filled.height, abs=0.05)


def test_a_matrix_takes_a_power_as_a_whole():
    matrix = r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}"
    assert 0.3 < typeset(matrix + "^T").width - typeset(matrix).width < 0.8


def rules_in(tex):
    """Those that stand, and those that lie, as shares of the formula's width and height."""
    picture = ElementTree.fromstring(typeset(tex).svg)
    left, top, width, height = map(float, picture.get("viewBox").split())
    bars = [
        {key: float(bar.get(key)) for key in ("x", "y", "width", "height")}
        for bar in picture.iterfind(".//{*}rect")
    ]
    standing = [(bar["x"] - left) / width for bar in bars if bar["height"] > bar["width"]]
    return standing, [(bar["y"] - top) / height for bar in bars if bar["height"] < bar["width"]]


@pytest.mark.parametrize(
    ("columns", "body", "standing", "lying"),
    [
        ("cc|c", r"1 & 1 & 1 \\ 1 & 1 & 1", [2 / 3], []),
        ("*{3}{c}|c", "1 & 1 & 1 & 1", [3 / 4], []),
        ("|c||c|", r"\hline 1 & 1 \\ \hline 1 & 1 \\ \hline", [0, 0.47, 0.53, 1], [0, 0.5, 1]),
        ("c|c", r" & 1 \\ \hline 1 & ", [0.5], [0.5]),
        ("cc", "1 & 1", [], []),
    ],
)
def test_an_array_has_its_rules(columns, body, standing, lying):
    found = rules_in(rf"\begin{{array}}{{{columns}}}{body}\end{{array}}")
    assert found == (pytest.approx(standing, abs=0.08), pytest.approx(lying, abs=0.08))
