"""Markdown as people type it."""

import base64
import io
import json

import numpy as np
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from eigenreport.document import nodes
from eigenreport.document.markdown.parser import parse
from eigenreport.document.source import Source
from eigenreport.storage.places import Place
from eigenreport.writers.elements import Elements
from eigenreport.writers.html.chapter import chapter_html
from prose import article_of, book_of, site_of, text_of


def parsed(text):
    lines = enumerate(text.split("\n"), 1)
    return parse(Source((f"{line}\n", Place("a.md", number)) for number, line in lines))


def found(text, kind):
    return list(parsed(text).find_all(kind))


@pytest.mark.parametrize(
    "text",
    [
        "A *b* **c** `d` [e](https://f.org 'g') <https://h.org> &amp; \\* <kbd>i</kbd>  \nj",
        '- a\n- b\n  1. c\n  2. d\n\n---\n\n3. e\n\n4. f\n\n> g\nh\n\n<div a="b">\n\n*i*\n\n</div>',
        "a | b\n:-: | --:\n`c\\|d` | \ne\n\n| f |\n|:--|\n| g |\n> h",
    ],
)
def test_common_markdown_is_set_as_markdown_it_sets_it(text):
    ours = str(Elements(book=None).html(parsed(text).children))
    ours = ours.replace('class="to-', 'style="text-align:')
    ours = ours.replace('<div class="scroll" tabindex="0">', "").replace(
        "</table></div>", "</table>"
    )
    theirs = MarkdownIt("commonmark", {"xhtmlOut": False}).enable("table").render(text)
    assert ours.replace("\n", "") == theirs.replace("\n", "")


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("From $5 to $10, or US$7 and US$8.", []),
        ("$5-$10 and $1/$2.", []),
        ("5$, or 10$.", []),
        ("It is $5, and $x + 1$ is `$y`.", ["x + 1"]),
        ("About 10$^{-3}$ and 2$\\pi$.", ["^{-3}", "\\pi"]),
        ("For $10, at 10$^{-3}$.", ["^{-3}"]),
        ("Of $$a^2$$ and \\(b^2\\), not \\[1\\] or \\$c$.", ["a^2", "b^2"]),
        ("| $|a|$ | b |\n|-|-|\n| $P(a|b)$ | `c|d` |", ["|a|", "P(a|b)"]),
        ("|US$|CA$|\n|-|-|\n|1|2|", []),
    ],
)
def test_what_is_a_formula(text, formulas):
    assert [formula.tex for formula in found(text, nodes.Formula)] == formulas


@pytest.mark.parametrize(
    "text",
    [
        "So\n$$\na = b\n- c\n$$\nholds.",
        "So\n$$a = b\n- c$$ {#eq-d}\nholds.",
        "So\n\\[\na = b\n- c\n\\]\nholds.",
        "So \\[ a = b\n\\] holds.",
        "- So\n  $$\n  a = b\n  $$ (d)\n  holds.",
    ],
)
def test_an_equation_is_set_apart_without_blank_lines(text):
    blocks = [n for n in found(text, nodes.Node) if isinstance(n, nodes.Paragraph | nodes.Equation)]
    assert [type(block) for block in blocks] == [nodes.Paragraph, nodes.Equation, nodes.Paragraph]
    assert blocks[1].tex.startswith("a = b")
    assert blocks[1].name == ("d" if "d)" in text or "d}" in text else "")


def test_an_equation_stays_in_the_line_where_there_is_no_room():
    text = "# \\[ a^2 \\]\n\n*\\[ b^2 \\]*"
    assert [formula.tex for formula in found(text, nodes.Formula)] == ["a^2", "b^2"]


def test_divs_nest_and_keep_their_attributes():
    text = '::: {#a .b style="v w"}\n::: tip Hi\n```\n:::\n```\n<hr>\n:::\n- c\n:::\n{{ d }}'
    div, after = parsed(text).children
    assert (div.id, div.classes, div.attributes) == ("a", ("b",), {"style": "v w"})
    assert [type(node) for node in div.children] == [nodes.Callout, nodes.ItemList]
    assert (after.children[0].text, str(after.place)) == ("{{ d }}", "a.md:10")


@pytest.mark.parametrize(
    "code",
    [
        'f"{{x}}"',
        "echo ${#a[@]}",
        'printf("{%d}")',
        "{{1,2},{3,4}}",
        "${{ secrets.KEY }}",
        "{{ table('t') }}",
    ],
)
def test_code_that_only_looks_like_jinja_is_shown_as_typed(project, code):
    prose = f"```\n{code}\n```\n\n```\n{{% if v %}}\nv = {{{{ v }}}}\n{{% endif %}}\n```"
    tree = book_of(project, prose, {"v": 1}).pages[1].tree
    assert [block.text for block in tree.find_all(nodes.CodeBlock)] == [code, "v = 1"]


