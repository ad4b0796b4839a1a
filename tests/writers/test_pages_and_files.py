"""Which pages and files a report has, and what each carries."""

import csv
import io
import json
import random
import re
import threading
import time
import tomllib

import numpy as np
from playwright.sync_api import expect

from eigenreport.commands.serve.preview import Preview
from eigenreport.commands.serve.server import listen
from eigenreport.pipeline.drafts import Draft
from eigenreport.writers.html import site
from eigenreport.writers.html.names import names_index
from eigenreport.writers.html.parcels import fitting
from eigenreport.writers.pdf.jobs import print_jobs
from projects import ROOT
from prose import TABLE, article_of, book_of, site_of, text_of


def test_a_report_of_one_chapter_opens_on_it(project):
    project.chapter("# One\n\nThe whole text.", toml='title = "T"\nauthor = "The lab"')
    project.build(pdf=True)
    assert project.text("index") == project.text("one") == "T The lab One The whole text."
    assert project.text("report").startswith("T The lab One The whole text.")
    assert "Overview" not in (project.site / "index.html").read_text("utf-8")
    assert not (project.site / "handouts").exists()


def test_an_authors_own_opening_page_stays(project):
    project.write("templates/index.md", "# Welcome\n\nMy own words.")
    book = book_of(project, "# One")
    assert "My own words." in text_of(article_of(book, "index"))
    assert "My own words." in print_jobs(book).texts["report.pdf"].html


def test_tables_that_would_make_the_file_too_heavy_stay_on_the_site(project, monkeypatch):
    def table(size):
        return np.random.default_rng(size).bytes(size).hex()

    tables = {"first": table(200_000), "second": table(200_001), "small": table(10_000)}
    assert list(fitting(tables, 400_000)) == ["small", "first"]

    book = book_of(project, '{{ downloads("t") }}')
    book.outcomes["one"].tables["t"] = book.outcomes["one"].tables["t"] | {"csv": tables["first"]}
    monkeypatch.setattr(site, "ROOM_FOR_TABLES", 1000)
    files = site_of(book)
    assert b"The site has it as tables/one/t.csv." in files["report.html"]
    assert b'data-opens="' not in files["report.html"]
    assert b'data-opens="' in files["one.html"]


def test_a_file_adds_styles_a_script_or_a_macro_even_to_an_edited_stylesheet(project):
    project.write("templates/style/screen.css", 'p { x: 1 }\n{% include "style/custom.css" %}')
    project.write("templates/style/custom.css", "p { x: 3 }")
    project.write("templates/style/screen/mine.css", "p { x: 2 }")
    project.write("templates/script/widgets/mine.js", "WIDGETS.mine = 1;")
    project.write("templates/layout/nodes/mine.html", "{% macro Rule(_, o) %}❦{% endmacro %}")
    files = site_of(book_of(project, "a\n\n---\n\nb"))
    assert re.findall(rb"p \{ x: (\d)", files["assets/site.css"]) == [b"1", b"2", b"3"]
    assert b"WIDGETS.mine" in files["assets/site.js"]
    assert "❦" in files["one.html"].decode()


def test_every_fixed_word_is_used_and_keeps_its_placeholders(project):
    def words(language):
        return tomllib.loads((ROOT / f"templates/wording/{language}/site.toml").read_text("utf-8"))

    sources = [*ROOT.glob("templates/layout/**/*.html"), *ROOT.glob("templates/script/**/*.js")]
    used = {
        key for path in sources for key in re.findall(r'"site\.(\w+)"', path.read_text("utf-8"))
    }
    assert used | {"light_theme"} == words("en").keys()
    for language in ("fr", "de", "es", "pt"):
        for key, text in words(language).items():
            names = [set(re.findall(r"\{+ ?(\w+)", one)) for one in (text, words("en")[key])]
            assert names[0] == names[1], (language, key)


