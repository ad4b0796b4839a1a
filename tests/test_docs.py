"""The manual's commands and examples, run as they are written."""

import re
import shlex
import shutil

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from projects import ROOT
from sources import code, ipynb, markdown

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


COMMANDS = sorted(
    {
        shlex.join(shlex.split(line, comments=True))
        for page in PAGES
        for block in blocks(page, "sh")
        for line in block.splitlines()
        if line.startswith("eigenreport ")
    }
)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command(project, command):
    random, names = np.random.default_rng(0), [f"s{i}" for i in range(8)]
    counts = pd.DataFrame(random.poisson(50, (60, 8)), [f"ENSG{i:011}" for i in range(60)], names)
    counts.to_csv("counts.tsv", sep="\t")
    pd.DataFrame({"sample": names, "kind": list("aabb") * 2}).to_csv("samples.csv", index=False)
    shutil.copy(ROOT / "data/tcell.csv", "cells.csv")
    for number in range(6):
        picture = Image.fromarray(random.integers(255, size=(9, 9), dtype="uint8"))
        picture.save(project.write(f"photos/{number % 2}/{number}.png", b""))
    project.chapter()
    ipynb(project, markdown("# A lesson"), code("1 + 1"))

    arguments = shlex.split(command)[1:]
    project.build(*arguments, pdf=arguments[0] in ("new", "build"))
    out = arguments[arguments.index("--out") + 1] if "--out" in arguments else "site"
    written = f"{arguments[1]}/report.toml" if arguments[0] == "new" else f"{out}/index.html"
    assert (project.folder / written).is_file()


@pytest.mark.parametrize("name", ["README.md", "docs/library.md", "docs/curves.md"])
def test_the_python_examples(project, name):
    shutil.copy(ROOT / "data/tcell.csv", "cells.csv")
    namespace = {}
    for block in blocks(ROOT / name, "python"):
        exec(block, namespace)
    assert {"report", "curve"} & namespace.keys()


def test_the_chapter_in_three_files_and_the_extended_template(project):
    page = ROOT / "docs/writing.md"
    prose, extension = blocks(page, "jinja")
    second = '[chapters.pca]\ndata = "data/seedlings.csv"'
    project.write("report.toml", blocks(page, "toml")[0] + second)
    project.write("analyses/spread.py", blocks(page, "python")[0])
    project.write("templates/spread.md", prose)
    project.write("templates/pca.md", extension)
    shutil.copytree(ROOT / "templates/starter/data", "data")
    project.build()
    mean = pd.read_csv("data/seedlings.csv").height.mean()
    assert f"The mean height is {mean:.1f}." in project.text("index")
    assert project.text("pca").endswith("Questions to the core facility, please.")


@pytest.mark.parametrize("command", ["build", "pca", "trajectory", "faces", "line", "new", "serve"])
def test_every_flag_is_documented(project, command):
    flags = set(re.findall(r"--(?!no-|help)[a-z-]+", project.run(command, "--help").out))
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    documented = set(re.findall(r"--[a-z-]+", manual))
    assert flags
    assert flags <= documented


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_dead(page):
    text = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text):
        assert (page.parent / file).is_file()
        if anchor:
            target = (page.parent / file).read_text(encoding="utf-8")
            assert f"# {anchor.replace('-', ' ')}\n" in target.lower()
