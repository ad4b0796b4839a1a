import re
import subprocess
import sys
import time
from http.client import HTTPConnection

import psutil
import pytest

from eigenreport.commands.serve.preview import Preview
from eigenreport.commands.serve.server import listen
from projects import ANALYSIS
from stuck import STUCK, assert_ended, pids_of


@pytest.fixture
def served(project):
    project.chapter("# One\n\nFirst {{ answer }}.")
    command = [sys.executable, "-m", "eigenreport", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
        yield process, port
        process.terminate()


def get(port, path, host="localhost"):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path, headers={"Host": host})
    response = connection.getresponse()
    body = response.read().decode(errors="replace")
    connection.close()
    return response.status, body


def page_with(port, text):
    """Follow reloads as a browser would, until the page shows the text."""
    for _ in range(10):
        _, page = get(port, "/one.html")
        if text in page:
            return page
        get(port, re.search(r'data-changes="([^"]+)"', page)[1])
    pytest.fail(f"the page never showed {text!r}")


def test_the_preview_follows_edits_and_shows_errors(project, served):
    process, port = served
    page_with(port, "First 42.")

    project.write("templates/one.md", "# One\n\nSecond {{ anser }}.")
    assert "First 42." in page_with(port, "one.md:3: &#x27;anser&#x27; is undefined")

    project.write("templates/one.md", "# One\n\nThird {{ answer }}.")
    assert "undefined" not in page_with(port, "Third 42.")

    analysis = project.folder / "analyses/one.py"
    analysis.write_text(analysis.read_text().replace("21", "22"))
    page_with(port, "Third 44.")

    assert get(port, "/report.pdf")[1].startswith("%PDF")
    assert get(port, "/../report.toml")[0] == 404
    assert get(port, "/one.html", host="elsewhere.example")[0] == 403
    listening = [c for c in psutil.Process(process.pid).net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
    assert not project.site.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_an_edit_cancels_an_endless_run(project, served):
    _, port = served
    project.write("analyses/one.py", STUCK)
    pids = pids_of(project)
    project.write("analyses/one.py", ANALYSIS.replace("21", "25"))
    page_with(port, "First 50.")
    assert_ended(pids)


WRITING = """
    import os
    from pathlib import Path
    from eigenreport import Result

    def run(context, options):
        with open("runs.txt", "a") as runs:
            runs.write(".")
        Path("own.txt").read_text()
        os.system("sh analyses/write")
        answer = Path("data/linked.txt").read_text() + Path("../{}/later/x.txt").read_text()
        return Result({{"answer": answer}})
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_data_outside_is_followed_and_the_analysiss_own_files_are_not(
    project, served, tmp_path_factory
):
    _, port = served
    outside = tmp_path_factory.mktemp("outside")
    (outside / "target.txt").write_text("a")
    project.write("own.txt", "")
    project.write("analyses/write", "echo $$ > own.txt; touch new-$$")
    (project.folder / "data").mkdir()
    (project.folder / "data/linked.txt").symlink_to(outside / "target.txt")
    project.write("analyses/one.py", WRITING.format(outside.name))
    page_with(port, "x.txt")

    (outside / "later").mkdir()
    (outside / "later/x.txt").write_text("b")
    page_with(port, "First ab.")
    (outside / "target.txt").write_text("c")
    page_with(port, "First cb.")

    def is_at_rest():
        runs = (project.folder / "runs.txt").read_text()
        time.sleep(1)
        return (project.folder / "runs.txt").read_text() == runs

    assert any(is_at_rest() for _ in range(15))


def test_two_servers_do_not_share_a_port(project):
    with listen(Preview(), 0) as first:
        assert "Cannot listen" in project.chapter().error("serve", "--port", first.server_port)


def test_a_file_that_comes_while_the_run_is_failing_is_noticed(project, served):
    _, port = served
    analysis = """
        import subprocess
        from pathlib import Path
        from eigenreport import Result

        def run(context, options):
            if not Path("late.txt").exists():
                subprocess.run("echo here > la$(echo te).txt", shell=True)  # unseen, as an edit is
                raise ValueError("not yet")
            return Result({"answer": Path("late.txt").read_text().strip()})
    """
    project.write("analyses/one.py", analysis)
    page_with(port, "First here.")
