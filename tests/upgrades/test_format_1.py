"""What users stored with 0.1 still builds. format-1/ holds it as it was, and is never updated."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from eigenreport.project.upgrades import FORMAT_1_PROSE, is_unedited_copy, with_true_passages
from projects import ROOT, contents, pdf_pages, results_of
from tables import arc, noise, table

STORED = Path(__file__).parent / "format-1"
CHAPTERS = {"line": "line", "proteins": "pca", "faces": "faces", "trajectory": "trajectory"}


def test_a_project_that_uses_every_documented_name(project):
    shutil.copytree(STORED / "project", ".", dirs_exist_ok=True)
    before = contents(project.folder)
    project.build(pdf=True)

    assert project.results("tour") == json.loads((STORED / "tour-values.json").read_text())
    for words in (
        "in six bins, for *x* <b>.",
        "1,234.5, 1 gene, three genes and a, b and c.",
        "The instrument was calibrated.",
        "See Equation 1.1, Figure 1.1, Figure 2.",
        "See Section 1.1, Chapter 2 and Section 1.2.",
        "See Horn 1965 and The diary.",
        "Figure 1.2 The scores of *x* <b>, as in Equation 1.1. Simulated data.",
        "Figure 1.7 A dish.",
        "The first 3 of 8 rows.",
        "def rounded(value):",
        "{{ kept }}",
        "An aside.",
    ):
        assert words in project.text("tour")
    assert "$" not in project.text("tour")
    assert project.text("pca").endswith("Questions to the core facility, please.")
    assert "Can we do better? Surely." in project.text("fit")
    assert "Can we do better? Surely." in " ".join(pdf_pages(project.site / "handouts/fit.pdf"))
    assert "teal" in (project.site / "assets/site.css").read_text("utf-8")
    assert before.items() <= contents(project.folder).items()


def test_the_book_still_has_every_value_that_prose_could_use(book):
    for chapter, names in json.loads((STORED / "book-values.json").read_text()).items():
        assert set(names) <= results_of(book)[chapter].keys()


def copy_the_book(project, edited):
    """Lay out `new --book` as 0.1 wrote it, with a word of the author's in each of `edited`."""
    shutil.copytree(STORED / "book", project.folder, dirs_exist_ok=True)
    shutil.copytree(FORMAT_1_PROSE, project.folder / "templates", dirs_exist_ok=True)
    shutil.copytree(ROOT / "data", project.folder / "data", dirs_exist_ok=True)
    for name in edited:
        path = project.folder / "templates" / name
        text = path.read_text("utf-8")
        # A parent's own words go below its last line; a child has only its blocks.
        words = f"\n\nMy words in {name}.\n"
        first_long_block = r"(?m)^\{% endblock %\}$"
        is_child = text.startswith("{% extends")
        path.write_text(
            re.sub(first_long_block, rf"{words}\g<0>", text, count=1) if is_child else text + words,
            "utf-8",
        )


def test_a_copy_of_the_book_in_every_mix_of_old_and_new(project, book, monkeypatch):
    monkeypatch.setenv("EIGENREPORT_DATA", "none")
    copy_the_book(project, edited=[])
    saved_on_windows = project.folder / "templates/pca.md"
    saved_on_windows.write_bytes(saved_on_windows.read_bytes().replace(b"\n", b"\r\n"))
    project.build()
    for chapter in CHAPTERS:
        assert project.text(chapter) == project.text(book / chapter)

    parents = {chapter: f"{analysis}.md" for chapter, analysis in CHAPTERS.items()}
    parents |= {name: f"{name}.md" for name in ("index", "about", "references")}
    children = {chapter: f"book/{chapter}.md" for chapter in [*CHAPTERS, "index"]}
    for edits in ([parents], [children], [parents, children]):
        copy_the_book(project, [name for some in edits for name in some.values()])
        project.build()
        for page, name in (pair for some in edits for pair in some.items()):
            assert f"My words in {name}." in project.text(page)


def counts():
    levels = np.exp(3 + 2 * noise(1, 1200)) * np.exp(np.outer([0, 1] * 3, noise(1, 1200, 1)))
    return table(np.random.default_rng(0).poisson(levels), kind=["a", "b"] * 3)


