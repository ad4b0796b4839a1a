"""Times whole processes, for the benchmarks of builds and commands."""

import compileall
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

import eigenreport


def measure(command, folder, memory=False):
    """Wall seconds of a shell command and, if asked, its peak MB summed over all processes."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"LANG": "C.UTF-8", "EIGENREPORT_DATA": "none", "PATH": path}
    log, peak, started = Path(folder).parent / "log", 0, time.perf_counter()
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            shell=True,
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
        while memory and process.poll() is None:
            with suppress(psutil.Error):
                shell = psutil.Process(process.pid)
                family = [shell, *shell.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05)
        if process.wait():
            sys.exit(f"{command} failed:\n{log.read_text()[-2000:]}")
    return time.perf_counter() - started, peak / 1e6


def compile_package():
    """As pip does for a wheel. The peers' code is compiled too."""
    compileall.compile_dir(Path(eigenreport.__file__).parent, quiet=1)


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))
