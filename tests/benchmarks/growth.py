"""Time documents at the usual size and far beyond it: `python tests/benchmarks/growth.py`.

`books` edits a book of 4 chapters and one of 50, of three kinds. `pages` builds one page that has
much of one thing, and then ten times as much.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from processes import compile_package, measure, print_header, print_row

SIZES = (4, 50)
WORDS = "The scores of the samples spread along the first component, and less along the next. "
PICTURE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 120" width="300" height="120">
<circle cx="150" cy="60" r="50" fill="teal"/></svg>"""
ANALYSIS = """import numpy as np
import pandas as pd
from eigenreport import Result, plots


def run(context, options):
    points = np.random.default_rng(SEED).normal(size=(100, 3))
    figure, axes = plots.canvas(2.5)
    axes.scatter(points[:, 0], points[:, 1])
    summary = pd.DataFrame(points, columns=list("abc")).describe()
    return Result({"mean": points.mean()}, {"summary": summary}, {"main": figure})
"""
CELL = """```{python}
#| label: fig-main-NUMBER
#| fig-cap: A hundred points.
import numpy as np, matplotlib.pyplot as plt
plt.scatter(*np.random.default_rng(SEED).normal(size=(2, 100)));
```
"""
RESULTS = {
    "prose": "![A disc.](disc.svg){#fig-main-NUMBER}\n",
    "analyses": 'The mean is {{ mean|number(2) }}.\n\n{{ figure("main", "A hundred points.") }}\n'
    '{{ table("summary", "Their summary.") }}\n',
    "notebooks": CELL,
}


def chapter(number, count, kind):
    """About two pages, with three formulas, a figure, two citations and a cross-reference."""
    other = number % count + 1
    return f"""# Chapter title0 of {number}

A word0 on $x_{{{number}}}^2$, as in [@work{number}]. {WORDS * 6}

## The method

{WORDS * 8} Compare @eq-sum-{other} and @work{other}, where $\\alpha < {number}$.

$$
s = \\sum_{{i=1}}^{{{number}}} \\frac{{x_i^2}}{{n}}
$$ {{#eq-sum-{number}}}

## The results

{RESULTS[kind].replace("NUMBER", str(number)).replace("SEED", f"{number}00")}
{WORDS * 10}
"""


def write_book(folder, count, kind):
    """Returns the files of the second chapter's prose and of its code."""
    for name in ("templates", "analyses"):
        (folder / name).mkdir(parents=True)
    toml, works = 'title = "A long book"\nbibliography = "works.bib"\n', ""
    for number in range(1, count + 1):
        name = f"c{number}"
        prose = f"{name}.qmd" if kind == "notebooks" else f"templates/{name}.md"
        (folder / prose).write_text(chapter(number, count, kind))
        toml += f"[chapters.{name}]\n" + f'source = "{prose}"\n' * (kind == "notebooks")
        if kind == "analyses":
            (folder / f"analyses/{name}.py").write_text(ANALYSIS.replace("SEED", f"{number}00"))
        works += f"@book{{work{number}, author={{Name{number}, A.}}, title={{A}}, year=2000}}\n"
    (folder / "report.toml").write_text(toml)
    (folder / "works.bib").write_text(works)
    (folder / "disc.svg").write_text(PICTURE)
    prose = folder / ("c2.qmd" if kind == "notebooks" else "templates/c2.md")
    return prose, {"analyses": folder / "analyses/c2.py", "notebooks": prose}.get(kind)


def count_up(path, before):
    """Add one to the number that follows these words."""
    text, count = re.subn(
        rf"(?<={before})\d+", lambda found: str(int(found[0]) + 1), path.read_text()
    )
    assert count == 1, path
    path.write_text(text)


def edit_times(edits, wait, rounds):
    """Median seconds that `wait` takes after each kind of edit."""

    def once(path, before):
        started = time.perf_counter()
        count_up(path, before)
        wait()
        return time.perf_counter() - started

    return [median(once(*edit) for _ in range(rounds)) for edit in edits]


def served_times(folder, edits, rounds):
    """From saving a file until the server has the new page."""
    command = [sys.executable, "-m", "eigenreport", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        address = re.search(r"http://\S+/", server.stdout.readline())[0]

        def wait():
            while "up to date" not in server.stdout.readline():
                assert server.poll() is None
            urlopen(f"{address}c2.html").read()

        wait()
        edit_times(edits, wait, 1)  # the first edit of code starts a worker
        seconds = edit_times(edits, wait, rounds)
        server.terminate()
    return seconds


def time_book(folder, count, kind, rounds):
    prose, code = write_book(folder, count, kind)
    edits = [(prose, "word"), (prose, "title"), *([(code, r"rng\(")] if code else [])]
    cold = measure("eigenreport", folder)[0]
    built = edit_times(edits, lambda: measure("eigenreport", folder), rounds)
    served = served_times(folder, edits, rounds)
    pairs = [f"{one:.1f} s, {other:.2f} s" for one, other in zip(built, served, strict=True)]
    print_row(f"{count} of {kind}", f"{cold:.1f} s", *pairs, *[""] * (not code))


def books(scratch, rounds):
    print_header("Chapters", "Cold", "A word: built, served", "A title", "One chapter's code")
    for kind in RESULTS:
        for count in SIZES:
            time_book(scratch / f"{kind}-{count}", count, kind, rounds)


def nested(depth):
    return r"\left(1 + \frac{1}{" * depth + "x" + r"}\right)" * depth


def numbered(pattern):
    return lambda count: "".join(pattern.replace("#N", str(n)) for n in range(count))


PAGES = {
    "formulas": (30, numbered(r"Let $\frac{a_{#N} + b^2}{\sqrt{c - #N}}$ be so." + "\n\n")),
    "levels of nested fractions": (1, lambda depth: f"$${nested(depth)}$$\n"),
    "paragraphs": (50, numbered(f"{WORDS * 3} *#N*\n\n")),
    "sections, each referred to": (30, numbered("## Part {#sec-p#N}\n\nSee @sec-p#N.\n\n")),
    "sections of one name": (30, numbered("## Results\n\nSee [these](#results).\n\n")),
    "footnotes": (30, numbered("A claim.[^n#N]\n\n[^n#N]: Its ground.\n\n")),
    "exercises": (30, numbered("::: {.exercise}\nFind #N.\n:::\n\n")),
    "rows of a table": (50, lambda count: "| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * count),
    "lines of code": (200, lambda count: "```python\n" + "x = f(1)  # so\n" * count + "```\n"),
}


def pages(scratch, rounds):
    print_header("One page, cold, to HTML and PDF", "Usual", "Ten times")
    for name, (count, text_of) in PAGES.items():
        folder, seconds = Path(tempfile.mkdtemp(dir=scratch)), []
        for times in (1, 10):
            (folder / "page.md").write_text(f"# A page\n\n{text_of(times * count)}")
            command = "eigenreport build page.md --no-cache"
            seconds.append(median(measure(command, folder)[0] for _ in range(rounds)))
        print_row(f"{count} {name}", *(f"{one:.1f} s" for one in seconds))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--only", choices=("books", "pages"))
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    compile_package()
    with tempfile.TemporaryDirectory() as scratch:
        for part in (books, pages):
            if given.only in (None, part.__name__):
                part(Path(scratch), given.rounds)


if __name__ == "__main__":
    main()