def test_what_github_shows(project):
    prose = """
        ---
        title: My *title*
        author: [A, {name: B}]
        ---
        > [!WARNING]
        > Hot.

        - [x] Done
        - [ ] Due

        ## Aside {.unnumbered}
    """
    page = article_of(book_of(project, prose))
    assert " ".join(text_of(page).split()) == "My title A · B Warning Hot. Done Due Aside"
    assert 'class="callout warning"' in page
    assert page.index("checkbox checked") < page.index("checkbox unchecked")


def test_footnotes_in_captions_and_findings(project):
    prose = """
        {% call finding() %}So, by @fig:red.[^b]{% endcall %}
        {{ figure("red", "Red.[^a]") }}
        Again.[^b] And.^[Third.]^[]

        [^a]: Second.
        [^b]: First.
        [^c]: Unused.
    """
    project.write("templates/index.md", "{{ overview() }}")
    book = book_of(project, prose)
    text = " ".join(text_of(article_of(book)).split())
    assert text.endswith("Red.[2] SVG Again.[1] And.[3][4] First. Second. Third.")
    assert 'href="one.html#fn-one-1"' in article_of(book, "index")
    assert book.chapters[0].summary == "So, by Figure\xa01."


def test_links_between_files(project):
    project.write("data/a b.csv", "a,b")
    prose = """
        [1](two.md) [2](two.md#the-end) [3](#here) [4](two.html#fig-red)
        <a href="two.md">5</a> <a href="data/a%20b.csv">6</a> <a href="results.json">7</a>
        ## Here
    """
    book = book_of(project, prose, two='## The end {sec:z}\n{{ figure("red") }}')
    page, (file,) = article_of(book), [name for name in site_of(book) if name.endswith("b.csv")]
    expected = ["two.html", "two.html#two-sec-z", "#one-sec-here", "two.html#two-fig-red"]
    expected += ["two.html", file.replace(" ", "%20"), "results.json"]
    for number, address in enumerate(expected, 1):
        assert f'<a href="{address}">{number}</a>' in page


def test_pasted_and_tiff_images_are_published_as_browsers_need_them(project):
    Image.new("RGB", (3, 2), "red").save(pasted := io.BytesIO(), "PNG")
    Image.fromarray(np.array([[100, 2100, 4100]], np.uint16)).save("gel.tif")
    address = f"data:image/png;base64,{base64.b64encode(pasted.getvalue()).decode()}"
    book = book_of(project, f"![a]({address}) ![b](gel.tif){{width=50%}}")
    first, second = book.pages[1].tree.find_all(nodes.Image)
    assert book.files[first.file] == pasted.getvalue()
    gel = Image.open(io.BytesIO(book.files[second.file]))
    assert (gel.format, np.asarray(gel).tolist(), second.width) == ("PNG", [[0, 127, 255]], "50%")


def test_the_search_finds_each_passage_under_its_own_anchor(project):
    prose = '# T\nA <!-- no -->\n\n## S\n::: note N\n{{ table("t", "C") }}\n:::\n<p>B</p><p>D</p>'
    script = site_of(book_of(project, prose))["assets/search-index.js"].decode()
    entries = json.loads(script.partition("=")[2].rstrip(";\n"))
    assert [entry[1:] for entry in entries if entry[0] == "one"] == [
        ["one-top", "T", "A"],
        ["one-sec-s", "1 S", "N"],
        ["one-tbl-t", "1 S", "Table\xa01 C a b 0 0.00 – 2.50 B D"],
    ]


def test_pictures_in_one_page_share_no_id(project):
    page = article_of(book_of(project, '{{ figure("red") }}{{ figure("blue") }}'))
    for name in ("red", "blue"):
        assert f'id="one-fig-{name}-c"' in page
        assert f'fill="{name}" clip-path="url(#one-fig-{name}-c)"' in page


def test_a_chapter_on_its_own_needs_no_other_file(project):
    book = book_of(project, '{{ table("t") }}@cite:horn1965, @sec:two, [2](two.md)', two="# Two")
    page = chapter_html(book, book.chapters[0])
    body = page.partition("<body")[2]
    assert "Chapter\xa02 of the full report, 2" in text_of(body)
    assert "Psychometrika" in body
    assert all(link.startswith(("#", "data:")) for link in body.split('href="')[1:])
    assert "url(assets" not in page
