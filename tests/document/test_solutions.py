"""The students' edition holds no trace of a solution. Each test plants a marker in one."""

import json

import pytest
from PIL import Image

from projects import contents, pdf_pages
from prose import article_of, book_of, site_of, text_of
from sources import ipynb, markdown, qmd, stored_book
from test_privacy import MARKER, holders

ANALYSIS = f"""
    import pandas as pd
    from eigenreport import Result, plots

    def work_out():
        return "{MARKER}"

    def run(context, options):
        figure, axes = plots.canvas(1)
        axes.set_title(work_out())
        tables = {{name: pd.DataFrame({{"a": [work_out()]}}) for name in ("{MARKER}", "offered")}}
        tables["given"] = pd.DataFrame({{"a": [1]}})
        values = {{"answer": work_out(), "size": 7, "unused": 8}}
        widgets = {{"drawn": {{"holds": work_out()}}}}
        return Result(values, tables, {{"drawn": figure, "plain": plots.canvas(1)[0]}}, widgets)
"""
PROSE = """
    # One

    ::: {#exr-size}
    ## Sizes
    Why {{ size }}? See @sol-size and @fig:drawn.
    :::

    ::: {#sol-size}
    ## MARKER
    ### MARKER again
    {{ answer }} of {{ size }}[^note] @cite:horn1965 [sheet](MARKER.txt) ![MARKER](MARKER.png)
    $$ \\text{MARKER} $$ {#eq-hidden}
    {{ figure("drawn", "MARKER") }}
    {{ table("MARKER") }}
    {{ downloads("offered", "given") }}
    {{ code("work_out") }}
    :::

    {{ table("given") }}
    {{ figure("plain") }}

    [^note]: MARKER
""".replace("MARKER", MARKER)


@pytest.fixture
def course(project):
    project.chapter(PROSE, ANALYSIS, "handouts = false")
    project.write(f"{MARKER}.txt", "x")
    Image.new("L", (2, 2)).save(project.folder / f"{MARKER}.png")
    return project


def test_the_two_editions(course):
    course.build("--solutions", pdf=True)
    course.build(pdf=True)
    assert holders(course.site) == []
    assert course.results("one") == {"size": 7, "unused": 8}
    assert "references.html" not in contents(course.site)
    assert "tables/one/given.csv" in contents(course.site)
    text = course.text("one")
    assert "Exercise 1 Sizes Why 7? See Solution (teacher’s edition) and Figure (teacher" in text

    teachers = course.folder / "site-solutions"
    assert {"one.html", "report.pdf", "results.json", "about.html"} <= set(holders(teachers))
    assert all("Teacher’s edition" in page for page in pdf_pages(teachers / "report.pdf"))
    assert (teachers / ".gitignore").read_text() == "*\n"
    course.site = teachers
    for label in (
        "Teacher’s edition",
        "Solution 1",
        "Figure S1",
        "Table S1",
        "Table 1",
        "Figure 1",
    ):
        assert label in course.text("one")


@pytest.mark.parametrize("out", ["site", "site/teacher"])
def test_the_solutions_stay_out_of_the_students_site(course, out):
    course.build()
    assert "students' edition" in course.error("--solutions", "--out", out)
    assert holders(course.site) == []


def test_the_students_edition_leaves_nothing_of_the_teachers(course):
    course.build("--solutions", "--out", "site")
    course.build()
    assert holders(course.site) == []


@pytest.mark.parametrize(
    "written",
    [
        "::: solution\nX\n:::",
        "::: Solution Its title X\n:::",
        ":::{.solution}\nX\n:::",
        '::: {.callout-tip, .solution collapse = "true"}\nX\n:::',
        "::: {#sol-a .callout-note}\nX\n:::",
        "::::: exercise\nWhy?\n\n::: {.solutions}\n::: note\nX\n:::\nX\n:::\n:::::",
        "1. Why?\n\n   ::: solution\n   X\n   :::",
        "> ::: solution\n> X\n> :::",
        "<div>\n::: solution\nX\n:::\n</div>",
        '<div class="solution">\n<div>\n\nX\n\n</div>\n\nX\n\n</div>',
        'It is <span class="solution">X</span>.',
        "It is [X]{.solution} or `X`{.solution}.",
        "![A [X]{.solution}](a.svg)",
        "```{.python .solution}\nX\n```",
        "::: {.content-visible when-profile=teacher}\nX\n:::",
        "## Answers {.solution}\nX\n### More\nX\n## Next",
    ],
)
def test_every_way_to_write_one(project, written):
    project.write("a.svg", "<svg/>")
    prose = f"# One\n\n{written.replace('X', '{{ answer }}')}\n\nAfter."
    files = site_of(book_of(project, prose, {"answer": MARKER}))
    assert not [name for name, content in files.items() if MARKER.encode() in content]
    assert b"After." in files["one.html"]


