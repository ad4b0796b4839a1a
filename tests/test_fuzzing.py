"""A damaged input gets a result or a message, and never a traceback or a hang.

`SEEDS=1000 pytest tests/test_fuzzing.py` looks further.
"""

import os
import sys

import pytest

from fuzzing import PARSERS, Fuzzer, lay_out

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX timers")


@pytest.fixture(scope="module")
def fuzzer():
    yield (fuzzer := Fuzzer())
    fuzzer.worker.stop()


@pytest.mark.parametrize("kind", PARSERS)
def test_a_parser(fuzzer, tmp_path, kind):
    files, folder = PARSERS[kind][1](), tmp_path / "input"
    assert fuzzer.answer(kind, lay_out(folder, kind, files, None)) == "read"
    for seed in range(int(os.environ.get("SEEDS", 12))):
        print("seed", seed)
        assert fuzzer.answer(kind, lay_out(folder, kind, files, seed))
