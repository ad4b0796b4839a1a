"""PDF/UA, colours on white, and where a chapter may start."""

import io
import re
import shutil
import subprocess
import tempfile

import pikepdf
import pytest
from PIL import Image
from pypdf import PdfReader

from eigenreport.writers.pdf.colours import legible
from eigenreport.writers.pdf.jobs import print_jobs
from prose import book_of, pdf_of

LINKS = """
    # One
    ## Two
    [A **bold** and `coded` link with $x^2$](https://example.org), [![A dot](dot.png)](https://example.org).
"""


@pytest.fixture
def linked(project):
    Image.new("RGB", (9, 9), "red").save("dot.png")
    return pdf_of(book_of(project, LINKS, two="# Two"))


def test_every_link_belongs_to_a_link_element(linked):
    with pikepdf.open(linked) as pdf:
        parents = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        annotations = [one for page in pdf.pages for one in page.get("/Annots", ())]
        assert len(annotations) > 8
        for annotation in annotations:
            parent = parents[int(annotation.StructParent)]
            assert parent.S == "/Link"
            kids = [kid for kid in parent.K if not isinstance(kid, int) and "/Obj" in kid]
            assert annotation.objgen in [kid.Obj.objgen for kid in kids]


def test_the_pdfs_pass_verapdf(book, linked):
    if not (verapdf := shutil.which("verapdf")):
        pytest.skip("veraPDF is not installed")
    pdfs = [book / "report.pdf", book / "handouts/line.pdf", linked]
    command = [verapdf, "--flavour", "ua1", "--format", "text", "--verbose", *pdfs]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    assert [line.split()[0] for line in said.splitlines()] == ["PASS"] * 3, said


def test_a_logo_with_a_palette_keeps_its_transparency(project):
    logo = Image.new("RGBA", (20, 20))
    logo.paste("red", (5, 5, 15, 15))
    logo.quantize().save("logo.png")
    project.chapter(toml='logo = "logo.png"').build(pdf=True)
    (shown,) = PdfReader(project.site / "report.pdf").pages[0].images
    picture = Image.open(io.BytesIO(shown.data)).convert("RGBA")
    assert picture.getpixel((0, 0))[3] == 0
    assert picture.getpixel((9, 9)) == (255, 0, 0, 255)


def test_a_pale_accent_is_darkened_on_paper_and_keeps_its_hue(project):
    assert legible("#1d5f99") == "#1d5f99"
    assert "#666666" <= legible("#ffffff") <= "#767676"  # the palest grey that WCAG allows on white
    book = book_of(project, "# One")
    object.__setattr__(book.project.settings, "accent", "#ffff00")
    (link,) = re.findall(r"\na \{ color: #(\w+)", print_jobs(book).texts["report.pdf"].html)
    red, green, blue = bytes.fromhex(link)
    assert (red, blue) == (green, 0)
    assert red < 125


@pytest.mark.parametrize(("lines", "runs_on"), [(4, True), (26, False)])
def test_a_chapter_does_not_start_at_the_foot_of_a_page(project, lines, runs_on):
    project.write("templates/index.md", "# Preface")
    pdf = PdfReader(pdf_of(book_of(project, "# One\n\n" + "Line.\n\n" * lines, two="# Two\n\nA.")))
    one, two = (pdf.get_destination_page_number(entry) for entry in pdf.outline[1:3])
    assert two == one + (not runs_on)


def test_printing_leaves_nothing_in_the_temporary_folder(project, monkeypatch):
    (scratch := project.folder / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    project.chapter('{{ figure("line") }}').build(pdf=True)
    pdf_of(book_of(project, "In this process."))
    assert list(scratch.iterdir()) == []
