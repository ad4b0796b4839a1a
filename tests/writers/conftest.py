import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from eigenreport.commands.main import main

ODD_NAME = '=<img src=x> "β", 1'
FILLER = "\n\n".join(["Each component adds to the composition."] * 40)
REPORT = """
[chapters.genes]
analysis = "pca"
data = "genes.csv"
metadata = "sheet.csv"
group = "arm"
[chapters.cells]
analysis = "pca"
data = "cells.csv"
group = "kind"
[chapters.own]
"""
ANALYSIS = """
import pandas as pd
from eigenreport import Result, plots

def run(context, options):
    figure, axes = plots.canvas(2)
    axes.plot([0, 1])
    axes.set_xlabel("Drawn only")
    sizes = pd.Series(range(1, 701)) * 37 % 701
    table = pd.DataFrame({"plot": [f"P{i}" for i in range(700)], "share": sizes / 701, "n": sizes})
    table.loc[3, "share"] = None
    tables = {
        "plots": table,
        "ratios": pd.DataFrame({"ratio": [2.0, float("inf"), 1.0, 3.0]}, [*"abcd"]),
        "visits": pd.DataFrame({"patient": range(70_000, 70_060), "note": "two\\nlines"}),
        "symbols": pd.DataFrame({"plot": ["P5", "P6"], "id": ["7157001", "7157002"]}),
    }
    return Result(tables=tables, figures={"line": figure})
"""
PROSE = f"""
# An author's own
## Components
{FILLER}
## Later
{FILLER}

Here MPO stands alone, and Pearson's name is spelled with a curl, as in a café.

{{{{ figure("line", "A line.") }}}}
{{{{ table("plots", "Plots.", rows=5, columns=["plot", "share"], percent=["share"]) }}}}
{{{{ table("ratios", "Ratios.", rows=2) }}}}

::: {{.panel-tabset}}
### First
Shown.

### Second
A quokka hides here.
:::

| Code | Word | Size |
|---|---|---|
""" + "".join(f"| {size // 100:03} | *w{size}* | {size:,} |\n" for size in range(1500, 300, -100))


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """A site with 20,000 genes, more cells than a plot draws, and a chapter of an author's own."""
    folder, random = tmp_path_factory.mktemp("study"), np.random.default_rng(0)
    samples, arms = [f"s{i}" for i in range(24)], np.repeat(["cold", "mild", "warm"], 8)
    names = [*(f"G{i}" for i in range(19_998)), ODD_NAME, "MPO"]
    genes = pd.DataFrame(random.normal(8, 0.3, (20_000, 24)), names, samples)
    genes += random.normal(0, 0.3, (20_000, 3)).repeat(8, axis=1)
    genes.loc["HOLEY"] = genes.iloc[0].where(np.arange(24) % 8 == 0)
    genes.round(3).rename_axis("gene").to_csv(folder / "genes.csv")
    sheet = {"sample": samples, "arm": arms, "ward": [*"pq" * 12]}
    pd.DataFrame(sheet).to_csv(folder / "sheet.csv", index=False)

    kinds = np.arange(4400) % 4
    cells = pd.DataFrame(random.normal(size=(4400, 8)) + random.normal(0, 4, (4, 8))[kinds])
    cells = cells.add_prefix("m").add_prefix("cell", axis=0).assign(kind=np.array([*"ABCD"])[kinds])
    cells.round(3).rename_axis("id").to_csv(folder / "cells.csv")
    texts = {"report.toml": REPORT, "analyses/own.py": ANALYSIS, "templates/own.md": PROSE}
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    site = folder / "site"
    assert main(["build", str(folder / "report.toml"), "--only", "html", "--out", str(site)]) == 0
    return site


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def browse(browser):
    """Opens pages, and fails the test on any error or any request that leaves the site."""
    faults, contexts = [], []

    def open_page(site, name, **settings):
        base = site if isinstance(site, str) else site.as_uri()
        own = (base, "data:", "blob:")
        contexts.append(browser.new_context(**settings))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        page.goto(f"{base}/{name}.html")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
