"""Quarto's everyday Markdown, and Markdown as people type it, in each kind of source."""

import base64
import re

import pytest
from PIL import Image

from eigenreport import ReportError
from eigenreport.document import nodes
from projects import pdf_pages
from prose import article_of, book_of, pdf_of, text_of
from sources import ipynb, markdown, png, qmd, stored_book

TABLE = "| a | b |\n|---|---|\n| 1 | 2 |\n"


def build(project, kind, text):
    project.write("a.png", base64.b64decode(png()))
    text = f"# One\n\n{text}\n"
    if kind == "template":
        return book_of(project, text)
    if kind == "ipynb":
        return stored_book(ipynb(project, markdown(text)))
    return stored_book(qmd(project, text, name=f"lesson.{kind}"))


def body(book):
    return article_of(book, book.chapters[0].name).partition("</h1>")[2]


def words(book):
    return " ".join(text_of(re.sub(r"</(p|li|t[dh]|d[td]|div)>", " ", body(book))).split())


@pytest.fixture(params=["template", "md", "qmd", "ipynb"])
def kind(request):
    return request.param


READS_AS = {
    "![Cap](a.png){#fig-a}\n\n@fig-a, @Fig-a, [-@fig-a], [Fig. @fig-a], [@fig-a; @fig-a].": (
        "Figure 1 Cap Figure 1, Figure 1, 1, Fig. 1, Figure 1, Figure 1."
    ),
    "::: {#fig-w layout-ncol=2}\n![A](a.png){#fig-a}\n![B](a.png){#fig-b}\n\nAll\n:::\n@fig-b": (
        "(a) A (b) B Figure 1 All Figure 1 (b)"
    ),
    f"{TABLE}\n: *Cap* {{#tbl-t}}\n\n@tbl-t": "Table 1 Cap a b 1 2 Table 1",
    f"::: {{#tbl-t}}\n{TABLE}\nCap\n:::": "Table 1 Cap a b 1 2",
    "+---+---+\n| a | b |\n+===+===+\n| 1 | 2 |\n| 3 |   |\n+---+---+": "a b 1 3 2",
    "a    b\n---  ---\n1    2": "a b 1 2",
    "So $$x = 1$$ {#eq-x} by @eq-x.": "So (1) by Equation 1.",
    r"\begin{equation} x \label{eq:x} \end{equation}" "\nBy \\eqref{eq:x}.": "(1) By (1).",
    "$$x$$ {#eq-a:1}\n\n[@eq-a:1]": "(1) Equation 1",
    r"$$x \tag{A}$$": "(A)",
    '```{#lst-a .sql lst-cap="Cap"}\nX\n```\n@lst-a': "X Listing 1 Cap Listing 1",
    "::: callout-tip\n## Title\nText\n:::": "Tip Title Text",
    '::: {#nte-a .callout-note title="T"}\nText\n:::\n@nte-a': "Note 1 T Text Note 1",
    "## Preface {-}\n`a`{.python} [b](https://c.org){target=_blank} [d]{.e}": "Preface a b d",
    "[a]{.content-visible when-format=html}[b]{.content-hidden unless-format=pdf}": "a",
    "::: {.hidden}\nSecret\n:::\nA^[Note]": "A[1] Note",
    "{{{< meta a >}}} {{< kbd Ctrl-C >}}{{< pagebreak >}}\n\n\\newpage": "{{< meta a >}} Ctrl-C",
    "```{=html}\n<b>a</b>\n```": "a",
    "From ~5 to ~10, x^2+y^2, me@sec-x.org, @property, E. coli\np. 3": (
        "From ~5 to ~10, x^2+y^2, me@sec-x.org, @property, E. coli p. 3"
    ),
    "It costs $5, or $10.": "It costs $5, or $10.",
    "```\n{{ a }} {% b %}\n```": "{{ a }} {% b %}",
    "> [!NOTE]\n> Text\n\n- [x] Done": "Note Text Done",
    "![Cap[^a]](a.png){#fig-a}\n\n[^a]: Text": "Figure 1 Cap[1] Text",
}


@pytest.mark.parametrize(("text", "expected"), READS_AS.items())
def test_what_the_reader_reads(project, kind, text, expected):
    book = build(project, kind, text)
    assert (words(book), book.warnings) == (expected, [])


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("H~2~O and m^-2^", "H<sub>2</sub>O and m<sup>-2</sup>"),
        ("Term\n: Meaning", "<dt>Term</dt>\n<dd>Meaning"),
        ("b. One\nc. Two", '<ol start="2" style="list-style:lower-alpha">'),
        ("1. One\n   i) Two", '<ol style="list-style:lower-roman">'),
        ("| One\n| Two", "One<br>"),
        ("::: {.callout-note collapse=true}\nA\n:::", '<details class="callout note">'),
        ('::: {layout="[[3,1]]"}\nA\n\nB\n:::', 'style="width:75.0%"'),
        ('::: {layout="[1,-2,1]"}\nA\n\nB\n:::', '25.0%"><p>B'),
        ('[a]{#b .c style="color:red"} [to](#b)', '<span id="b" class="c" style="color:red">'),
        (f"![A](data:image/png;base64,{png()})", 'src="files/'),
        ('<a href="a.png">A</a>', 'href="files/'),
    ],
)
def test_markup(project, kind, text, markup):
    assert markup in body(build(project, kind, text))