def gappy():
    values = noise(40, 2) @ noise(2, 12, 1) + noise(40, 12, 2) / 3
    values[3] += 9
    return table(np.where(noise(40, 12, 3) > 1.6, np.nan, values), batch=list("abcd") * 10)


@pytest.mark.parametrize("make", [counts, gappy, lambda: table(arc()[0], hours=arc()[1])])
def test_edited_templates_on_the_users_own_data(project, make):
    copy_the_book(project, ["pca.md", "trajectory.md"])
    data = make()
    project.write(
        "report.toml", f'[chapters.pca]\ndata = "{data}"\n[chapters.trajectory]\ndata = "{data}"'
    )
    project.build()
    for chapter in ("pca", "trajectory"):
        assert f"My words in {chapter}.md." in project.text(chapter)


def test_our_outdated_passages_in_an_edited_template_give_way(project):
    copy_the_book(project, ["trajectory.md"])
    stored = (project.folder / "templates/trajectory.md").read_text("utf-8")
    assert with_true_passages(stored).count("\n") == stored.count("\n")
    turns = np.linspace(0, 2 * np.pi, 120, endpoint=False)
    ring = np.column_stack([np.cos(turns), np.sin(turns)]) @ noise(2, 12) + noise(120, 12) / 9
    project.write("report.toml", f'[chapters.trajectory]\ndata = "{table(ring)}"')
    project.build()
    assert project.results("trajectory")["verdict"]["shape"] == "cycle"
    assert "no evidence" not in project.text("trajectory")
    assert "one cloud describes" not in project.text("trajectory")
    assert "My words" in project.text("trajectory")
    assert (project.folder / "templates/trajectory.md").read_text("utf-8") == stored


def test_an_unedited_copy_of_an_analysis_gives_way(project):
    shutil.copy(STORED / "analyses/line.py", project.write("analyses/line.py", ""))
    project.write("report.toml", f'[chapters.line]\ndata = "{table(noise(9, 2))}"')
    project.build()
    assert project.results("line")["n_samples"] == 9


def copy_the_analyses(project):
    """As 0.1 had them, each with a value of the author's."""
    shutil.copytree(STORED / "analyses", project.folder / "analyses")
    for name in CHAPTERS.values():
        path = project.folder / "analyses" / f"{name}.py"
        mine = '    result |= Result({"mine": 42})\n'
        path.write_text(
            re.sub(r"(?m)^(?=    return result \|)", mine, path.read_text("utf-8")), "utf-8"
        )


@pytest.mark.parametrize("edited", [[], ["pca.md", "trajectory.md", "book/line.md"]])
def test_edited_analyses_get_the_prose_that_they_were_written_for(project, monkeypatch, edited):
    monkeypatch.setenv("EIGENREPORT_DATA", "none")
    copy_the_book(project, edited)
    copy_the_analyses(project)
    before = contents(project.folder)
    project.build()
    assert [project.results(chapter)["mine"] for chapter in CHAPTERS] == [42] * 4
    assert ("My words in trajectory.md." in project.text("trajectory")) == bool(edited)
    assert before.items() <= contents(project.folder).items()


def test_edited_analyses_on_the_users_own_data(project):
    copy_the_analyses(project)
    points, hours = arc()
    days = [f"day {int(3.9 * hour)}" for hour in hours]
    data = table(points, day=days, late=[day > "day 1" for day in days])
    project.write(
        "report.toml",
        f'[chapters.pca]\ndata = "{data}"\n[chapters.trajectory]\ndata = "{data}"\ntime = "day"',
    )
    project.build()
    assert project.results("pca")["confounded"][0]["first"] == "day"
    assert project.results("trajectory")["order"]["spearman"] > 0.8


def test_the_prose_that_is_kept_for_format_1_is_as_it_was_released(tmp_path):
    for path in FORMAT_1_PROSE.rglob("*.md"):
        copy = shutil.copy(path, tmp_path / "copy.md")
        assert is_unedited_copy(copy, f"templates/{path.relative_to(FORMAT_1_PROSE).as_posix()}")


def test_a_new_copy_of_the_book_holds_only_what_an_author_edits(project):
    project.run("new", "--book", "copy")
    templates = contents(project.folder / "copy/templates")
    assert {name.partition("/")[0] for name in templates} == {"book"}