VALUES = {"a": "A", "b": "B", "d": {"a": "A", "b": "B"}, "rows": [{"a": "A", "b": "B"}]}


@pytest.mark.parametrize(
    ("outside", "inside", "changed"),
    [
        ("{{ a }}", "{{ a }} {{ b }}", {"b": None}),
        ("{{ d.a }}", "{{ d['b'] }}", {"d": {"a": "A"}}),
        ("{{ d.a }}", "{{ d }}", {"d": {"a": "A"}}),
        ("{{ d|dictsort|length }}", "{{ d.b }}", {}),
        ("{{ rows[0].a }}", "{{ rows|map(attribute='b')|join }}", {"rows": [{"a": "A"}]}),
        ("{% set x = b|lower %}Text", "{{ x }}", {"b": None}),
        ("{% set x = b|lower %}{{ x }}", "{{ b }}", {}),
        ("{% set x = [a, b] %}{{ x[0] }} {{ a }}", "{{ x[1] }}", {"b": None}),
        (
            "{% set n = namespace() %}{% set n.b = b %}{% set n.c = 1 %}Text",
            "{{ n.b }}",
            {"b": None},
        ),
        ("{% macro m() %}{{ b }}{% endmacro %}", "{{ m() }}", {"b": None}),
        ("{% for b in [1] %}{{ b }}{% endfor %}", "{% if b %}Yes{% endif %}", {"b": None}),
        ("{{ results.one.a }}", "{{ a }} {{ results.one.b }}", {"b": None}),
        ("[^n]: {{ b }}", "Text[^n]", {"b": None}),
        (
            "{% macro m(q, s) %}{{ q }}\n\n::: solution\n{{ s }}\n:::\n{% endmacro %}{{ m(1, b) }}",
            "",
            {"b": None},
        ),
        (
            "{% for r in rows %}{{ r.a }}\n\n::: solution\n{{ r.b }}\n:::\n{% endfor %}",
            "",
            {"rows": [{"a": "A"}]},
        ),
    ],
)
def test_values_that_only_a_solution_uses(project, outside, inside, changed):
    book = book_of(project, f"# One\n\n{outside}\n\n::: solution\n{inside}\n:::\n", VALUES)
    expected = {name: value for name, value in (VALUES | changed).items() if value}
    assert json.loads(site_of(book)["results.json"])["one"] == expected


def test_a_value_of_another_chapter(project):
    solution = "::: solution\n{{ results.two.a }} {{ results.two.b }}\n:::"
    book = book_of(project, solution, {"a": 1, "b": 2}, two="{{ a }}")
    assert json.loads(site_of(book)["results.json"])["two"] == {"a": 1}


def test_cells_in_a_solution(project):
    project.write(f"{MARKER}.csv", "1")
    project.write(
        "lesson.qmd",
        f"""
        # Lesson

        See @fig-answer.

        ::: {{.solution}}
        # {MARKER}
        ```{{python}}
        #| label: fig-answer
        #| fig-cap: {MARKER}
        print(open("{MARKER}.csv").read())
        ```
        :::

        ```{{python}}
        #| tags: [solution]
        "{MARKER}"
        ```
        """,
    )
    project.build("lesson.qmd")
    assert holders(project.site) == []
    project.build("lesson.qmd", "--solutions")
    assert "index.html" in holders(project.folder / "site-solutions")


@pytest.mark.parametrize(
    "text", ['<div class="solution">\n$X$\n\nX\n</div>', "::: solution\nX\n:::"]
)
def test_in_files_that_are_no_templates(project, text):
    text = text.replace("X", MARKER)
    cells = map(markdown, text.split("\n\n"))
    for path in qmd(project, text), qmd(project, text, name="a.md"), ipynb(project, *cells):
        assert MARKER not in article_of(stored_book(path), "index")
        assert MARKER in article_of(stored_book(path, solutions=True), "index")


def test_a_solution_has_the_number_of_the_exercise_with_its_name(project):
    boxes = "exercise", "{#exr-b}", "solution", "{#sol-b}"
    prose = "# One\n" + "".join(f"::: {box}\n:::\n" for box in boxes)
    text = text_of(article_of(book_of(project, prose, settings="solutions = true")))
    assert " ".join(text.split()).endswith("Exercise 1 Exercise 2 Solution Solution 2")


def test_theorems_are_numbered_by_kind(project):
    prose = """
        # One
        ::: definition Rank
        A.
        :::
        ::: {#thm-best name="Best *fit*"}
        B.
        :::
        ::: proof
        C.
        :::
        ::: {.theorem}
        D, by @thm-best and @lem:small.
        :::
    """
    text = text_of(article_of(book_of(project, prose, two="::: {#lem-small}\nE.\n:::")))
    assert " ".join(text.split()) == (
        "1 One Definition 1.1 Rank A. Theorem 1.1 Best fit B. Proof C. "
        "Theorem 1.2 D, by Theorem 1.1 and Lemma 2.1."
    )
