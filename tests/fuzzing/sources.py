"""A small valid project of each kind, laid out as in `data`."""

import json

FRONT_MATTER = """---
title: "A lesson"
author:
  - name: {given: A, family: B}
date: last-modified
lang: en
bibliography: [a.bib]
execute: {echo: false, enabled: true}
format:
  html: {fig-width: 4.5, code-fold: show}
  pdf: {papersize: letter, include-in-header: {text: x}}
---
"""
CODE = (
    '#| tags: [parameters]\n#| layout-ncol: 2\n#| fig-cap: "A"\nn = 3\nname: str = "a"\nks = [1]\n'
)
PROSE = (
    "# One\n\nSee `{python} n` and @a.\n\n{{< include _part.qmd >}}\n\n"
    f"```{{python echo=FALSE}}\n{CODE}```\n\n- ~~~\n  shown\n  ~~~\n"
)
BIBTEX = r"""@string{j = "A Journal"}
@article{a, author = {M{\"u}ller, Jr., A.-B. and van der Berg, C. and others}, year = 2004,
  title = {On $x^2$ and {\em more}}, journal = j, pages = {1--9}, doi = {10.1/x}, crossref = {b}}
@book{b, editor = {{A Society}}, title = "A \& B", edition = 2, url = {https://example.org/~a}}
"""
OUTPUTS = [
    {"output_type": "stream", "name": "stdout", "text": ["3\n"]},
    {"output_type": "error", "ename": "E", "evalue": "e"},
    {"output_type": "execute_result", "data": {"text/html": ["<b>3</b>"]}, "metadata": {}},
    {"output_type": "display_data", "data": {"image/png": "iVBORw0KGgo="}, "metadata": {}},
]
NOTEBOOK = {
    "nbformat": 4,
    "metadata": {"kernelspec": {"language": "python"}},
    "cells": [
        {"cell_type": "raw", "source": "---\ntitle: A\n---", "metadata": {"format": ""}},
        {
            "cell_type": "markdown",
            "source": ["# One\n", "![](attachment:a.png)"],
            "attachments": {"a.png": {"image/png": "iVBORw0KGgo="}},
        },
        {"cell_type": "code", "source": CODE, "outputs": OUTPUTS, "metadata": {"tags": ["x"]}},
    ],
}
REPORT = """title = "A report"
accent = "#1d5f99"
bibliography = ["a.bib"]
[chapters.pca]
data = "a.csv"
exclude = ["a", "b"]
fetched = {data = "b.csv"}
[chapters.lesson]
source = "a.qmd"
n = 4
[sources."b.csv"]
url = "http://127.0.0.1/b.csv"
shape = [3, 4]
"""
BOOK = """project: {type: book}
book:
  title: A book
  date: today
  chapters:
    - a.qmd
    - part: Two
      chapters: [{file: a.qmd}]
  appendices: [a.qmd]
"""
SITE = 'project:\n  render: ["*.qmd", "!drafts/", "./a.qmd"]\nwebsite: {title: A site}\n'
LESSON = {"a.qmd": FRONT_MATTER + PROSE, "_part.qmd": "A part.\n", "a.bib": BIBTEX}
SETTINGS = "n=5\nname=b\nks=[2, 3]\npca.exclude=a,b\npca.data=a.csv\ncomponents=3\nas-is=true"
PROJECTS = {
    "qmd": lambda: LESSON,
    "ipynb": lambda: {"a.ipynb": json.dumps(NOTEBOOK)},
    "report.toml": lambda: {"report.toml": REPORT, **LESSON},
    "book": lambda: {"_quarto.yml": BOOK, **LESSON},
    "website": lambda: {"_quarto.yml": SITE, **LESSON},
    "--set": lambda: {"report.toml": REPORT, "set": SETTINGS, **LESSON},
}
BIBLIOGRAPHIES = {
    "BibTeX": lambda: {"a.qmd": "---\nbibliography: a.bib\n---\n@a @b", "a.bib": BIBTEX}
}
