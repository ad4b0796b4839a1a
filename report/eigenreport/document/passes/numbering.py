"""Gives each section, figure, table and equation its number and label."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import chain, count

from .. import nodes
from ..book import Book, Page
from ..chapter_numbers import letters
from ..plain_text import plain_text


def number(page: Page, first: nodes.Heading, book: Book) -> None:
    """`first` is the page's title."""
    counts = Counter[tuple[str, bool]]()
    _name_headings(page, first)
    wholes = _letter_parts(page.tree)
    media = {
        target: part.medium
        for part in page.tree.find_all(nodes.OnlyOn)
        for target in part.find_all(nodes.Target)
    }
    for target in page.tree.find_all(nodes.Target):
        target.page = page.name
        if target is first:
            page.title_name = target.name
            target.name, target.number = "", page.number
        elif not _named(target, media, page, book):
            continue
        if twin := page.targets.get((target.kind, target.name)):
            target.number = twin.number
        elif isinstance(target, nodes.Captioned) and target in wholes:
            target.number = f"{wholes[target].number}\N{NO-BREAK SPACE}({target.letter})"
        elif exercise := _exercise_of(target, page):
            target.number = exercise.number
        elif _is_counted(target, page):
            # What solutions hold is counted apart, so that both editions have the same numbers.
            is_apart = target.is_in_solution and target.kind != "sol"
            counts[target.kind, is_apart] += 1
            place = f"{page.number}.{counts[target.kind, is_apart]}".lstrip(".")
            target.number = "S" * is_apart + place
        _label(target, book)
        page.targets.setdefault((target.kind, target.name), target)
    for callout in page.tree.find_all(nodes.Callout):
        callout.label = word_for(callout.kind, book)
    if (finding := page.finding) and finding.figure and not page.main_figure:
        raise finding.place.error(f"the figure '{finding.figure}' is not placed.")


def word_for(kind: str, book: Book) -> str:
    return book.wording.word(f"document.{nodes.CALLOUT_LABELS.get(kind, kind)}")


def _name_headings(page: Page, title: nodes.Heading) -> None:
    headings = [one for one in page.tree.find_all(nodes.Heading) if one is not title]
    taken = {heading.name for heading in headings}
    for heading in headings:
        heading.level = max(heading.level, 2)
        heading.name = heading.name or _unused_name(slug(plain_text(heading.children)), taken)
        taken.add(heading.name)


def _named(target: nodes.Target, media: Mapping[nodes.Target, str], page: Page, book: Book) -> bool:
    """Give the target a name of its own. Says whether it needs one."""
    if (twin := page.targets.get((target.kind, target.name))) and target.name:
        if len({media[one] for one in (twin, target) if one in media}) == 2:
            return True  # one for the screen, and one for paper
        cause = f"@{target.kind}:{target.name} is placed twice."
        if not target.number:  # which a \tag may well be
            if page.is_template:
                raise target.place.error(cause)
            book.warn(target.place, cause)
        target.name = _unused_name(target.name, {name for _, name in page.targets})
    elif isinstance(target, nodes.Theorem | nodes.EquationLine) and not target.name:
        target.name = f"no.{1 + sum(kind == target.kind for kind, _ in page.targets)}"
    return bool(target.name)


def slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower()).strip("-") or "section"


def _letter_parts(tree: nodes.Node) -> dict[nodes.Captioned, nodes.Captioned]:
    """Give each part of a figure or a table its letter. Returns the whole that each belongs to."""
    wholes = {}
    for whole in tree.find_all(nodes.Captioned):
        for index, part in enumerate(whole.parts):
            part.letter, wholes[part] = letters(index), whole
    return wholes


def _exercise_of(target: nodes.Target, page: Page) -> nodes.Target | None:
    """Only a label tells: not every exercise has a solution, nor has it straight below."""
    is_labelled = target.kind == "sol" and _is_counted(target, page)
    return page.targets.get(("exr", target.name)) if is_labelled else None


def _is_counted(target: nodes.Target, page: Page) -> bool:
    if isinstance(target, nodes.Heading):
        is_exempt = "unnumbered" in target.classes or target.is_in_solution
        return target.level == 2 and page.is_chapter and not is_exempt
    return target.is_numbered if isinstance(target, nodes.Theorem) else not target.number


def _label(target: nodes.Target, book: Book) -> None:
    whole = "appendix" if target.number.isalpha() else "chapter"
    word = word_for(target.kind if target.name else whole, book)
    target.label = f"{word}\N{NO-BREAK SPACE}{target.number}".strip()
    if isinstance(target, nodes.Heading):
        target.text = plain_text(target.children)
        if not target.number:
            target.label = book.wording.word("document.quoted", text=target.text)


def _unused_name(name: str, taken: set[str]) -> str:
    worded = (name + "-again" * times for times in range(4))
    numbered = (f"{name}-{number}" for number in count(len(taken)))
    return next(one for one in chain(worded, numbered) if one not in taken)
