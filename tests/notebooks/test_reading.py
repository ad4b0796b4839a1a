"""From .qmd, .ipynb, .md and _quarto.yml to prose and cells, each with its true place."""

import json
import subprocess
import sys

import nbformat
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from eigenreport import ReportError
from eigenreport.project.loading import load_project
from prose import article_of, site_of, text_of
from sources import cell, code, ipynb, markdown, qmd, stored_book


def read(path, **flags):
    return load_project(path, flags).chapters[0].notebook


def refusal(path, **flags):
    with pytest.raises(ReportError) as caught:
        load_project(path, flags)
    return str(caught.value)


@pytest.mark.parametrize("start, end", [("", "\n"), ("\ufeff", "\r\n")])
def test_cells_know_their_lines_through_includes(project, start, end):
    project.write("parts/_a.qmd", "Words\n\n{{< include _b.qmd >}}\n")
    project.write("_b.qmd", cell("#| label: b\n\nb = 2"))
    text = "---\ntitle: T\n---\n" + cell("a = 1") + "{{< include parts/_a.qmd >}}\nIs `{python} a`?"
    path = project.write("lesson.qmd", (start + text.replace("\n", end)).encode())
    found = [(one.code, str(one.place)) for one in read(path).cells]
    assert found == [("a = 1", "lesson.qmd:5"), ("b = 2", "_b.qmd:4"), ("a", "lesson.qmd:8")]


def test_what_is_only_shown_is_not_run(project):
    path = qmd(
        project,
        "```python\nplain\n```\n",
        "```{.python}\ndotted\n```\n",
        "```{{python}}\nquoted\n```\n",
        "````markdown\n" + cell("nested") + "````\n",
        "`` `{python} span` `` and {{ jinja }}\n",
        cell("#| eval: false\nskipped"),
        "```{python, eval=FALSE}\nknitr\n```\n",
        "1. A step\n\n   ```{python}\n   if 1:\n       listed\n   ```\n",
    )
    assert [step.code for step in read(path).steps[1:]] == ["if 1:\n    listed"]
    page = article_of(stored_book(path), "index")
    assert "{{ jinja }}" in page
    assert "listed" in page.partition("<li>")[2].partition("</li>")[0]


def test_a_plain_markdown_file_runs_nothing(project):
    notebook = read(qmd(project, cell("1"), "`{python} 2`", name="notes.md"))
    assert not notebook.steps
    assert notebook.warnings[0].startswith("notes.md:1: the cells of an .md file are not run")


def test_options_come_from_the_project_then_the_file_then_the_cell(project):
    project.write("_quarto.yml", "execute:\n  echo: false\n  warning: false\n  error: true\n")
    front = (
        "---\nexecute:\n  warning: true\nformat:\n  html: default\n  pdf:\n    echo: true\n---\n"
    )
    first, second = read(
        qmd(project, front, cell("1"), cell("#| error: false\n#| echo: no\n2"))
    ).cells
    assert (first.options.echo, first.options.echo_on_paper) == (False, True)
    assert (first.options.warning, first.options.error) == (True, True)
    assert (second.options.error, second.options.echo_on_paper) == (False, False)


def test_what_is_not_supported_is_named_with_its_line(project):
    front = "---\ntitle: T\ntheme: cosmo\nformat: revealjs\n---"
    path = qmd(project, front, cell("#| echo: true\n#| column: margin\n1"), "```{mermaid}\nA\n```")
    assert [line.partition(" is ")[0] for line in read(path).warnings] == [
        "lesson.qmd:3: 'theme'",
        "lesson.qmd:4: the format revealjs",
        "lesson.qmd:8: the option 'column'",
        "lesson.qmd:12: {mermaid}",
    ]


@pytest.mark.parametrize(
    "text, message",
    [
        ("A\n\n```{r setup, echo=FALSE}\n1\n```", "lesson.qmd:3: this cell is R,"),
        ("A `{r} 1`", "lesson.qmd:1: this expression is R,"),
        ("\n```{python}\n1", "lesson.qmd:2: this cell is never closed"),
        (cell("#| label: a\n#| echo: perhaps\n1"), "lesson.qmd:3: 'echo' must be true or false"),
        (cell("#| label: a\n#| fig-cap: a: b\n1"), "lesson.qmd:3: this is not YAML"),
        (cell("#| layout-ncol: two\n1"), "lesson.qmd:2: 'layout-ncol' must be a number"),
        ("\n{{< include lesson.qmd >}}", "lesson.qmd:2: lesson.qmd includes itself"),
        ("{{< include _no.qmd >}}", "lesson.qmd:1: the included file _no.qmd does not exist"),
    ],
)
def test_a_mistake_names_its_line(project, text, message):
    assert refusal(qmd(project, text)).startswith(message)


def test_notebooks_that_cannot_be_run_or_read(project):
    in_r = ipynb(project, code("1 -> a"), kernelspec={"language": "R"})
    assert "in R, and only Python can be run" in refusal(in_r)
    assert "1 -> a" in text_of(article_of(stored_book(in_r), "index"))
    assert "a.ipynb:2: this notebook is damaged" in refusal(project.write("a.ipynb", "{\n<<<<<<<"))
    assert "no Jupyter notebook" in refusal(project.write("b.ipynb", "[]"))
    assert refusal(project.folder / "c.qmd") == "c.qmd: no such file."


