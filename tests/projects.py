"""Small projects for the tests, and ways to read what they build."""

import html
import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from pypdf import PdfReader

import eigenreport.pipeline.running.tracked_run  # noqa: F401 (loaded once, and inherited by forked workers)
from eigenreport.commands.main import main

ROOT = Path(__file__).parents[1]

ANALYSIS = """
    import pandas as pd
    from eigenreport import Result, plots

    def double(x):
        return 2 * x

    def run(context, options):
        figure, axes = plots.canvas(1)
        axes.plot([0, 1])
        table = pd.DataFrame({"name": ["a", "b", "c"], "size": [1.5, 22.25, 333.0]})
        return Result({"answer": double(21)}, {"sizes": table}, {"line": figure})
"""


@dataclass
class Run:
    status: int
    out: str
    err: str


class Project:
    def __init__(self, folder, capture):
        self.folder, self.site, self.capture = folder, folder / "site", capture

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    def chapter(self, prose="# One\n", analysis=ANALYSIS, toml=""):
        self.write("report.toml", f"{toml}\n[chapters.one]\n")
        self.write("analyses/one.py", analysis)
        self.write("templates/one.md", prose)
        return self

    def run(self, *arguments):
        self.capture.readouterr()
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
        return Run(status, *self.capture.readouterr())

    def build(self, *arguments, pdf=False):
        run = self.run(*arguments, *([] if pdf else ["--only", "html"]))
        assert (run.status, run.err) == (0, ""), run.err
        return run

    def error(self, *arguments):
        run = self.run(*arguments, "--only", "html")
        assert run.status == 1
        assert run.err.startswith("error: ")
        assert len(run.err.splitlines()) <= 2
        return run.err

    def text(self, page):
        return page_text(self.site / f"{page}.html")

    def results(self, chapter):
        return results_of(self.site)[chapter]


def results_of(site):
    return json.loads((site / "results.json").read_text())


def page_text(path):
    """What a reader sees of a page's article, with figures' labels."""
    article = re.search(r"<article.*</article>", path.read_text(encoding="utf-8"), re.S)[0]
    article = re.sub(r"<script.*?</script>", "", article, flags=re.S)
    article = re.sub(r"</(t[dh]|text|h\d|p)>", " ", article)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", article)).split())


def pdf_pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
