"""Citations from a .bib file."""

import pytest

from eigenreport import ReportError
from prose import article_of, book_of, text_of
from sources import qmd, stored_book

BIB = r"""
% kept by me@example.org
@string{jr = "R{\'e}sum\'{e}s"}
@article{one, author={Ames, Ann B.}, title={{PCA} of 5% in $\alpha$}, journal=jr, year=1984,
  volume=27, number=2, pages={97--111}, doi={10.1/a\_b}}
@book{de:15, author={M{\"u}ller, Jean-Paul and van Berg, \v{S}imon and C. Cole},
  title={\href{https://x.org}{R} \&amp; \emph{D}}, edition=2, publisher={Press}, date={2015-03-01}}
@inproceedings{two, author={A. One and B. Two}, title={Why?}, booktitle={Talks}, year={2020}}
@misc{twin, author={A. One and B. Two}, title={Again}, year={2020}}
@manual{def-1, author={{Core Team}}, title={Manual}}
@misc{unused, title={Never cited}}
"""


def cited(project, text, bib=BIB):
    project.write("refs.bib", bib)
    return book_of(project, f"# One\n\n{text}", settings="bibliography = 'refs.bib'")


def words(book, page="one"):
    return " ".join(text_of(article_of(book, page)).split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@one says", "Ames (1984) says"),
        ("@one [p. 3].", "Ames (1984, p. 3)."),
        ("[@one].", "(Ames 1984)."),
        ("[see @one, p. 3; *also* @de:15]", "(see Ames 1984, p. 3; also Müller et al. 2015)"),
        ("Ames [-@one]", "Ames (1984)"),
        ("[@two; @twin]", "(One and Two 2020b; One and Two 2020a)"),
        ("[@two]", "(One and Two 2020)"),
        ("[@def-1]", "(Core Team n.d.)"),
        ("(@cite:one; @cite:horn1965) [@horn1965]", "(Ames 1984; Horn 1965) (Horn 1965)"),
        (
            "a@one.org [b@one.org] `@one` \\@one x.org/@one",
            "a@one.org [b@one.org] @one @one x.org/@one",
        ),
        ("[@one](https://x.org)", "@one"),
    ],
)
def test_forms(project, text, expected):
    book = cited(project, text)
    assert (words(book), book.warnings) == (f"One {expected}", [])


def test_the_list_has_what_is_cited(project):
    assert words(cited(project, "[@two; @one; @de:15]"), "references") == (
        "References Ames, A. B. (1984). PCA of 5% in . Résumés 27(2), 97–111. "
        "https://doi.org/10.1/a_b Müller, J.-P., van Berg, Š. and Cole, C. (2015). R & D. "
        "2nd ed. Press. "
        "One, A. and Two, B. (2020). Why? In Talks."
    )


def test_an_unknown_key(project):
    with pytest.raises(ReportError, match=r"one\.md:3: @onee refers to nothing.*'one'"):
        cited(project, "[@onee]")
    book = cited(project, "Use @property.")
    assert words(book) == "One Use @property." and len(book.pages) == 3


def test_a_damaged_file_in_an_old_encoding(project):
    bib = "@misc{bad, title = = }\n@misc{a, author={Zoë Ångström}, title={Été}, year=2000}"
    book = cited(project, "@a", bib.encode("cp1252"))
    assert words(book) == "One Ångström (2000)"
    assert "refs.bib:1" in book.warnings[0]


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("", "References Ames"),
        ("## Sources", "Sources Ames"),
        ("::: {#refs}\n:::\nEnd", "Ames"),
    ],
)
def test_a_notebook_lists_its_references_itself(project, ending, expected):
    project.write("refs.bib", BIB)
    book = stored_book(qmd(project, "---\ntitle: T\nbibliography: refs.bib\n---", "@one\n", ending))
    assert words(book, "index").startswith(f"T Ames (1984) {expected}, A. B.")
    assert [page.name for page in book.pages] == ["index", "about"]


def test_a_missing_file(project):
    with pytest.raises(ReportError, match=r"none\.bib does not exist"):
        book_of(project, "---\nbibliography: none.bib\n---\n[@a]")