def test_the_scripts_speak_the_reports_language(project, browse):
    rows = 'pd.DataFrame({"name": [f"n{i}" for i in range(1200)], "size": 1000.25})'
    analysis = f"""
        import pandas as pd
        from eigenreport import Result
        def run(context, options):
            return Result(tables={{"sizes": {rows}}})
    """
    project.chapter('{{ table("sizes", rows=3, digits=2) }}', analysis, 'language = "de"').build()
    page = browse(project.site, "index")
    expect(page.get_by_role("status")).to_have_text("Zeilen: 3 von 1.200")
    page.get_by_label("Zeilen filtern").fill("n1199")
    expect(page.locator("tbody td")).to_have_text(["n1199", "1.000,25"])


def test_the_page_says_when_serve_has_stopped_and_recovers(project, browser):
    def start(port, text):
        preview = Preview()
        preview.files = site_of(book_of(project, text))
        preview.wait_for_change = lambda seen: time.sleep(0.1)
        server = listen(preview, port)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        return server

    page = browser.new_page()
    with start(0, "First.") as server:
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            expect(page.get_by_role("alert")).to_have_count(0)
        finally:
            server.shutdown()
    expect(page.get_by_role("alert")).to_contain_text("The preview has stopped")
    with start(server.server_port, "Second.") as server:
        try:
            expect(page.locator("article")).to_contain_text("Second.")
            expect(page.get_by_role("alert")).to_have_count(0)
            page.close()
        finally:
            server.shutdown()


def test_very_long_names_are_cut_in_lists_and_tables(project, monkeypatch):
    name, remark = "start" + "ACGT" * 100 + "end", "a remark " * 40
    monkeypatch.setitem(TABLE, "rows", [[name, remark]])
    book = book_of(project, '{{ names|listing }}\n{{ table("t") }}', {"names": [name, "b"]})
    text = text_of(article_of(book))
    assert len(re.findall(r"start[ACGT]{25}…[ACGT]{17}end", text)) == 2
    assert remark in text


def test_a_one_line_report_is_headed_by_its_study(project):
    project.write("points.csv", "x,y\n" + "".join(f"{n % 7},{n * n % 11}\n" for n in range(30)))
    project.build("line", "points.csv", "--title", "My points")
    page = (project.site / "index.html").read_text("utf-8")
    assert re.findall(r"<h1.*?>(.*?)</h1>", page) == ["My points"]
    method = re.search(r"<title>(.*) · My points", page)[1]
    assert f'class="masthead"><p>{method}</p>' in page


def test_a_preview_shows_the_open_page_before_it_sets_the_rest(project):
    def draft(word):
        return Draft(book_of(project, "# One", two=f"# Two\n\n{word}"), False, [], [])

    preview = Preview()
    preview.show(draft("Old"))
    assert b"Old" in preview.content("two.html")
    preview.show(draft("Old"))
    assert preview.version == 1

    seen, notify = [], preview.changed.notify_all
    preview.changed.notify_all = lambda: (seen.append(type(preview.files)), notify())
    preview.show(draft("New"))
    assert (seen, preview.version) == ([site.Site], 2)
    assert b"New" in preview.content("report.html")


def test_a_table_of_too_many_rows_is_only_for_download(project):
    book = book_of(project, '{{ downloads("t") }}')
    assert "assets/data/tables/one/t.csv.js" in site_of(book)
    book.outcomes["one"].tables["t"] = TABLE | {"length": 300_001}
    assert {"assets/data/tables/one/t.csv.js", "tables/one/t.csv"} & site_of(book).keys() == {
        "tables/one/t.csv"
    }


def test_names_are_picked_from_their_columns_as_csv_reads_them(project):
    chance = random.Random(0)
    for letters in ("ab ", 'ab,"\n'):
        rows = [["".join(chance.choices(letters, k=n)) for n in (3, 0, 5)] for _ in range(80)]
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows([[*"xyz"], *rows])
        book = book_of(project, "# One")
        table = {"columns": [*"xyz"], "rows": rows, "length": 80, "csv": text.getvalue()}
        book.outcomes["one"].tables["t"] = table
        (chapter,) = json.loads(names_index(book, ["tables/one/t.csv"]))
        expected = [list(dict.fromkeys(row[column] for row in rows)) for column in (0, 2)]
        assert [one["names"] for one in chapter["lists"]] == expected
