"""Whatever the prose holds is on the paper, whole and in its place."""

import io
import logging
import os
import platform
import shutil
import subprocess

import numpy as np
import pikepdf
import pytest
from PIL import Image
from pypdf import PdfReader

from eigenreport.model.errors import ReportError
from eigenreport.writers.pdf import library
from projects import pdf_pages
from prose import article_of, book_of, pdf_of, print_all, text_of

WORDS = [f"w{number:03}x" for number in range(900)]


def row(cells):
    return "|" + "|".join(cells) + "|\n"


def pictures(pdf):
    if not shutil.which("pdftoppm"):
        pytest.skip("pdftoppm (Poppler) is not installed")
    subprocess.run(["pdftoppm", "-r", "72", pdf, pdf.with_name("page")], check=True)
    return [np.asarray(Image.open(path)) for path in sorted(pdf.parent.glob("page*.ppm"))]


AWKWARD = {
    "wide table": (row(WORDS[:30]) + row("-" * 30) + row(WORDS[30:60]), 60),
    "long word in a cell": (row("ab") + row("--") + row(["".join(WORDS[:50]), WORDS[50]]), 51),
    "tall cell": (row("ab") + row("--") + row([" ".join(WORDS), "c"]), 900),
    "wide raw table": ("<table><tr>" + "".join(f"<td>{w}" for w in WORDS[:30]) + "</table>", 30),
    "deep list": ("".join(f"{'  ' * n}- {WORDS[n]}\n" for n in range(22)) + f"\n{WORDS[22]}", 23),
    "tall deep list": ("".join(f"{'  ' * n}- {' '.join(WORDS[n::12])}\n" for n in range(12)), 900),
    "deep boxes": ("".join(f"::: note\n{word}\n" for word in WORDS[:10]) + ":::\n" * 10, 10),
    "long code line": ("```python\n" + "".join(WORDS[:90]) + "\n```", 90),
    "long code span": ("`" + "".join(WORDS[:90]) + "`", 90),
    "long heading": ("## " + "".join(WORDS[:40]), 40),
    "long caption": ('{{ figure("red", "' + " ".join(WORDS) + '") }}', 900),
    "wide equation": ("$$" + "+".join(["a^2"] * 70) + "$$\n\n$" + "+".join("a" * 70) + "$", 0),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_content_is_whole_and_within_the_margins(project, case):
    prose, count = AWKWARD[case]
    pdf = pdf_of(book_of(project, f"# One\n\n{prose}\n\nThe end."))
    text = "".join(pdf_pages(pdf)).replace(" ", "")
    assert [word for word in [*WORDS[:count], "Theend."] if word not in text] == []
    for page in pictures(pdf):
        assert page[:, -72:].min() == page[:, :60].min() == page[-20:].min() == 255


@pytest.mark.parametrize("size", [(4000, 400), (400, 4000)])
def test_a_big_image_is_whole_and_keeps_its_proportions(project, size):
    Image.new("RGB", size, "red").save("big.png")
    pages = pictures(pdf_of(book_of(project, '# One\n\n<img src="big.png" width="3000">')))
    rows, columns = np.nonzero(np.ptp(np.vstack(pages), axis=2) > 245)
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(size[0] / size[1], rel=0.06)


@pytest.mark.parametrize("style", ["", ".figure { opacity: 0.99 }"])
def test_each_figure_stands_above_its_own_caption(project, style):
    project.write("templates/style/custom.css", style + ".overview { display: none }")
    first = '{% call finding("blue") %}So.{% endcall %}{{ figure("red") }}{{ figure("blue") }}'
    second = '{{ figure("lime") }}{{ figure("blue") }}{{ figure("red") }}'
    pdf = pdf_of(book_of(project, first, two=second))
    colours = {(1, 0, 0): "red", (0, 1, 0): "lime", (0, 0, 1): "blue"}
    middle = np.vstack(pictures(pdf))[:, 297]
    seen = [colours.get(tuple(pixel > 250)) if np.ptp(pixel) > 245 else None for pixel in middle]
    patches = [now for before, now in zip([None, *seen], seen, strict=False) if now and not before]
    assert patches == ["red", "blue", "lime", "blue", "red"]


def test_a_figure_that_cannot_be_mounted_stops_the_build(project):
    def losing_a_page(jobs):
        if "one" not in (printed := print_all(jobs)):
            return printed
        with pikepdf.open(io.BytesIO(printed["one"][0])) as sheet:
            del sheet.pages[1]
            sheet.save(shorter := io.BytesIO())
        return printed | {"one": (shorter.getvalue(), [])}

    book = book_of(project, '{{ figure("red") }}\n{{ figure("blue") }}')
    with pytest.raises(ReportError, match=r"one\.md:2: the figure 'blue' could not be put in"):
        pdf_of(book, losing_a_page)


def test_a_figure_that_the_styles_hide_is_no_fault(project):
    project.write("templates/style/custom.css", "#one-fig-red { display: none }")
    pdf = pdf_of(book_of(project, '{{ figure("red", "Gone.") }}{{ figure("blue", "Here.") }}'))
    text = PdfReader(pdf).pages[0].extract_text()
    assert ("Gone." in text, "Here." in text) == (False, True)


def test_a_damaged_picture_stops_the_build(project):
    project.write("gel.svg", "<svg")
    with pytest.raises(ReportError, match=r"cannot show the picture gel\.svg"):
        pdf_of(book_of(project, "![A gel](gel.svg)"))


def test_printing_leaves_the_process_as_it_was(project, monkeypatch):
    import ziamath

    def state():
        propagates = logging.getLogger("weasyprint").propagate
        return dict(os.environ), propagates, ziamath.config.svg2, ziamath.config.precision

    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    before = state()
    pdf_of(book_of(project, "$a^2$"))
    assert state() == before
    assert before[1:3] == (True, True)


def test_a_zero_is_no_gap(project):
    book = book_of(project, '{{ table("t") }}{{ table_free }}', {"table_free": 0})
    assert "0 0.00 – 2.50 0" in " ".join(pdf_pages(pdf_of(book)))
    assert "0 0.00 – 2.50" in text_of(article_of(book).replace("</td>", " "))


@pytest.mark.parametrize(
    ("system", "words"),
    [
        ("Windows", ["mingw-w64-ucrt-x86_64-pango", "UCRT64", "WEASYPRINT_DLL_DIRECTORIES"]),
        ("Darwin", ["brew install pango", "DYLD_FALLBACK_LIBRARY_PATH"]),
    ],
)
def test_the_hint_for_pango_is_that_of_weasyprint(monkeypatch, system, words):
    monkeypatch.setattr(platform, "system", lambda: system)
    assert all(word in library.how_to_install(site_is_built=True) for word in words)
