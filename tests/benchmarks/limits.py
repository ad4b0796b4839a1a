"""How soon each limit refuses, and in how much memory: `python tests/benchmarks/limits.py [WORD]`.

Each input goes through the real command, whose address space is capped as by `ulimit -v`. The
peak is the resident size, summed over its processes. With `--uncapped` only that is watched.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, suppress
from pathlib import Path

import psutil
from processes import print_header, print_row

sys.path.append(str(Path(__file__).parents[1]))
from oversized import CASES
from oversized.making import TABLE, pca, write
from oversized.text import long_table

CAP = 2_000_000_000
PATIENCE_SECONDS = 60


def run(arguments, is_capped):
    """Seconds, peak MB and what the command said. It is stopped if it goes far past either."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))

    command, peak, started = [sys.executable, "-m", "eigenreport", *arguments], 0, time.monotonic()
    with tempfile.TemporaryFile("w+") as said:
        process = psutil.Popen(
            command, stdout=said, stderr=subprocess.STDOUT, preexec_fn=cap if is_capped else None
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            if (peak > CAP and not is_capped) or time.monotonic() - started > PATIENCE_SECONDS:
                process.terminate()
            time.sleep(0.02)
        said.seek(0)
        return time.monotonic() - started, peak / 1e6, said.read().strip()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the inputs whose names hold one of these")
    parser.add_argument("--uncapped", action="store_true")
    asked = parser.parse_args()
    cases = {"A small table, to a site and a PDF": (lambda: pca(write("a.csv", TABLE)), "Built in")}
    if not asked.uncapped:
        cases["Within the limits, but not the cap"] = lambda: long_table(15_000), "enough memory"
    misses = 0
    print_header("Input", "Answer", "Time", "Peak")
    for name, (make, expected) in (cases | CASES).items():
        if asked.words and not any(word in name for word in asked.words):
            continue
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            seconds, peak, said = run(make(), not asked.uncapped)
        holds = expected in said and "Traceback" not in said
        misses += not holds
        answer = expected if holds else f"MISSED: {said[-300:]!r}"
        print_row(name, answer, f"{seconds:.1f} s", f"{peak:,.0f} MB")
    return misses


if __name__ == "__main__":
    sys.exit(main())
