"""Macros, other spellings of TeX, and nested formulas."""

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