def test_a_notebook_of_format_3_is_read(project):
    cells = [nbformat.v3.new_heading_cell("Old", level=1), nbformat.v3.new_code_cell("1 + 1")]
    old = nbformat.v3.new_notebook(worksheets=[nbformat.v3.new_worksheet(cells=cells)])
    path = project.write("old.ipynb", json.dumps(old))
    assert read(path).steps[1].code == "1 + 1"
    assert stored_book(path).project.settings.title == "Old"


def test_a_markdown_cell_cannot_swallow_the_next(project):
    path = ipynb(project, markdown("```\nopen"), code("x"), markdown("## Later"))
    assert [one.text for one in stored_book(path).pages[0].sections] == ["lesson", "Later"]


def test_front_matter_gives_the_title_and_the_authors(project):
    front = """---
        title: "On *roots*"
        author:
          - name: {given: Ada, family: First}
          - name: B. Second
            affiliation: Somewhere
          - C. Third
        ---
        """.replace(" " * 8, "")
    book = stored_book(
        ipynb(project, markdown(front, cell_type="raw"), markdown("# One\n## Inner"))
    )
    assert book.project.settings.title == "On roots"
    assert book.project.settings.author == "Ada First, B. Second, C. Third"
    assert "Ada First · B. Second · C. Third" in article_of(book, "index")
    assert [one.level for one in book.pages[0].sections] == [1, 2, 3]


def test_a_book_has_parts_and_appendices(project):
    project.write(
        "_quarto.yml",
        """
        book:
          title: Book
          chapters:
            - index.qmd
            - part: Basics
              chapters: [a.qmd, sub/b.ipynb]
            - part: more.qmd
              chapters: [c.md]
          appendices: [report.qmd]
        """,
    )
    project.write(
        "index.qmd", "# Preface {.unnumbered}\n\n## Why\n\n@sec-a, @sec-z, [b](sub/b.ipynb)"
    )
    for name, text in {"a.qmd": "# A {#sec-a}", "more.qmd": "# More", "c.md": "# C"}.items():
        project.write(name, text)
    project.write("report.qmd", "# Z {#sec-z}\n\n## Inner")
    ipynb(project, markdown("# B"), name="sub/b.ipynb")
    book = stored_book(project.folder)
    assert [(page.name, page.number, page.part) for page in book.chapters] == [
        ("index", "", ""),
        ("a", "1", "Basics"),
        ("sub-b", "2", ""),
        ("more", "", ""),
        ("c", "3", ""),
        ("report-page", "A", "Appendices"),
    ]
    assert [page.sections[1].number for page in book.chapters[::5]] == ["", "A.1"]
    assert "Chapter\xa01, Appendix\xa0A, b" in text_of(article_of(book, "index"))
    assert b'href="sub-b.html">b<' in site_of(book)["index.html"]


def test_a_quarto_project_that_is_no_book_has_all_its_files(project):
    project.write("_quarto.yml", "project:\n  type: website\n")
    for name in ("b.qmd", "index.qmd", "posts/a.md", "_part.qmd", ".hidden/c.qmd", "README.md"):
        project.write(name, "Words")
    assert [one.name for one in load_project(None, {}).chapters] == ["index", "b", "posts-a"]


PIECES = ["```{python}", "```", "~~~", "---", "#| ", "echo: ", "[", "title: ", "a", "*a", "&a "]
PIECES += [
    "\n",
    "\n",
    "> ",
    "- ",
    "`{python} x`",
    "{{< include ",
    ">}}",
    "format: ",
    "author: ",
    "{",
]


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_no_text_gives_a_traceback(project, pieces):
    try:
        book = stored_book(qmd(project, "".join(pieces)))
    except ReportError as error:
        assert "lesson.qmd" in str(error)
    else:
        assert "eigenreport-cell" not in article_of(book, "index")


def test_prose_does_not_import_the_shell(project):
    ipynb(project, markdown("# One"), code("1"))
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "eigenreport",
        "lesson.ipynb",
        "--only=html",
    ]
    assert "IPython" in subprocess.run(command, capture_output=True, text=True).stderr
    ipynb(project, markdown("# Two"), code("1"))
    imports = subprocess.run(command, capture_output=True, text=True).stderr
    assert project.text("index").startswith("Two")
    assert not {"IPython", "nbformat", "pandas"} & set(imports.split())


def test_cells_that_jupyters_tools_mark_as_solutions_are_boxed(project):
    marks = [{"solution2": "hidden"}, {"nbgrader": {"solution": True}}, {"tags": ["solution"]}]
    others = [{"solution2": "hidden", "solution2_first": True}, {"nbgrader": {"solution": False}}]
    cells = read(ipynb(project, *(code("1", **one) for one in marks + others))).cells
    assert ["solution" in one.options.tags for one in cells] == [True] * 3 + [False] * 2


@pytest.mark.parametrize("key", ["enabled", "eval"])
def test_front_matter_can_ask_for_the_stored_outputs(project, key):
    front = markdown(f"---\nexecute:\n  {key}: false\n---", cell_type="raw")
    path = ipynb(project, front, code("1 / 0", {"text/plain": "Stored"}))
    assert not read(path).steps
    assert "Stored" in article_of(stored_book(path, execute=True), "index")