def test_where_formulas_are(project, kind):
    text = "10$^{-3}$\n$$a+1$$\nand \\[ b+1 \\]\n\n| c | d |\n|---|---|\n| $|x|$ | e |"
    found = build(project, kind, text).chapters[0].tree.find_all(nodes.Node)
    assert [(type(node).__name__, node.tex) for node in found if hasattr(node, "tex")] == [
        ("Formula", "^{-3}"),
        ("Equation", "a+1"),
        ("Equation", "b+1"),
        ("Formula", "|x|"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{{< env HOME >}}", "shortcode 'env'"),
        ("{{< meta nothing >}}", "has no value"),
        ("\\begin{tikzpicture}\nx\n\\end{tikzpicture}", "raw LaTeX"),
        ("```{=typst}\n#x\n```", "raw typst"),
        ("[a]{key=value}", "'key'"),
        ('::: {layout="[[1"}\nA\n:::', "layout cannot be read"),
        ("[@nobody]", "refers to nothing"),
    ],
)
def test_what_is_not_supported_is_named(project, kind, text, cause):
    book = build(project, kind, text)
    (warning,) = book.warnings
    assert cause in warning and re.search(r"(:|line )3: ", warning)
    assert not set("{}\\#") & set(words(book))


@pytest.mark.parametrize(
    "text", ["@fig-none", "::: hint\nA\n:::", ":::", "::: tip\nA", f"{TABLE}| 1 | 2 | 3 |"]
)
def test_a_slip_stops_a_template_and_is_a_warning_elsewhere(project, text):
    assert len(build(project, "qmd", text).warnings) == 1
    with pytest.raises(ReportError, match=r"one\.md:\d"):
        build(project, "template", text)


@pytest.mark.parametrize("text", ["::: solution\nA", "::: solution\nA\n:::\nB\n:::"])
def test_solutions_that_do_not_pair_up_stop_every_build(project, kind, text):
    with pytest.raises(ReportError, match=":::"):
        build(project, kind, text)


def test_paper_shows_every_tab_and_unfolds_callouts(project):
    text = (
        "::: panel-tabset\n## First\nAaa\n## Second\nBbb\n:::\n\n"
        "::: {.callout-note collapse=true}\nCcc\n:::\n\n"
        "::: {.content-visible when-format=pdf}\n![Ddd](a.png){#fig-a}\n:::\n"
        "::: {.content-visible when-format=html}\n![Eee](a.png){#fig-a}\n:::\n"
    )
    book = build(project, "qmd", text)
    assert "First Aaa Second Bbb NOTE Ccc Figure 1 Ddd" in " ".join(pdf_pages(pdf_of(book)))
    assert words(book).endswith("Figure 1 Eee") and not book.warnings


def test_front_matter_and_variables_fill_shortcodes_and_conditions(project):
    project.write("_variables.yml", "a:\n  b: '*Bee*'")
    text = (
        "---\ntitle: T\nshow: true\n---\n{{< meta title >}} {{< var a.b >}} "
        "[x]{.content-visible when-meta=show}[y]{.content-hidden when-meta=show}"
        "[z]{.content-hidden when-profile=student}"
    )
    assert words(stored_book(qmd(project, text))) == "T Bee x"


def test_markup_in_front_matter(project):
    front = "---\ntitle: \\foo{A} {{< meta b >}}\nb: B\nsubtitle: '[C]{.solution}'\n---"
    book = stored_book(qmd(project, front, "{{< meta title >}}"))
    assert (book.pages[0].heading.text, words(book)) == ("A B", "A")


def test_links_between_files_and_pictures_that_browsers_lack(project, kind):
    Image.new("I;16", (2, 2)).save(project.folder / "a.tif")
    name = "one.md" if kind == "template" else f"lesson.{kind}"
    html = body(build(project, kind, f"## Two\n\n[A]({name}#two) [![B](a.tif){{#fig-b}}](a.png)"))
    assert re.search(r'href="#\w+-sec-two"', html) and re.search(r'src="files/\w+/a.png"', html)
    assert "Figure\N{NO-BREAK SPACE}1" in html


def test_a_character_that_the_maths_font_lacks_is_named(project):
    assert "has no '字'" in build(project, "qmd", "$\\text{字}$").warnings[0]


def test_each_kind_of_source_keeps_its_own_habits(project):
    text = "![Cap](a.png)\n\na--b $ x_1 $"
    assert words(build(project, "qmd", text)) == "Cap a–b $ x_1 $"
    assert words(build(project, "ipynb", text)) == "a--b"
    assert words(build(project, "template", text)) == "a--b $ x_1 $"


def test_a_stated_name_comes_before_one_made_from_a_title(project):
    one = "# One\n## Fit\n## Lines {#sec-fit}\n"
    book = book_of(project, one, two="# Two\n## Fit", three="# Three\n@sec-fit--so")
    assert text_of(article_of(book, "three")).split()[-2:] == ["Section", "1.2--so"]


def test_unclosed_html_ends_with_its_cell(project):
    book = stored_book(ipynb(project, markdown("# One\n<center>$a_1$"), markdown("After")))
    assert re.search(r"(?s)<center><svg.*</center><p>After", body(book))
