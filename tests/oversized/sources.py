"""What authors write: notebooks, settings and prose."""

import json
from pathlib import Path

from .making import MILLION, TABLE, case, hollow, write


def build(name, *parts):
    return ["build", write(name, *parts)]


def includes(count, text):
    write("_part.qmd", text)
    return build("a.qmd", "{{< include _part.qmd >}}\n" * count)


def citing(bibliography):
    return build("a.qmd", f"---\nbibliography: {bibliography}\n---\n@a\n")


ALIASES = "a0: &a0 [x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(20)
)
LONG_CELL = {"cell_type": "markdown", "source": "a\n" * MILLION}
case(".ipynb of 300 MB", "200,000,000 bytes")(
    lambda: ["build", hollow("a.ipynb", "{", 300 * MILLION)]
)
case(".ipynb of a million lines", "200,000 lines")(
    lambda: build("a.ipynb", json.dumps({"nbformat": 4, "cells": [LONG_CELL]}))
)
case(".qmd of 300 MB", "10,000,000 bytes")(lambda: ["build", hollow("a.qmd", "a", 300 * MILLION)])
case(".qmd of 9 million lines", "200,000 lines")(lambda: build("a.qmd", "\n" * 9 * MILLION))
case("2,000 includes", "1,000 includes")(lambda: includes(2000, "a"))
case("900 includes of 9 MB", "10,000,000 characters")(lambda: includes(900, "a" * 9 * MILLION))
case("Front matter of 9 MB", "250,000 characters")(
    lambda: build("a.qmd", "---\na: [", "b, " * 3 * MILLION, "]\n---\n")
)
case("YAML aliases of aliases", "100,000 values")(lambda: build("_quarto.yml", ALIASES))
case("YAML aliases of a long text", "250,000 characters")(
    lambda: build("_quarto.yml", "a: &a ", "x" * 100_000, "\nauthor: [", "*a," * 40_000, "]")
)
case("YAML 100,000 deep", "32 levels")(lambda: build("_quarto.yml", "a: ", "[" * 100_000))
case("A pattern 5,000 folders deep", "32 folders")(
    lambda: build("_quarto.yml", f"project: {{render: [{'a/' * 5000}]}}")
)
case("report.toml of 300 MB", "2,000,000 bytes")(
    lambda: ["build", hollow("report.toml", "#", 300 * MILLION)]
)
case("TOML lists 100,000 deep", "nested too deeply")(
    lambda: build("report.toml", "a = ", "[" * 100_000)
)
case("A TOML key of 100,000 parts", "nested too deeply")(
    lambda: build("report.toml", "a." * 100_000, "a = 1")
)
case("Bibliography of 300 MB", "20,000,000 bytes")(
    lambda: citing(hollow("a.bib", "@misc{a}", 300 * MILLION))
)


@case("Download of 2 GB", "larger than 1,024 MB")
def download():
    address = Path(hollow("far.csv", TABLE, 2000 * MILLION)).absolute().as_uri()
    source = f'[sources."oversized.csv"]\nurl = "{address}"'
    return [*build("report.toml", "[chapters.pca]\n", source), "--fetch"]


def prose(text):
    write("templates/one.md", "# One\n\n", text)
    return build("report.toml", "[chapters.one]")


def nested(opening, closing, depth=5000):
    return f"{opening * depth}x{closing * depth}"


case("Lists 5,000 deep", "too deeply")(lambda: prose(nested("- ", "")))
case("HTML 5,000 deep, for the PDF", "too deeply")(lambda: prose(nested("<div>", "</div>")))
case("Jinja 5,000 deep", "too deeply")(lambda: prose(nested("{% if 1 %}", "{% endif %}")))
case("A template that includes itself", "without end")(lambda: prose('{% include "one.md" %}'))
case("A template that writes 100 MB", "grows past")(lambda: prose('{{ "a" * 10**8 }}'))
case("A Markdown table of 200,000 cells", "100,000 cells")(
    lambda: prose("|a" * 20 + "|\n" + "|-" * 20 + "|\n" + ("|1" * 20 + "|\n") * 10_000)
)
case("TeX 1,000 deep", "too deeply")(lambda: prose(f"${nested('{a', 'a}', 1000)}$"))
case("A formula of 40,000 characters", "longer than")(lambda: prose(f"${'a+' * 20_000}a$"))
case("A TeX macro without end", "has no end")(lambda: prose(r"$\def\a{\a} \a$"))
