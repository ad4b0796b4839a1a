"""A long book is printed a chapter at a time, and must still read as one."""

import shutil
import subprocess

import pikepdf
import pytest
from pypdf import PdfReader

from eigenreport.writers.pdf.jobs import print_jobs
from prose import book_of, pdf_of

FILLER = "A line of words.\n\n"


def long_book(project, title="Second", lines=60):
    chapters = {
        f"c{n}": f'# Part{n}\n\n## Début{n}\n\n{{{{ table("t", "T.") }}}}' for n in range(3, 8)
    }
    first = "# First\n\nSee @fig:blue, and a note.[^n]\n\n[^n]: Here."
    second = f'# {title}\n\n{FILLER * lines}## Late\n\n{{{{ figure("blue", "Far.") }}}}'
    return book_of(project, first, settings='title = "Long"', two=second, **chapters)


def test_pages_contents_links_and_bookmarks_agree(project):
    reader = PdfReader(pdf_of(long_book(project)))
    texts = [" ".join(page.extract_text().split()) for page in reader.pages]
    labels = reader.page_labels
    assert labels[:3] == ["i", "1", "2"]
    assert all(text.split()[0] == label for text, label in zip(texts[1:], labels[1:], strict=True))

    def holder(words):
        return next(n for n, text in enumerate(texts) if n and words in text)

    places = {
        name: reader.get_destination_page_number(place)
        for name, place in reader.named_destinations.items()
    }
    assert places["two-fig-blue"] == holder("Far.")
    assert places["c7-sec-début7"] == holder("Début7")
    links = [one.get_object() for page in reader.pages for one in page.get("/Annots", ())]
    assert {"two-fig-blue", "fn-one-1", "c7-sec-début7"} <= {one["/Dest"] for one in links}
    assert all(one["/Dest"] in places and "/A" not in one for one in links)

    chapters = [one for one in reader.outline if not isinstance(one, list)]
    assert len(chapters) == 9
    assert reader.get_destination_page_number(chapters[-2]) == holder("Début7")
    contents = (
        subprocess.run(
            ["pdftotext", "-layout", "-l", "1", str(project.folder / "report.pdf"), "-"],
            capture_output=True,
            text=True,
        )
        if shutil.which("pdftotext")
        else pytest.skip("Poppler is not installed")
    )
    lines = [line.split() for line in contents.stdout.splitlines()]
    assert ["2.1", "Late", labels[holder("2.1 Late")]] in lines


def test_each_page_and_link_finds_its_own_tags(project):
    with pikepdf.open(pdf_of(long_book(project))) as pdf:
        parents = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        for page in pdf.pages:
            assert {one.Pg.objgen for one in parents[int(page.StructParents)]} == {page.objgen}
            for link in page.get("/Annots", ()):
                assert parents[int(link.StructParent)].Pg.objgen == page.objgen
        elements = [one for one in pdf.objects if isinstance(one, pikepdf.Dictionary)]
        ids = [str(one.ID) for one in elements if one.get("/S") == "/TH"]
        assert len(set(ids)) == len(ids) == 10
        assert {str(one.A.Headers[0]) for one in elements if one.get("/S") == "/TD"} == set(ids)


def test_it_passes_verapdf(project):
    if not (verapdf := shutil.which("verapdf")):
        pytest.skip("veraPDF is not installed")
    command = [verapdf, "--flavour", "ua1", "--format", "text", "--verbose"]
    verdict = subprocess.run([*command, pdf_of(long_book(project))], capture_output=True, text=True)
    assert verdict.stdout.startswith("PASS"), verdict.stdout


def test_an_edit_reprints_only_what_shows_it(project):
    def keys(**edit):
        return {name: job.key for name, job in print_jobs(long_book(project, **edit)).texts.items()}

    def changed(**edit):
        return {name for name, _ in keys().items() ^ keys(**edit).items()}

    assert changed(lines=200) == {"pieces/two"}
    assert changed(title="Other") == {"pieces/two", "pieces/index"}


def test_a_book_with_styles_of_its_own_is_printed_whole(project):
    project.write("templates/style/custom.css", "@page { @top-left { content: counter(pages) } }")
    assert list(print_jobs(long_book(project)).texts) == ["report.pdf"]
