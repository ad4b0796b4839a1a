"""Takes the solutions out of the students' edition, with the results that only they use."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from .. import nodes
from ..book import Book, Page, Withheld
from ..jinja.usage import Key
from . import conditions


def settle(tree: nodes.Document, page: str, book: Book) -> None:
    """This comes before every other pass, so that none has seen a solution."""
    conditions.settle(tree, book)
    if not (solutions := list(tree.find_all(nodes.ForTeacher))):
        return
    if book.project.settings.solutions:
        for node in _within(solutions, nodes.Node):
            node.is_in_solution = True
        tree.replace_all(nodes.ForTeacher, lambda solution: solution.children)
        return
    gone = [*solutions, *_within(solutions, nodes.Node)]
    tree.replace_all(nodes.ForTeacher, lambda _: [])
    gone += _drop_unmarked_footnotes(tree)
    withheld = book.withheld.setdefault(page, Withheld())
    withheld.lines.update(line for node in gone for line in node.lines)
    withheld.targets |= {(one.kind, one.name) for one in gone if isinstance(one, nodes.Target)}
    results = _results_shown(gone) - _results_shown(tree.find_all(nodes.Div))
    withheld.results |= results
    withheld.targets |= results


def withhold_results(book: Book) -> None:
    """What the outcomes lack, no writer can publish."""
    templates = [page.template for page in book.pages if page.template]
    if not any(prose.page in book.withheld for prose in templates):
        return
    inside, outside = set[Key](), set[Key]()
    for prose in templates:
        used = prose.values_used(book.withheld.get(prose.page, Withheld()).lines)
        inside, outside = inside | used[0], outside | used[1]
    for name, outcome in book.outcomes.items():
        results = book.withheld.get(name, Withheld()).results
        book.outcomes[name] = replace(
            outcome,
            values=_without(
                outcome.values, {key[1:] for key in inside - outside if key[0] == name}
            ),
            tables=_unless(outcome.tables, "tbl", results),
            figures=_unless(outcome.figures, "fig", results),
            widgets=_unless(outcome.widgets, "fig", results),
        )


def mark_edition(page: Page, book: Book) -> None:
    if book.project.settings.solutions:
        tree = page.tree
        words = nodes.Text(place=tree.place, text=book.wording.word("document.teachers_edition"))
        notice = nodes.Div(place=tree.place, classes=("teachers-edition",), children=[words])
        after = tree.children.index(page.heading) + 1 if page.heading in tree.children else 0
        tree.children.insert(after, notice)


def _within(holders: Iterable[nodes.Node], kind: type[nodes.Kind]) -> list[nodes.Kind]:
    return [node for holder in holders for node in holder.find_all(kind)]


def _drop_unmarked_footnotes(tree: nodes.Node) -> list[nodes.Node]:
    """The text of a solution's footnote is often written outside it."""
    notes = {note.label: note for note in tree.find_all(nodes.Footnote)}
    marks = list(tree.find_all(nodes.FootnoteMark))
    in_notes = set(_within(notes.values(), nodes.FootnoteMark))
    waiting, marked = [mark for mark in marks if mark not in in_notes], set()
    for mark in waiting:  # which grows, since a footnote may have footnotes
        if mark.label in notes and mark.label not in marked:
            marked.add(mark.label)
            waiting += notes[mark.label].find_all(nodes.FootnoteMark)
    gone = [note for note in tree.find_all(nodes.Footnote) if note.label not in marked]
    tree.replace_all(nodes.Footnote, lambda note: [note] * (note.label in marked))
    return [*gone, *_within(gone, nodes.Node)]


def _results_shown(content: Iterable[nodes.Node]) -> set[tuple[str, str]]:
    """The kind and the name of each figure and table that a directive asks for."""
    kinds = {"figure": "fig", "table": "tbl", "downloads": "tbl"}
    shown = set()
    for div in content:
        if isinstance(div, nodes.Div) and (kind := kinds.get(div.attributes.get("show", ""))):
            arguments = json.loads(div.attributes.get("with", "{}"))
            shown |= {(kind, name) for name in arguments.get("names") or [arguments.get("name")]}
    return shown


def _unless(stored: Mapping[str, Any], kind: str, results: set[tuple[str, str]]) -> dict[str, Any]:
    return {name: one for name, one in stored.items() if (kind, name) not in results}


def _without(value: Any, keys: set[Key]) -> Any:
    """`keys` lead from `value` to the entries that are left out."""
    if not keys:
        return value

    def inner(step: str | int, item: Any) -> Any:
        return _without(item, {key[1:] for key in keys if key[0] == step})

    if isinstance(value, list):
        return [inner(number, item) for number, item in enumerate(value)]
    return {name: inner(name, item) for name, item in value.items() if (name,) not in keys}
