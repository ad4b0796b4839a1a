import subprocess
import sys

import pytest

from eigenreport.writers.pdf import library
from projects import contents

SLOW = "numpy", "pandas", "matplotlib", "weasyprint", "scipy", "jinja2"


def imports_of(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "eigenreport", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}, done.stdout


@pytest.mark.parametrize("command", [[], ["pca"], ["trajectory"], ["faces"], ["line"], ["serve"]])
def test_help_loads_no_slow_library(command):
    modules, text = imports_of(*command, "--help")
    assert "usage:" in text
    assert modules.isdisjoint(SLOW)


def test_an_idle_build_loads_no_slow_library(project):
    project.chapter()
    imports_of("--only", "html")
    modules, text = imports_of("--only", "html")
    assert "Nothing has changed" in text
    assert modules.isdisjoint(SLOW)


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["pca", "x.csv", "--grop", "a"], "'--group'"),
        (["pca", "x.csv", "--impute", "meen"], "'mean'"),
        (["trajectry", "x.csv"], "'trajectory'"),
        (["--no-cach"], "'--no-cache'"),
        (["pca"], "TABLE"),
        (["pca", "x.csv", "--components", "two"], "--components"),
    ],
)
def test_wrong_usage_exits_with_2_and_a_hint(project, arguments, hint):
    run = project.run(*arguments)
    assert run.status == 2
    assert hint in run.err


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (
            'title = "a"\ntitel = "b"\n[chapters.line]',
            "report.toml:2: there is no option 'titel'. Did",
        ),
        ('\npaper = "A5"\n[chapters.line]', "report.toml:2: 'paper' cannot be 'A5'"),
        ('\naccent = "red; x"\n[chapters.line]', "report.toml:2: 'accent' must be a colour"),
        ('\nlogo = "no.png"\n[chapters.line]', "report.toml:2: the logo no.png does not exist"),
        ("[chapters.line]\n\ndata = oops", "report.toml:3: Invalid value"),
        (
            '[chapters.a]\nanalysis = "pac"',
            "report.toml:2: there is no analysis 'pac'. Did you mean",
        ),
        ("\n[chapters.line]", "report.toml:2: the option 'data' is missing"),
        ('[chapters.line]\ndata = "no.csv"', "report.toml:2: no.csv does not exist"),
        (
            '[chapters.line]\ndata = "a"\nscale = "yes"',
            "report.toml:3: 'scale' must be true or false",
        ),
        ('[chapters."../x"]\nanalysis = "line"', "cannot name a chapter"),
        ('[[chapters]]\nname = "line"', "[chapters.NAME]"),
        ('title = "a"', "no chapters"),
    ],
)
def test_a_slip_in_the_toml_names_its_line(project, toml, message):
    (project.folder / "report.toml").write_text(toml)
    assert message in project.error()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"analyses/one.py": "def run(context, options):\n    return 1 / 0"},
            "one.py:2: ZeroDivision",
        ),
        ({"analyses/one.py": "x = 1\ndef run(:"}, "one.py:2: SyntaxError"),
        ({"analyses/one.py": "import aid", "aid.py": "x = 1\nint('a')"}, "aid.py:2: ValueError"),
        ({"analyses/one.py": "def run(context, options):\n    return {}"}, "must return a Result"),
        ({"analyses/one.py": "x = 1"}, "needs a function run"),
        ({"analyses/one.py": "import os\nos._exit(3)"}, "worker process died"),
    ],
)
def test_a_fault_in_an_analysis_names_its_line(project, files, message):
    project.chapter()
    for name, source in files.items():
        project.write(name, source)
    assert message in project.error()
    assert not project.site.exists()


def test_a_flag_overrides_the_toml(project):
    project.chapter(toml='title = "From the file"\ndate = 2027-01-02').build("--title", "Typed")
    assert project.text("index").startswith("Typed 2027-01-02")


def test_without_pango_the_site_is_built_as_with_only_html(project, monkeypatch):
    project.chapter().build(pdf=True)
    project.build("--out", "plain")
    project.write("templates/unrelated.md", "")
    monkeypatch.setattr(library, "is_available", lambda: False)
    run = project.run()
    assert run.status == 1
    assert "pango" in run.err.splitlines()[1]
    assert contents(project.site) == contents(project.folder / "plain")
    assert ".pdf" not in (project.site / "one.html").read_text(encoding="utf-8")


def test_new_writes_a_project_that_builds_and_overwrites_nothing(project):
    assert project.run("new", "mine").status == 0
    project.build("build", "mine/report.toml")
    assert (project.folder / "mine/site/compare.html").is_file()
    assert (project.folder / "mine/.github/workflows/pages.yml").is_file()
    assert "\neigenreport\n" not in (project.folder / "mine/requirements.txt").read_text()

    project.write("theirs/report.toml", "mine")
    assert project.run("new", "theirs").status == 1
    assert contents(project.folder / "theirs") == {"report.toml": b"mine"}
