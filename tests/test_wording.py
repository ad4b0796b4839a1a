"""The catalogue of sentences, and what templates are left to decide."""

import ast
import math
import re
import tomllib

import jinja2
import pytest
from jinja2 import nodes

from eigenreport import Finding, ReportError
from eigenreport.model.flags import flag, in_python_terms
from eigenreport.model.notes import guess
from eigenreport.wording.numbers import number, percent
from eigenreport.wording.sentences import Wording
from projects import ROOT

TEMPLATES = ROOT / "templates"
CATALOGUE = {
    f"{path.stem}.{key}": sentence
    for path in (TEMPLATES / "wording").glob("*.toml")
    for key, sentence in tomllib.loads(path.read_text("utf-8")).items()
}
PROSE = {
    path.relative_to(TEMPLATES).as_posix(): path.read_text("utf-8")
    for path in TEMPLATES.rglob("*.md")
    if "upgrades" not in path.parts
}
SOURCE = [
    node
    for folder in ("report", "analyses")
    for path in (ROOT / folder).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_bytes()))
]


def test_every_kind_has_a_sentence_and_every_sentence_is_used():
    made = {
        node.args[0].value
        for node in SOURCE
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("guess", "detail", "Finding")
        and node.args
        and isinstance(node.args[0], ast.Constant)
    }
    assert len(made) > 5
    assert made <= CATALOGUE.keys()
    assert CATALOGUE.keys() <= {node.value for node in SOURCE if isinstance(node, ast.Constant)}


def thresholds(source):
    """The lines on which a template ranks a value against a number, other than to count to two."""
    tree = jinja2.Environment().parse(source)
    ranked = [
        side
        for comparison in tree.find_all(nodes.Compare)
        for operand in comparison.ops
        if operand.op in ("gt", "gteq", "lt", "lteq")
        for side in (comparison.expr, operand.expr)
    ]
    ranked += [
        call.args[-1]
        for call in tree.find_all(nodes.Filter)
        if {getattr(argument, "value", "") for argument in call.args} & {"ge", "gt", "le", "lt"}
    ]
    return [
        constant.lineno
        for side in ranked
        for constant in [side, *side.find_all(nodes.Const)]
        if isinstance(getattr(constant, "value", None), int | float)
        and constant.value not in (0, 1, 2)
    ]


def test_thresholds_are_noticed():
    assert thresholds('{{ a > 1 }}\n{{ a > b + 0.5 }}\n{{ x|selectattr("r", "ge", 0.9) }}') == [
        2,
        3,
    ]


def test_a_project_rewords_one_sentence_and_keeps_the_others(tmp_path):
    (tmp_path / "wording").mkdir()
    (tmp_path / "wording/line.toml").write_text('standardised = "Réduit."', "utf-8")
    wording = Wording([tmp_path, TEMPLATES])
    assert wording(guess("line.standardised")) == "Réduit."
    rows = wording(guess("line.incomplete_rows", count=1200, x="<a>", y="*b*"))
    assert rows == "Left out 1,200 rows with a gap in <a> or *b*."
    assert rows.about.facts["count"] == 1200
    with pytest.raises(ReportError, match=r"mine\.toml has no sentence 'effect'"):
        wording(Finding("mine.effect", "clear"))


def test_private_names_reach_the_terminal_alone():
    note = guess("general.remark", private=["P7", "P8"], text="Two ids were not used.")
    assert Wording()(note) == "Two ids were not used."
    assert Wording().in_private(note) == "Two ids were not used: P7 and P8."


def test_an_option_is_named_in_the_terms_of_the_interface():
    def names():
        return [flag("metadata_sheet"), flag("samples", "rows"), flag("header", False)]

    with in_python_terms():
        assert names() == ["metadata_sheet=", "samples='rows'", "header=False"]
    assert names() == ["--metadata-sheet", "--samples rows", "--no-header"]


@pytest.mark.parametrize("write", [number, percent, lambda value: number(value, 2)])
@pytest.mark.parametrize("gap", [None, math.nan])
def test_a_gap_is_no_number(write, gap):
    with pytest.raises(ReportError, match="empty"):
        write(gap)


@pytest.mark.parametrize("name", sorted(PROSE | CATALOGUE))
def test_no_template_holds_a_threshold(name):
    source = re.sub(r"\{#(?=[a-z]+-)", "{ #", (PROSE | CATALOGUE)[name])  # Pandoc's labels
    assert thresholds(source) == []
