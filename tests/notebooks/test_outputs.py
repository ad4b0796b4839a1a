"""How outputs look in pages and PDFs. They are stored ones, so no cell runs."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from eigenreport import ReportError
from eigenreport.document import nodes
from eigenreport.document.plain_text import plain_text
from projects import pdf_pages
from prose import article_of, pdf_of, site_of, text_of
from sources import code, ipynb, markdown, png, stored_book, stream

RED, BLUE = {"image/png": png("red")}, {"image/png": png("blue")}
CHART = {
    "application/vnd.plotly.v1+json": {"data": [{"type": "bar", "y": [1, 2], "name": "</script>"}]}
}


def shown(project, *cells):
    book = stored_book(ipynb(project, *cells))
    return book, article_of(book, "index")


def rows_of(book):
    rows = book.pages[0].tree.find_all(nodes.Row)
    return [[plain_text(cell.children) for cell in row.children] for row in rows]


def test_printed_text_stays_text_and_looks_as_in_a_terminal(project):
    pieces = [
        stream("\x1b[31m<b>*a*</b>\x1b[0m\n 10%"),
        stream("\r100%\n"),
        stream("Mind", "stderr"),
    ]
    _, page = shown(project, code("x", *pieces), code("#| warning: false\ny", *pieces[2:]))
    printed = re.findall(r'(?s)<pre class="printed (\w+)"[^>]*>(.*?)</pre>', page)
    assert printed == [("stdout", "&lt;b&gt;*a*&lt;/b&gt;\n100%"), ("stderr", "Mind")]


@pytest.mark.parametrize(
    "option, wanted",
    [
        ("label: a", {"source", "answer"}),
        ("echo: false", {"answer"}),
        ("output: false", {"source"}),
        ("eval: false", {"source"}),
        ("include: false", set()),
        ("tags: [remove-input]", {"answer"}),
    ],
)
def test_what_is_hidden_is_in_no_file(project, option, wanted):
    book, _ = shown(project, code(f"#| {option}\nxxsource", stream("xxanswer")))
    everything = b" ".join(site_of(book).values()) + " ".join(pdf_pages(pdf_of(book))).encode()
    assert set(re.findall(r"xx(source|answer)", everything.decode(errors="replace"))) == wanted


def test_captions_parts_and_references(project):
    parts = (
        "#| label: fig-two\n#| fig-cap: Both $x^2$\n#| fig-subcap: [Red, Blue]\n#| layout-ncol: 2"
    )
    book, page = shown(
        project,
        markdown("@fig-one, @fig-two, @fig-two-2, @tbl-t"),
        code("#| label: fig-one\n#| fig-cap: One\n#| fig-alt: Alt\nx", stream("Said"), RED),
        code("#| fig-cap: Loose\nx", RED),
        code(f"{parts}\nx", RED, BLUE),
        code("#| label: tbl-t\n#| tbl-cap: T\nx", {"text/markdown": "|a|\n|-|\n|1|"}),
    )
    assert "Figure 1, Figure 2, Figure 2 (b), Table 1" in text_of(page).replace("\xa0", " ")
    captions = [
        text_of(one).strip() for one in re.findall(r"(?s)<figcaption.*?</figcaption>", page)
    ]
    assert captions == [
        "Figure\xa01 One",
        "Loose",
        "(a) Red",
        "(b) Blue",
        "Figure\xa02 Both",
        "Table\xa01 T",
    ]
    assert re.findall(r'<img [^>]*alt="(\w+)"', page) == ["Alt", "Loose", "Red", "Blue"]
    assert page.index("Said") < page.index("<figure")
    assert page.count("width:50.0%") == 2
    assert sum(len(sheet.images) > 0 for sheet in PdfReader(pdf_of(book)).pages) > 0


def test_code_folds_on_screen(project):
    _, page = shown(project, code("#| code-fold: true\n#| code-summary: How\nx"))
    assert re.search(r"<details class=\"listing\"><summary>How</summary>", page)


def test_a_frame_with_levels_becomes_one_table(project):
    columns = pd.MultiIndex.from_product([["x"], ["min", "max"]])
    index = pd.MultiIndex.from_tuples([("a", 1), ("a", 2)], names=["g", "n"])
    frame = pd.DataFrame([["<i>", 2.5], ["*b*", np.nan]], index, columns)
    book, _ = shown(project, code("x", {"text/html": frame.to_html()}))
    assert rows_of(book) == [
        ["g", "n", "x · min", "x · max"],
        ["a", "1", "<i>", "2.5"],
        ["a", "2", "*b*", "NaN"],
    ]


@pytest.mark.parametrize("styled", [False, True])
def test_wide_frames_and_long_lines_are_whole_on_paper(project, styled):
    frame = pd.DataFrame([range(7000, 7040)], columns=[f"column{n:02}" for n in range(40)])
    html = (frame.style if styled else frame).to_html()
    book, _ = shown(
        project, code("c" * 300 + "END", {"text/html": html}, stream("p" * 300 + "FIN"))
    )
    words = []
    for page in PdfReader(pdf_of(book)).pages:

        def keep(text, matrix, own, *_, width=page.mediabox.width):
            assert own[4] * matrix[0] + matrix[4] < width - 60 or not text.strip()
            words.append(text.strip())

        page.extract_text(visitor_text=keep)
    assert all(str(word) in "".join(words) for word in [*frame, *frame.iloc[0], "END", "FIN"])


def test_html_keeps_to_its_box(project):
    html = "</div></article><style>p {color: red}</style><div><b>open"
    _, page = shown(project, code("x", {"text/html": html}), markdown("After"))
    assert "<style>.markup { p {color: red} }</style><div><b>open</b></div></div>" in page
    assert page.count("<div") == page.count("</div>")


def test_the_richest_form_wins(project):
    plain = {"text/plain": "PLAIN"}
    forms = [
        {"text/markdown": "**m**"},
        {"text/latex": "$$a^2$$"} | RED,
        BLUE,
        {"text/html": "<u>h</u>"},
    ]
    _, page = shown(project, code("x", *(plain | form for form in forms)))
    assert "PLAIN" not in page
    assert page.count("<img") == 1
    assert all(mark in page for mark in ("<strong>m</strong>", 'class="equation"', "<u>h</u>"))


def test_what_paper_cannot_show_is_said(project):
    widget = {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "Slider()"}
    script = {"text/html": "<div id=a></div><script>1<2</script>", "text/plain": "<a.Map at 0x1f>"}
    book, page = shown(project, code("x", CHART, CHART | RED, script, widget))
    on_paper = " ".join(pdf_pages(pdf_of(book)))
    assert on_paper.count("has no picture") == 2
    assert "has no picture" not in page
    assert "<script>1<2</script>" in page
    assert "needs a running Jupyter" in on_paper
    assert book.warnings == [
        "lesson.ipynb, cell 1, line 1: a widget needs a running Jupyter, so it is not shown."
    ]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.parametrize("name", ["index.html", "report.html"])
def test_plotly_draws_without_the_network(project, name):
    from playwright.sync_api import sync_playwright

    for file, content in site_of(shown(project, code("x", CHART), code("y", CHART))[0]).items():
        project.write(f"site/{file}", content)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(offline=True)
        page.goto((project.site / name).as_uri())
        page.wait_for_function("document.querySelectorAll('.chart .point').length == 4")
        browser.close()


def test_pictures_and_links_as_notebooks_have_them(project):
    project.write("other.ipynb", "SECRET")
    text = (
        "![a](attachment:my%20p.png) ![b](http://127.0.0.1:1/b.png) ![c](gone.png) [d](other.ipynb)"
    )
    book, page = shown(project, markdown(text, attachments={"my p.png": RED}))
    files = site_of(book)
    own, remote = re.findall(r'<img src="([^"]+)"', page)
    assert files[own].startswith(b"\x89PNG")
    assert remote == "http://127.0.0.1:1/b.png"
    assert "[b] [c] d" in " ".join(pdf_pages(pdf_of(book)))
    assert len(book.warnings) == 3
    assert not any(b"SECRET" in content for content in files.values())


def test_a_flood_of_lines_is_cut_and_says_so(project):
    book, page = shown(project, code("x", stream("".join(f"n{n}\n" for n in range(2500)))))
    assert "n999\n[500 lines left out]\nn1500\n" in page
    assert "500 lines are left out" in book.warnings[0]


def test_a_solution_within_a_cell_is_for_the_teacher_alone(project):
    source = "def f():\n    ### BEGIN SOLUTION\n    return SECRET\n    ### END SOLUTION\nf()"
    path = ipynb(project, code(source, stream("SECRET"), RED, nbgrader={"solution": True}))
    for_students = site_of(stored_book(path))
    assert "def f():\n    ...\nf()" in text_of(for_students["index.html"].decode())
    assert not [name for name, data in for_students.items() if b"SECRET" in data or ".png" in name]
    assert article_of(stored_book(path, solutions=True), "index").count("SECRET") == 2


def test_a_theme_for_jupyter_is_left_out_and_named(project):
    theme = "<link href='//fonts.example'><style>.cell {width: 9px}</style><script>a</script>"
    book, page = shown(project, code("x", {"text/html": theme}))
    assert "9px" not in page
    assert "styles for Jupyter are left out" in book.warnings[0]


@pytest.mark.parametrize(
    "front, flags",
    [("format: {html: default, pdf: {echo: false}}", {}), ("title: T", {"code": False})],
)
def test_code_can_be_left_off_the_paper_alone(project, front, flags):
    path = ipynb(project, markdown(f"---\n{front}\n---"), code("xxsource", stream("xxanswer")))
    book = stored_book(path, **flags)
    assert re.findall(r"xx\w+", text_of(article_of(book, "index"))) == ["xxsource", "xxanswer"]
    assert re.findall(r"xx\w+", " ".join(pdf_pages(pdf_of(book)))) == ["xxanswer"]


def test_odd_outputs_give_no_traceback(project):
    table = {"text/latex": r"\begin{tabular}{l}a\end{tabular}", "text/plain": "Plain"}
    _, page = shown(project, code("x\ud800", {"text/html": ""}, {"text/html": "<b>\udce9"}, table))
    assert text_of(page).split() == ["lesson", "x", "Plain"]
    with pytest.raises(ReportError, match="cell 1, line 1: an output of this cell is not what"):
        shown(project, code("x", {"application/vnd.eigenreport+json": {}}))
