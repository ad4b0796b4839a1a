"""What the terminal shows."""

import subprocess
import sys

from tables import arc, table


def test_guesses_findings_and_one_path_by_default_and_the_rest_on_request(project):
    file = table(arc()[0][:, :3])
    usual = project.build("line", file).out
    assert "m0x and m1x are used" in usual
    assert "correlation" in usual
    assert "separated by commas" not in usual
    assert usual.count("site") == 1
    assert usual.endswith("index.html\n")
    assert "separated by commas" in project.build("line", file, "--verbose").out
    assert project.build("line", file, "--quiet", "--no-cache").out == ""
    assert "does not exist" in project.error("line", "nowhere.csv", "--quiet")


def test_an_authors_own_finding_is_shown(project):
    prose = "# One\n\n{% call finding() %}\nIt is *{{ answer }}*.\n{% endcall %}"
    assert "one: It is 42.\n" in project.chapter(prose).build().out


def test_an_authors_typed_finding_is_worded_by_the_project(project):
    analysis = """
        from eigenreport import Finding, Result

        def run(context, options):
            return Result(findings=[Finding("mine.tall", "clear", {"height": 31})])
    """
    project.write("templates/wording/mine.toml", 'tall = "They reach {{ height }} cm."')
    assert "one: They reach 31 cm." in project.chapter("{{ findings[0] }}", analysis).build().out
    assert "They reach 31 cm." in project.text("one")


def test_a_closed_pipe_stops_nothing(project):
    project.chapter()
    command = [sys.executable, "-m", "eigenreport", "--only", "html"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert (project.site / "one.html").is_file()
