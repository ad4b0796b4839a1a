"""However an analysis gets at a file, and wherever that lies, an edit to it is noticed."""

import os
import sqlite3
import sys
import textwrap
from contextlib import closing
from pathlib import Path

import pytest

from eigenreport.pipeline.tracking.project_files import ProjectFiles
from eigenreport.project.loading import load_project
from eigenreport.storage import states

ANALYSIS = """
import os
from pathlib import Path
from eigenreport import Result

def read(name):
    return int(Path(name).read_text())

def run(context, options):
    folder = "{folder}"
    name = folder + "/" + "x"
{body}
    return Result({{"x": x}})
"""


def analyse(project, body, folder="data"):
    body = textwrap.indent(textwrap.dedent(body), "    ")
    return project.chapter("# One\n\n{{ x }}", ANALYSIS.format(folder=folder, body=body))


@pytest.fixture
def inner(project, monkeypatch):
    """A project with room beside it for files that lie outside."""
    project.folder = project.folder / "project"
    project.site = project.folder / "site"
    project.folder.mkdir()
    monkeypatch.chdir(project.folder)
    return project


def as_text(path, value):
    """The same size and the same time stamp, whatever the value."""
    path.write_text(str(value))
    os.utime(path, (1e9, 1e9))


def as_size(path, value):
    path.write_text("." * value)


def as_presence(path, value):
    if value == 2:
        path.touch()


def as_later_folder(path, value):
    if value == 2:
        path.mkdir()
        (path / "new.csv").touch()


def as_database(path, value):
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"pragma user_version = {value}")


def as_hdf5(path, value):
    with pytest.importorskip("h5py").File(path, "w") as file:
        file["x"] = value


def as_xml(path, value):
    pytest.importorskip("lxml")
    as_text(path, f"<x>{value}</x>")


def as_parquet_folder(path, value):
    path.mkdir(exist_ok=True)
    table = pytest.importorskip("pyarrow").table({"x": [value]})
    pytest.importorskip("pyarrow.parquet").write_table(table, path / "part.parquet")


POOL = """
    import multiprocessing
    with multiprocessing.get_context("{}").Pool(1) as pool:
        (x,) = pool.map(read, [name])
"""
WAYS = {
    "exists": (as_presence, "x = 1 + Path(name).exists()"),
    "os.path": (as_presence, "x = 1 + os.path.isfile(name)"),
    "literal glob": (as_presence, "x = 1 + len(list(Path(folder).glob('x')))"),
    "listdir": (as_presence, "x = 1 + len(os.listdir(folder))"),
    "glob": (as_later_folder, "x = 1 + len(list(Path(name).glob('*.csv')))"),
    "size": (as_size, "x = os.path.getsize(name)"),
    "scandir": (as_size, "x = sum(entry.stat().st_size for entry in os.scandir(folder))"),
    "r+": (as_text, "with open(name, 'r+') as file: x = int(file.read())"),
    "fork": (as_text, POOL.format("fork")),
    "spawn": (as_text, POOL.format("spawn")),
    "shell": (as_text, "x = int(os.popen(f'cat {folder}/*').read())"),
    "program": (
        as_text,
        "import subprocess; x = int(subprocess.check_output(['cat', 'x'], cwd=folder))",
    ),
    "sqlite": (
        as_database,
        """
        import sqlite3
        database = sqlite3.connect(f"file:{name}?mode=ro", uri=True)
        (x,) = database.execute("pragma user_version").fetchone()
        """,
    ),
    "h5py": (as_hdf5, "import h5py; x = h5py.File(name)['x'][()]"),
    "lxml": (as_xml, "from lxml.etree import parse; x = int(parse(name).getroot().text)"),
    "parquet": (as_parquet_folder, "import pandas; x = pandas.read_parquet(name).x[0]"),
    "import": (
        lambda path, value: as_text(path.with_suffix(".py"), f"x = {value}"),
        "import sys; sys.path.append(folder); from x import x",
    ),
}


def assert_noticed(project, path, save):
    path.parent.mkdir(parents=True, exist_ok=True)
    for value in (1, 2):
        save(path, value)
        project.build()
        assert project.results("one") == {"x": value}
    project.write("templates/one.md", "# One, reworded")
    assert "Running" not in project.build().out


@pytest.mark.skipif(sys.platform == "win32", reason="some ways need a POSIX system")
@pytest.mark.parametrize("folder", ["data", "../outside"])
@pytest.mark.parametrize("way", WAYS)
def test_an_edit_is_noticed_and_prose_reruns_nothing(inner, way, folder):
    save, body = WAYS[way]
    assert_noticed(analyse(inner, body, folder), Path(folder, "x"), save)


