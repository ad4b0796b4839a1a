"""Parameters, options and lists of chapters that are valid but unusual, or just not valid."""

import math

import pytest

from eigenreport import ReportError
from eigenreport.project.loading import load_project
from sources import cell, qmd


def values_with(project, code, *assignments, toml=""):
    qmd(project, cell(f"#| tags: [parameters]\n{code}"))
    path = project.write("report.toml", f'[chapters.a]\nsource = "lesson.qmd"\n{toml}')
    [step] = load_project(path, {"set": assignments}).chapters[0].notebook.running
    exec(step.code.replace("%time", ""), values := {})
    return values


def test_any_value_of_a_parameter_is_python(project):
    values = values_with(project, "n = 1\nk = []", "n=1e999", toml="k = [2020-01-02, {a = -inf}]")
    assert (values["n"], values["k"]) == (math.inf, ["2020-01-02", {"a": -math.inf}])


@pytest.mark.parametrize("more", ["m = (7\n% 2)", "if n:\n    %time m = 1"])
def test_a_percent_sign_among_parameters(project, more):
    values = values_with(project, f"n = 0\n{more}", "n=5")
    assert (values["n"], values["m"]) == (5, 1)


@pytest.mark.parametrize("value", ["-" * 30_000 + "1", "0x" + "f" * 5000], ids=["deep", "long"])
def test_a_value_that_python_cannot_parse_or_print(project, value):
    with pytest.raises(ReportError, match="'n' must be a number"):
        values_with(project, "n = 1", f"n={value}")


@pytest.mark.parametrize("value", ["101", "9" * 400], ids=["large", "infinite"])
def test_a_layout_has_a_limit(project, value):
    with pytest.raises(ReportError, match="100 at most"):
        load_project(qmd(project, cell(f"#| layout-ncol: {value}\n1")), {})


def test_chapters_by_a_loose_pattern_or_many_times(project):
    qmd(project, "# A")
    loose = project.write("_quarto.yml", 'project: {render: ["**.qmd"]}')
    assert [one.name for one in load_project(loose, {}).chapters] == ["lesson"]
    often = project.write("_quarto.yml", f"book: {{chapters: [{'lesson.qmd, ' * 60}]}}")
    names = {one.name for one in load_project(often, {}).chapters}
    assert (len(names), max(map(len, names))) == (60, len("lesson-page"))
