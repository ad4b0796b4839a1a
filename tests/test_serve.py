import re
import subprocess
import sys
from http.client import HTTPConnection

import psutil
import pytest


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
    for _ in range(5):
        _, page = get(port, "/one.html")
        if text in page:
            return page
        get(port, re.search(r'fetch\("([^"]+)"', page)[1])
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
