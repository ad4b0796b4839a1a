"""Time one report in eigenreport, R Markdown and Quarto: `python tests/benchmarks/builds.py`.

Each builds HTML and a PDF of the same 4 chapters, 20 figures and 6 tables, from `peers/`. The tools
take turns, and each figure is the median of the rounds. A peer that is not installed is left out:

R Markdown  R with bookdown, ggplot2 and princurve, and pandoc
Quarto      `quarto` on the PATH; QUARTO_PYTHON names a Python with jupyter, tabulate, pandas,
            matplotlib and scipy
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright
from processes import compile_package, measure, print_header, print_row
from scipy.io import loadmat

HERE = Path(__file__).resolve().parent
DATA = HERE.parents[1] / "data"
CASES = ("Cold", "Nothing changed", "One word of prose changed", "One chapter's code changed")


@dataclass
class Tool:
    name: str
    folder: str
    command: str
    leftovers: str
    prose: str
    code: str
    number: str  # a pattern that ends just before the histogram's number of bins

    def prepare(self, case, project, turn):
        if case == CASES[0]:
            for name in self.leftovers.split():
                shutil.rmtree(project / name, ignore_errors=True)
        elif case == CASES[2]:
            edit(project / self.prose, r"(?<=in a )\w+(?= strip \()", "narrow" + "er" * turn)
        elif case == CASES[3]:
            edit(project / self.code, rf"(?<={self.number})\d+", str(20 + turn))


TOOLS = [
    Tool("eigenreport", "eigenreport", "eigenreport", "site .eigenreport_cache",
         "templates/strip.md", "analyses/strip.py", "bins="),
    Tool("R Markdown", "rmarkdown",
         "Rscript -e 'rmarkdown::render(\"index.Rmd\", quiet=TRUE)'"
         " && weasyprint -q index.html index.pdf",
         "index_cache index_files", "01-line.Rmd", "01-line.Rmd", "bins = "),
    Tool("Quarto", "quarto", "quarto render", "_book _freeze .quarto",
         "01-line.qmd", "01-line.qmd", r"hist\(t, "),
]  # fmt: skip


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"))
    assert count == 1, path
    path.write_text(text, encoding="utf-8")


def lay_out(folder):
    shutil.copytree(HERE / "peers", folder, dirs_exist_ok=True)
    data = folder / "data"
    data.mkdir()
    proteins = pd.read_csv(DATA / "proteins_simulated.csv")
    proteins.to_csv(data / "mice.csv", sep=";", decimal=",", index=False)
    faces = loadmat(DATA / "faces.mat")["faces"].reshape(-1, 23, 28).transpose(0, 2, 1)
    np.savetxt(data / "faces.csv", faces.reshape(200, -1) / 255, fmt="%.4f", delimiter=",")
    random, stage = np.random.default_rng(0), np.linspace(-1, 1, 9)
    genes = 8 + random.normal(size=(2000, 2)) @ [stage, stage**2] + random.normal(0, 0.1, (2000, 9))
    pd.DataFrame(genes, columns=list("ABCDEFGHI")).add_prefix("g", axis=0).round(4).to_csv(
        data / "genes.csv"
    )


def compare(tools, folder, rounds):
    seconds = {(case, tool.name): [] for case in CASES for tool in tools}
    book = []
    for turn in range(1, rounds + 1):
        for case in CASES:
            for tool in tools:
                tool.prepare(case, folder / tool.folder, turn)
                seconds[case, tool.name].append(measure(tool.command, folder / tool.folder)[0])
        book.append(measure("eigenreport --no-cache", Path(tempfile.mkdtemp(dir=folder)))[0])

    print_header("Case", *(tool.name for tool in tools))
    for case in CASES:
        ours, *theirs = (median(seconds[case, tool.name]) for tool in tools)
        print_row(case, f"{ours:.2f} s", *(f"{t:.1f} s ({t / ours:.1f}×)" for t in theirs))
    _, peak = measure("eigenreport --no-cache", Path(tempfile.mkdtemp(dir=folder)), memory=True)
    print(f"\nOur own book, cold, with every output: {median(book):.1f} s, {peak:.0f} MB.")


def preview_delay(folder):
    """Seconds from saving the book's prose until Chromium shows the new word."""
    measure("eigenreport new --book book", folder)
    command = [sys.executable, "-m", "eigenreport", "serve", "--port", "0"]
    with (
        subprocess.Popen(command, cwd=folder / "book", stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        address = re.search(r"http://\S+", server.stdout.readline())[0]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{address}line.html")
        page.wait_for_selector("h1")
        delays = []
        for turn in range(9):
            time.sleep(1)
            saved = time.time()
            edit(folder / "book/templates/book/line.md", r"Two \w+ or one", f"Two n{turn} or one")
            page.wait_for_timeout(1500)
            assert f"Two n{turn} or one" in page.content()
            painted = (
                "performance.timeOrigin + performance.getEntriesByType('paint').at(-1).startTime"
            )
            delays.append(page.evaluate(painted) / 1000 - saved)
        server.terminate()
    return median(delays)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    tools = [TOOLS[0], *(tool for tool in TOOLS[1:] if shutil.which(tool.command.split()[0]))]
    compile_package()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "books"
        lay_out(folder)
        if rounds:
            compare(tools, folder, rounds)
        if shutil.which("chromium"):
            delay = preview_delay(folder)
            print(f"Under `serve`, an edit to its prose is on screen in {delay:.2f} s.")


if __name__ == "__main__":
    main()
