"""Finding a word, a sample or a feature, in a browser and from file://."""

import re
import shutil

import pandas as pd
import pytest
from playwright.sync_api import expect
from pytest import approx

from browsing import PHONE, grave_violations, saved_by, search

MARKED = """[...CSS.highlights.get("found") ?? []]
    .map((range) => range.startContainer.data.slice(range.startOffset, range.endOffset))"""


def facts(page, table):
    terms = page.locator(f".card > b:text-is('{table}') + dl > div")
    expect(terms.first).to_be_attached()
    return dict(terms.evaluate_all("all => all.map(x => [...x.children].map(y => y.textContent))"))


def number(text):
    return float(text.replace("−", "-"))


@pytest.mark.parametrize("start", ["index", "report"])
def test_a_gene_among_20000_shows_its_loadings_and_its_means(browse, study, start):
    page = browse(study, start)
    search(page, "g19876")
    expect(page.locator(".card mark")).to_have_text("G19876")
    expect(page.locator(".card")).to_be_in_viewport()
    loadings = pd.read_csv(study / "tables/genes/loadings.csv", index_col=0).loc["G19876"]
    assert number(facts(page, "loadings")["PC2"]) == approx(loadings.PC2, rel=0.05)

    gene = pd.read_csv(study.parent / "genes.csv", index_col=0).loc["G19876"].to_numpy()
    names, _, means = (page.locator(".bars > *").all_inner_texts()[i::3] for i in range(3))
    assert names == ["cold (n = 8)", "mild (n = 8)", "warm (n = 8)"]
    assert list(map(number, means)) == approx(gene.reshape(3, 8).mean(1) - gene.mean(), abs=6e-3)
    expect(page.locator(".lit")).to_have_count(0)


def test_no_table_is_loaded_before_it_is_needed(browse, study):
    page = browse(study, "genes")
    loaded = page.locator("script[src^='assets/data/tables']")
    page.fill(".search", "G1234")
    expect(page.locator(".hits a").first).to_contain_text("G1234")
    expect(loaded).to_have_count(0)
    assert (study / "genes.html").stat().st_size < 500_000


def test_a_sample_that_is_not_among_those_drawn_is_lit_where_it_lies(browse, study):
    page = browse(study, "cells")
    drawn = page.evaluate("JSON.parse(document.querySelector('.widget-data').text).names")
    scores = pd.read_csv(study / "tables/cells/scores.csv", index_col=0)
    absent = scores.drop(drawn).PC1.idxmax()
    places = {}
    for name in (drawn[0], drawn[1], absent):
        page.get_by_label("Find a name").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".card mark")).to_have_text(name)
        places[name] = float(page.locator(".lit").get_attribute("cx"))
    (a, b, c), x = places.values(), scores.PC1[list(places)].to_numpy()
    assert (c - a) / (b - a) == approx((x[2] - x[0]) / (x[1] - x[0]), rel=0.03, abs=0.02)
    assert facts(page, "sample metadata") == {"kind": "ABCD"[int(absent[4:]) % 4]}
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".lit, .card")).to_have_count(0)


def test_a_trajectory_gives_pseudotimes_and_trends(browse, book):
    times = pd.read_csv(book / "tables/trajectory/pseudotime.csv", index_col=0, dtype={0: str})
    page = browse(book, "report")
    search(page, times.index[40])
    assert number(facts(page, "pseudotime")["pseudotime"]) == approx(times.iloc[40, 0], rel=1e-3)
    expect(page.locator("#trajectory-fig-scores .lit")).to_be_in_viewport()
    search(page, pd.read_csv(book / "tables/trajectory/trends.csv").Name.iloc[-1])
    expect(page.locator(".card svg polyline")).to_have_count(1)


def test_a_groups_name_lists_its_members(browse, study):
    page = browse(study, "genes")
    page.get_by_label("Find a name").fill("mild")
    page.keyboard.press("Enter")
    members = page.locator(".card > b:text-is('sample metadata') + .browser tbody td:first-child")
    expect(members).to_have_text([f"s{i}" for i in range(8, 16)])


def test_ids_that_are_numbers_or_stand_beside_a_name_are_found(browse, study):
    page = browse(study, "own")
    search(page, "70059")
    assert facts(page, "visits") == {"note": "two\nlines"}
    search(page, "7157002")
    expect(page.locator(".card mark")).to_have_text("P6")
    assert facts(page, "symbols") == {"id": "7157002"}
    assert facts(page, "plots")["n"] == "259"


def test_a_hit_opens_the_tab_that_holds_it(browse, study):
    page = browse(study, "index")
    search(page, "quokka")
    expect(page.get_by_role("button", name="Second")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("p", has_text="quokka")).to_be_in_viewport()


def test_a_gene_that_was_left_out_says_why(browse, study):
    page = browse(study, "index")
    search(page, "holey")
    assert facts(page, "left out")["reason"].endswith("with more gaps than values")


