"""`serve` goes on from a snapshot, and shows what a clean run from the top would."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import psutil
import pytest

from eigenreport.pipeline.outcomes import Outcomes
from eigenreport.pipeline.processes.workers import CAN_FORK, Workers
from eigenreport.project.loading import load_project
from sources import cell, qmd

pytestmark = [
    pytest.mark.skipif(not CAN_FORK, reason="snapshots need Linux"),
    pytest.mark.filterwarnings("ignore"),  # forked workers inherit the filters
]

SLOW = "import os, time\ntime.sleep(0.3)\nos.write(int(os.environ['TALLY']), b'.');"


@pytest.fixture
def edit(project, tmp_path_factory, monkeypatch):
    """Runs cells as `serve` does. Returns the last text, and how often the slow cell has run."""
    from eigenreport.cells.snapshots import Snapshots

    snapshots = Snapshots(tmp_path_factory.mktemp("s"), os.getpid())
    with (tmp_path_factory.mktemp("t") / "tally").open("ab") as tally, Workers() as workers:
        monkeypatch.setenv("TALLY", str(tally.fileno()))

        def run(*cells):
            described = load_project(qmd(project, *map(cell, cells)), {})
            outcomes = Outcomes(described, snapshots)
            outcomes.complete(workers)
            (outcome,) = outcomes.in_order.values()
            return outcome.outputs[-1][-1].text.strip(), os.fstat(tally.fileno()).st_size

        run.snapshots = snapshots
        yield run
    for record in snapshots.records():
        snapshots.drop(record)


def test_a_resumed_run_sees_nothing_of_the_runs_before_it(project, edit):
    project.write("lines.txt", "".join(f"{n:9999}\n" for n in range(9)))
    start = "import random\nrandom.seed(1)\nitems = []\nfile = open('lines.txt')\nfile.readline()"
    last = (
        "items.append(1)\nprint(items, random.random(), int(file.readline()), 'b' in dir())\nb = "
    )
    answers = [edit(start, SLOW, f"{last}{n}") for n in range(3)]
    assert answers == [("[1] 0.13436424411240122 1 False", 1)] * 3


def test_an_edit_above_the_slow_cell_runs_it_again(edit):
    assert edit("a = 1", SLOW, "a") == ("1", 1)
    assert edit("a = 2", SLOW, "a") == ("2", 2)
    assert len(edit.snapshots.records()) == 1


def test_a_resumed_run_leaves_snapshots_and_dependencies_of_its_own(project, edit):
    project.write("n.txt", "1")
    start, later = "n = open('n.txt').read()", "time.sleep(0.3)\nnow = time.time()"
    edit(start, SLOW, "0")
    first = edit(start, SLOW, later, "now")
    assert edit(start, SLOW, later, "now + 0") == first
    assert edit(start, SLOW, later, "n") == ("'1'", 1)
    project.write("n.txt", "2")
    assert edit(start, SLOW, later, "n") == ("'2'", 2)


@pytest.mark.parametrize(
    "start, last",
    [
        (
            "from pathlib import Path\np = Path('f')\np.write_text('a')",
            "p.write_text(p.read_text() + 'b')",
        ),
        ("f = open('f', 'w')", "f.write('ab')\nf.tell()"),
        ("import mmap\nm = mmap.mmap(-1, 1)", "m[0] += 2\nm[0]"),
        (
            "from concurrent.futures import *\np = ThreadPoolExecutor(1)\np.submit(int)",
            "p.submit(int, 2).result(5)",
        ),
        (
            "import sqlite3\nd = sqlite3.connect('f')\nd.execute('pragma user_version = 1')",
            "2",
        ),
        ("import subprocess\np = subprocess.Popen(['sleep', '9'])", "p.kill()\n11 + p.wait()"),
        (
            "open('make', 'w').write('printf a > f')\n!sh make",
            "with open('f', 'a') as f:\n    f.write('b')\nlen(open('f').read())",
        ),
        (
            "import shutil, os\nshutil.rmtree('d', ignore_errors=True)\nos.mkdir('d')",
            "with open('d/f', 'a') as f:\n    f.write('ab')\nlen(open('d/f').read())",
        ),
    ],
    ids=[
        "rewritten file",
        "open file",
        "shared memory",
        "thread",
        "database",
        "process",
        "unseen file",
        "fresh folder",
    ],
)
def test_what_a_copy_would_share_makes_it_run_from_the_top(edit, start, last):
    assert edit(start, SLOW, last) == ("2", 1)
    assert edit(start, SLOW, "0", last) == ("2", 2)


def test_a_folder_that_was_there_already_may_fill_up(project, edit):
    project.write("figures/old.txt", "")
    start, last = "import os\nos.makedirs('figures', exist_ok=True)", "open('figures/a', 'w').write"
    assert edit(start, SLOW, f"{last}('a')") == ("1", 1)
    assert edit(start, SLOW, f"{last}('ab')") == ("2", 1)


def test_a_file_that_takes_over_a_number_of_ours_is_noticed(tmp_path):
    from eigenreport.cells.forking import Baseline

    with (tmp_path / "ours").open("w") as ours, (tmp_path / "theirs").open("w") as theirs:
        baseline = Baseline()
        os.dup2(theirs.fileno(), ours.fileno())
        assert baseline._opened_since() == {ours.fileno()}


def test_snapshots_keep_within_their_memory():
    from eigenreport.cells.snapshots import MOST_BYTES, MOST_SNAPSHOTS, Record, surplus

    small = [Record("a", str(n), n, 1000, {}) for n in range(MOST_SNAPSHOTS + 2)]
    huge = Record("a", "huge", 99, MOST_BYTES + 1, {})
    assert surplus([*small, huge]) == [huge, small[1], small[0]]


@contextmanager
def served():
    """It is killed at the end, and so has no chance to tidy up."""
    command = [sys.executable, "-m", "eigenreport", "serve", "lesson.qmd", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http\S+/", process.stdout.readline())[0]
        finally:
            process.kill()


def page_with(address, text):
    for _ in range(20):
        with urlopen(address, timeout=60) as response:
            page = response.read().decode()
        if text in page:
            return page
        urlopen(address + re.search(r'data-changes="/([^"]+)"', page)[1], timeout=60).close()
    pytest.fail(f"the page never showed {text!r}")


def test_serve_resumes_cancels_and_leaves_no_process(project):
    slow = cell("import os, time\ntime.sleep(0.3)\nstamp = time.time_ns()\nprint(f'at{stamp}')")
    project.write("_part.qmd", "First")
    qmd(project, slow, "{{< include _part.qmd >}}")
    with served() as address:
        stamp = re.search(r"at\d{12,}", page_with(address, "First"))[0]
        project.write("_part.qmd", "{{< include _later.qmd >}}")
        page_with(address, "does not exist")
        project.write("_later.qmd", cell("open('begun', 'w').close()\nwhile True: pass"))
        until((project.folder / "begun").exists)
        project.write("_later.qmd", cell("print(6 * 7000)"))
        assert stamp in page_with(address, "42000")
        assert len(marked(project)) > 2
    until(lambda: not marked(project))


def test_an_edit_of_prose_does_not_cancel_a_run(project):
    waiting = cell(
        "import os, time\nopen('pid.log', 'w').write(str(os.getpid()))\n"
        "while not os.path.exists('go'): time.sleep(0.05)"
    )
    qmd(project, "First", waiting)
    with served() as address:
        until(lambda: (log := project.folder / "pid.log").exists() and log.read_text())
        running = psutil.Process(int((project.folder / "pid.log").read_text()))
        qmd(project, "Second", waiting)
        time.sleep(1)  # several looks at the files
        assert running.status() != psutil.STATUS_ZOMBIE
        project.write("go", "")
        page_with(address, "Second")


def marked(project):
    """The processes that this test's `serve` has led to."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cwd() == str(project.folder) and process.pid != os.getpid():
                found.append(process)
    return found


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