UNSEEN = """
    import ctypes
    c, buffer = ctypes.CDLL(None), ctypes.create_string_buffer(8)
    c.read(c.open(name.encode() + b"{}", 0), buffer, 7)
    x = int(buffer.value)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs the C library")
@pytest.mark.parametrize("suffix", ["", ".png"])
def test_code_that_cannot_be_watched_depends_on_the_projects_files(inner, suffix):
    Path("../linked").mkdir()
    Path("data").symlink_to("../linked")
    Path("data/loop").symlink_to(inner.folder)
    assert_noticed(analyse(inner, UNSEEN.format(suffix)), Path(f"data/x{suffix}"), as_text)
    for name in (".git/index", "env/pyvenv.cfg", "README.md", "analyses/other.py", "data/x.swp"):
        inner.write(name, "")
    inner.write("report.toml", 'title = "Another"\n[chapters.one]')
    assert "Running" not in inner.build().out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_program_may_run_any_of_the_projects_scripts(project):
    project.write("run", "cat tools/x.py")
    analyse(project, "x = int(os.popen('sh run').read())")
    assert_noticed(project, Path("tools/x.py"), as_text)


def test_an_output_that_the_user_edits_is_theirs_again(project):
    project.chapter()
    description = load_project(None, {})

    def moves_the_version(content):
        """Whether a change to the file during a run is taken for the user's."""
        files = ProjectFiles(description, description.cache)
        before = files.versions.get("data")
        project.write("out.txt", content)
        files.allow_for_outputs([], unseen=True)
        return files.versions.get("data") != before

    assert [moves_the_version("1"), moves_the_version("22")] == [False, False]
    project.write("out.txt", "by hand")
    assert [moves_the_version("333"), moves_the_version("4444")] == [True, False]


def test_changes_that_lie_in_a_databases_log_are_noticed(inner):
    with closing(sqlite3.connect("../x", isolation_level=None)) as database:
        database.execute("pragma journal_mode = wal")
        analyse(inner, WAYS["sqlite"][1], "..")
        for value in (1, 2):
            database.execute(f"pragma user_version = {value}")
            inner.build()
            assert inner.results("one") == {"x": value}


def test_a_variable_of_the_environment_is_an_input(project, monkeypatch):
    analyse(project, "x = int(os.getenv('DOSE'))")
    assert_noticed(project, Path("unused"), lambda _, value: monkeypatch.setenv("DOSE", str(value)))


def test_a_picture_that_only_prose_uses_reruns_nothing(project):
    as_database(project.write("data/x", b""), 1)
    analyse(project, WAYS["sqlite"][1]).write("templates/one.md", "# One\n\n![A dot](dot.svg)")
    for width, runs in ((1, True), (2, False)):
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="1"/>'
        project.write("dot.svg", svg)
        assert ("Running" in project.build().out) == runs
        assert [path.read_text() for path in project.site.rglob("dot.svg")] == [svg]


@pytest.mark.parametrize(
    "body",
    [
        "Path('out.txt').write_text(str(os.getpid())); x = len(Path('out.txt').read_text())",
        "with open('runs.txt', 'a') as file: x = file.write('.')",
        "x = os.system('sh analyses/write')",
    ],
)
def test_what_analyses_write_sets_none_of_them_off(project, body):
    analyse(project, body).write("analyses/write", "echo $$ > out.txt; touch new-$$")
    second = '[chapters.two]\nanalysis = "one"\nprose = "one.md"'
    project.write("report.toml", f"[chapters.one]\n{second}")
    for edit in ("", "# edited"):
        project.write("analyses/one.py", Path("analyses/one.py").read_text() + edit)
        assert "Running one, two" in project.build().out
        assert "Nothing has changed" in project.build().out


@pytest.mark.parametrize("reading", ["x = read(name)", UNSEEN.format("")])
def test_an_edit_during_the_run_is_not_missed(project, reading):
    project.write("data/x", "1")
    editing = "\nimport ctypes; c = ctypes.CDLL(None); c.write(c.open(b'data/x', 1), b'2', 1)"
    analyse(project, textwrap.dedent(reading) + editing).build()
    project.build()
    assert project.results("one") == {"x": 2}


def test_one_chapters_settings_do_not_reach_the_next(project, monkeypatch):
    monkeypatch.setattr("eigenreport.pipeline.processes.workers.cores", lambda: 1)
    analyse(project, "import pandas; d = pandas.options.display; x = d.precision = d.precision + 1")
    project.write("report.toml", '[chapters.one]\n[chapters.two]\nanalysis = "one"')
    project.build()
    assert project.results("one") == project.results("two") == {"x": 7}


def test_an_idle_build_reads_no_data_and_surveys_no_folder(project, monkeypatch):
    project.write("data/x", "1")
    monkeypatch.setattr(states.time, "time", lambda: 1e12)  # the file is long settled
    analyse(project, "x = read(name)").build()
    hashed, real = [], states.path_digest
    monkeypatch.setattr(states, "path_digest", lambda path: hashed.append(path) or real(path))
    monkeypatch.setattr("eigenreport.pipeline.tracking.project_files.survey", None)
    assert "Nothing has changed" in project.build().out
    assert str(project.folder / "data/x") not in hashed


def test_a_file_that_has_just_changed_is_known_by_its_content_alone(tmp_path, monkeypatch):
    path = tmp_path / "x"
    path.write_text("1")
    monkeypatch.setattr(states.time, "time", lambda: path.stat().st_ctime)
    monkeypatch.setattr(states, "signature", lambda _: "the clock has not ticked")
    state = states.content(path)
    path.write_text("2")
    assert not states.holds("content", path, state)


def test_a_named_folder_leaves_out_the_site_within_it(project):
    options = "from dataclasses import dataclass\n@dataclass\nclass Options:\n    data: Path\n"
    analyse(project, "x = 1").write("report.toml", '[chapters.one]\ndata = "."')
    project.write("analyses/one.py", Path("analyses/one.py").read_text() + options)
    project.build()
    assert "Nothing has changed" in project.build().out
    project.write("more.csv", "")
    assert "Running one" in project.build("--title", "Another").out