def test_a_name_stays_text(browse, study):
    page = browse(study, "index")
    search(page, "<img src")
    expect(page.locator(".card mark")).to_have_text('=<img src=x> "β", 1')
    assert "PC1" in facts(page, "loadings")
    expect(page.locator("img")).to_have_count(0)


def test_whole_words_come_first(browse, study):
    page = browse(study, "index")
    page.fill(".search", "mpo")
    expect(page.locator(".hits a").nth(3)).to_be_visible()
    gene, passage, *rest = page.locator(".hits a").all_inner_texts()
    assert gene.startswith("MPO\n")
    assert "Here MPO stands" in passage
    assert all("MPO" not in text for text in rest)


@pytest.mark.parametrize("start", ["index", "own", "report"])
def test_a_hit_is_marked_and_in_sight_and_the_query_goes(browse, study, start):
    page = browse(study, start)
    for query, marked in (("pearson's name", "Pearson’s name"), ("CAFE", "café")):
        search(page, query)
        page.wait_for_function(f"{MARKED}.join() === {marked!r}")
        expect(page.locator("p", has_text="Here MPO stands")).to_be_in_viewport()
        expect(page.locator(".search")).to_have_value("")
        expect(page.locator(".contents")).to_be_visible()
    page.go_back()
    expect(page.locator(".search")).to_have_value("")


def test_words_in_figures_are_found(browse, study):
    page = browse(study, "index")
    search(page, "drawn only")
    expect(page.locator("#own-fig-line text", has_text="Drawn only")).to_be_in_viewport()


@pytest.mark.parametrize("name", ["own", "report"])
def test_a_long_table_sorts_and_filters_all_its_rows(browse, study, name):
    table = browse(study, name).locator("#own-tbl-plots")
    first = table.locator("tbody tr").first
    for expected in ("P359 0.1%", "P340 99.9%", "P0 5.3%"):
        table.get_by_role("button", name="share").click()
        expect(first).to_have_text(expected, use_inner_text=True)
    table.get_by_label("Filter").fill("p69")
    expect(first).to_have_text("P69 69.5%", use_inner_text=True)
    expect(table.get_by_role("status")).to_have_text("Rows: 5 of 11 found among 700")
    table.get_by_role("button", name="Show more").click()
    expect(table.locator("tbody tr")).to_have_count(11)


def test_a_written_table_sorts_by_value_and_keeps_its_markup(browse, study):
    table = browse(study, "own").locator("table", has_text="w1500")
    table.get_by_role("button", name="Size").click()
    expect(table.locator("tbody em").first).to_have_text("w400")


def test_a_code_with_leading_zeros_is_found_as_it_is_written(browse, study):
    page = browse(study, "own")
    page.locator(".filter input").last.fill("007")
    expect(page.locator("table", has_text="Code").locator("tbody em")).to_have_text(["w700"])


def test_an_infinite_value_stays_a_gap_when_its_table_is_sorted(browse, study):
    table = browse(study, "own").locator("#own-tbl-ratios")
    table.get_by_role("button", name="ratio").click()
    table.get_by_role("button", name="Show more").click()
    expect(table.locator("tbody td:first-child")).to_have_text([*"cadb"])
    expect(table.locator("tbody td").last).to_have_text("–")


def test_the_mailed_file_has_the_large_tables(browse, study, tmp_path):
    shutil.copy(study / "report.html", tmp_path)
    page = browse(tmp_path, "report")
    page.locator(".all-tables summary").first.click()
    line = page.locator(".all-tables li", has_text="loadings.csv").first
    name, path = saved_by(line.locator(".download"))
    assert name == "genes-loadings.csv"
    assert path.read_bytes() == (study / "tables/genes/loadings.csv").read_bytes()
    line.get_by_role("button", name="View").click()
    expect(line.get_by_role("status")).to_have_text("Rows: 10 of 20,000")


def test_every_table_is_linked_and_saved_under_its_chapters_name(browse, study):
    pages = "".join(path.read_text("utf-8") for path in study.glob("*.html"))
    for path in [*study.glob("tables/*/*"), study / "results.json"]:
        assert f'href="{path.relative_to(study).as_posix()}"' in pages
    names = re.findall(r'href="tables/(\w+)/([^"]+)" download="([^"]+)"', pages)
    assert all(saved == f"{chapter}-{file}" for chapter, file, saved in names)
    link = browse(study, "own").locator("#own-tbl-plots .download")
    assert saved_by(link)[0] == "own-plots.csv"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_card_and_an_opened_table_fit_a_phone_and_are_accessible(browse, study, scheme):
    page = browse(study, "genes", viewport=PHONE, color_scheme=scheme)
    page.keyboard.press("/")
    search(page, "MPO")
    expect(page.locator(".card .bars")).to_be_in_viewport()
    page.locator(".downloads [data-opens]").first.click()
    expect(page.locator(".browser table")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert grave_violations(page) == []
