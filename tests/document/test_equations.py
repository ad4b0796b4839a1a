"""The lines of an `align` are numbered as LaTeX numbers them."""

import re

import pytest

from eigenreport.document import nodes
from prose import article_of, book_of, text_of

MATRIX = r"\begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix}"


def book_with(project, name, body, after=""):
    return book_of(project, f"# One\n\n\\begin{{{name}}}\n{body}\n\\end{{{name}}}\n\n{after}")


def lines_of(book):
    return list(book.chapters[0].tree.find_all(nodes.EquationLine))


@pytest.mark.parametrize(
    ("name", "body", "numbers"),
    [
        ("align", r"a &= b \label{x} \\ c &= d \label{y}", {0: "1", 1: "2"}),
        ("align", r"a &= b \\ &= c \nonumber \\[2pt] &= d \label{y} \\", {0: "1", 2: "2"}),
        ("align", r"a &= b \tag{A} \\ c &= d \label{y}", {0: "A", 1: "1"}),
        ("align*", r"a &= b \\ c &= d \tag{B}", {1: "B"}),
        ("align", r"a &= b \\ c &= d", {}),
        ("gather", rf"{MATRIX} \label{{x}} \\ \sum_{{\substack{{i \\ j}}}} c", {0: "1", 1: "2"}),
        ("eqnarray", r"a &=& b \notag \\ c &=& d \label{y}", {1: "1"}),
        ("multline", r"a + b \label{x} \\ + c", {}),
    ],
)
def test_which_lines_have_numbers(project, name, body, numbers):
    lines = lines_of(book_with(project, name, body))
    assert {line.row: line.number for line in lines} == numbers
    assert all(0 < line.level < 1 for line in lines)


def test_each_reference_leads_to_its_own_line(project):
    after = r"See \eqref{y}, \eqref{x} and \eqref{z}." + "\n\n$$ e \\label{z} $$"
    article = article_of(book_with(project, "align", r"a \label{x} \\ b \\ c \label{y}", after))
    assert "See (3), (1) and (4)." in text_of(article)
    assert re.search(r'id="one-eq-y"[^>]*>\(3\)<', article)


def test_a_number_stands_beside_its_line_however_tall_the_others_are(project):
    tall, short = lines_of(book_with(project, "align", rf"a &= {MATRIX} \label{{x}} \\ b &= c"))
    assert 0.3 < tall.level < 0.45
    assert 0.9 < short.level < 1
