"""A report on other inputs stays, unless the user asks for it to go."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from eigenreport.model.errors import ReportError
from eigenreport.model.inputs import InMemory
from eigenreport.pipeline.publishing.origin import ORIGIN, Origin
from eigenreport.pipeline.publishing.publish import publish
from eigenreport.project.config import from_command
from eigenreport.project.loading import load_project
from eigenreport.storage.manifest import MANIFEST, dump_manifest, read_manifest
from projects import ROOT, contents

TABLE = "x,y\n1,1\n2,3\n3,2\n4,5\n"


@pytest.fixture
def origin(project):
    """The origin of a command on a data file, or of a project."""
    project.write("one/report.toml", '[chapters.line]\ndata = "a&b.csv"')
    project.write("two/report.toml", '[chapters.pca]\ndata = "c.csv"\n[chapters.line]\ndata = "c"')

    def of(name):
        is_project = name.endswith(".toml")
        return Origin.of(
            load_project(Path(name), {}) if is_project else from_command("line", {"data": name}, {})
        )

    return of


def assert_replaces(expected, out, origin):
    before = contents(out)
    if not expected:
        with pytest.raises(ReportError, match=r"other inputs(.|\n)*--out site-2.*--replace"):
            publish({"index.html": b"second"}, out, origin)
        assert contents(out) == before
    publish({"index.html": b"second"}, out, origin, replace=not expected)
    publish({"index.html": b"third"}, out, origin)
    assert (out / "index.html").read_bytes() == b"third"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("a.csv", "b.csv", False),
        ("march/a.csv", "april/a.csv", False),
        ("one/report.toml", "a&b.csv", False),
        ("a&b.csv", "one/report.toml", False),
        ("one/report.toml", "two/report.toml", False),
        ("a.csv", "one/../a.csv", True),
        ("one/report.toml", "two/../one/report.toml", True),
    ],
)
def test_only_the_same_origin_rebuilds_in_place(project, origin, first, second, expected):
    publish({"index.html": b"first"}, project.site, origin(first))
    assert_replaces(expected, project.site, origin(second))


@pytest.mark.parametrize(
    ("chapters", "second", "expected"),
    [
        (["line"], "a&b.csv", True),
        (["line"], "b.csv", False),
        (["line"], "one/report.toml", True),
        (["line"], "two/report.toml", False),
        (["line", "mine"], "a&b.csv", False),
        (["line", "mine"], "two/report.toml", True),
        (["yours", "mine"], "one/report.toml", False),
    ],
)
def test_a_site_of_release_0_1_is_known_by_its_pages(project, origin, chapters, second, expected):
    files = {
        "results.json": json.dumps({name: {} for name in chapters}).encode(),
        "about.html": b"<li><strong>Input</strong> a&amp;b.csv.  SHA-256 <code>26b9</code></li>",
    }
    publish(files, project.site, Origin("unrecorded"))
    (project.site / ORIGIN).unlink()
    manifest = {name: known for name, known in read_manifest(project.site).items() if name in files}
    (project.site / MANIFEST).write_bytes(dump_manifest(manifest))
    assert_replaces(expected, project.site, origin(second))


@pytest.mark.parametrize(("column", "expected"), [("x", True), ("other", False)])
def test_a_table_in_memory_is_known_by_its_names(project, column, expected):
    first, second = (
        Origin.of(from_command("line", {"data": InMemory("table", pd.DataFrame(table))}, {}))
        for table in ({"x": [1, 2]}, {column: [3, 4]})
    )
    publish({"index.html": b"first"}, project.site, first)
    assert_replaces(expected, project.site, second)


def test_a_site_whose_files_were_deleted_is_in_no_ones_way(project, origin):
    publish({"index.html": b"first"}, project.site, origin("a.csv"))
    (project.site / "index.html").unlink()
    assert_replaces(True, project.site, origin("b.csv"))


def test_a_moved_folder_rebuilds_in_place_to_the_same_bytes(project, monkeypatch):
    project.write("here/secret/a.csv", TABLE)
    monkeypatch.chdir("here")
    project.build("line", Path("secret/a.csv").absolute())
    first = contents(Path("site"))
    assert not any(b"secret" in content for content in first.values())

    monkeypatch.chdir(shutil.copytree(".", project.folder / "far/away"))
    project.build("line", "secret/a.csv", "--no-cache")
    assert contents(Path("site")) == first

    Path("secret/a.csv").write_text(TABLE + "5,4\n")
    project.build("line", "secret/a.csv", "--no-cache", "--scale")
    assert contents(Path("site")) != first


def test_a_report_on_the_last_reports_table_keeps_that_table(project):
    project.build("pca", ROOT / "templates/starter/data/seedlings.csv")
    before, scores = contents(project.site), "site/tables/pca/scores.csv"
    command = "line", scores, "--x", "PC1", "--y", "PC2"
    assert "other inputs" in project.error(*command)
    assert contents(project.site) == before

    project.build(*command, "--replace")
    assert project.results("line")["n_samples"] == len(pd.read_csv(scores))
    assert Path(scores).read_bytes() == before["tables/pca/scores.csv"]
