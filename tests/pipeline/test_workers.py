"""Workers let an analysis start helpers, and leave none behind however the build ends."""

import os
import signal
import subprocess
import sys

import pytest

from eigenreport.pipeline.processes import workers
from eigenreport.pipeline.processes.interrupts import interruptible, uninterrupted
from stuck import STUCK, assert_ended, pids_of, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

HELPED = """
    import multiprocessing as mp
    from concurrent.futures import ProcessPoolExecutor
    from dataclasses import dataclass

    import aid
    from eigenreport import Result

    @dataclass
    class Square:
        area: int

    def square(side):
        return Square(aid.times(side, side))

    def run(context, options):
        {}
        return Result({{"areas": [square.area for square in squares]}})
"""


@pytest.mark.parametrize(
    "line",
    [
        "mp.set_start_method('spawn'); squares = mp.Pool(1).map(square, [2])",
        "squares = ProcessPoolExecutor(1, mp.get_context('forkserver')).map(square, [2])",
        "import joblib; squares = joblib.Parallel(2)([joblib.delayed(square)(2)])",
    ],
)
def test_an_analysis_can_use_a_pool(project, line):
    if "joblib" in line:
        pytest.importorskip("joblib")
    project.chapter(analysis=HELPED.format(f"{line}; squares = list(squares)"))
    project.write("analyses/aid.py", "def times(a, b):\n    return a * b")
    project.build()
    assert project.results("one") == {"areas": [4]}


def test_what_an_analysis_leaves_running_is_ended(project):
    project.chapter(analysis=STUCK.replace("re.match", "return Result()  # ")).build()
    assert_ended(pids_of(project))


@pytest.mark.parametrize("number", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_build_that_is_stopped_leaves_nothing_behind(project, number):
    project.chapter(analysis=STUCK)
    with subprocess.Popen(
        [sys.executable, "-m", "eigenreport", "--only", "html"],
        env=os.environ | {"TMPDIR": str(project.folder)},
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as build:
        pids = pids_of(project)
        os.killpg(build.pid, getattr(signal, number))  # as a terminal does
        assert build.communicate(timeout=60)[1] == b""
    assert build.returncode == (130 if number == "SIGINT" else -getattr(signal, number))
    assert_ended(pids)
    assert not project.site.exists()
    assert number == "SIGKILL" or not list(project.folder.glob("eigenreport-*"))


@pytest.fixture
def ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, before)


def test_an_interrupt_that_is_swallowed_comes_again(ctrl_c):
    class Swallowing:
        def __del__(self):
            ctrl_c()

    steps = []
    with pytest.raises(KeyboardInterrupt), interruptible():
        try:
            Swallowing()
            wait_until(lambda: False)
        except KeyboardInterrupt:
            ctrl_c()
            steps.append("tidied")
    assert steps == ["tidied"]


def test_an_interrupt_can_be_put_off(ctrl_c):
    steps = []
    with pytest.raises(KeyboardInterrupt), uninterrupted():
        ctrl_c()
        steps.append("finished")
    assert steps == ["finished"]


def test_long_work_is_reported_through_the_log(project, monkeypatch):
    monkeypatch.setattr(workers, "PROGRESS_SECONDS", 0.05)
    analysis = """
        import logging, time
        from eigenreport import Result

        def run(context, options):
            logging.getLogger("eigenreport").info("Half way")
            time.sleep(0.3)
            return Result()
    """
    said = project.chapter(analysis=analysis).build().out
    assert "Still at work on one" in said
    assert said.count("Half way") == 1
    assert project.build("--quiet", "--no-cache").out == ""
