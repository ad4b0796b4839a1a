"""Gives inline tokens a place. markdown-it itself knows only the lines of blocks."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from markdown_it.rules_inline import StateInline

from ...storage.places import Place

InlineRule = Callable[[StateInline, bool], bool]


def located(rule: InlineRule) -> InlineRule:
    """The same rule, noting on each token that it makes where that began."""

    def locating(state: StateInline, silent: bool) -> bool:
        first, start = len(state.tokens) + bool(state.pending), state.pos
        if not rule(state, silent):
            return False
        if not silent:
            # A line break stands for the line that it opens, so that the text there has a place.
            place = place_of(state, state.pos if state.src[start] == "\n" else start)
            for token in state.tokens[first:] or state.tokens[-1:]:
                token.meta.setdefault("place", place)
        return True

    return locating


def by_first_mark(rules: dict[str, list[InlineRule]]) -> InlineRule:
    """Many rules as one, which tries only those for the character at hand."""
    placed = {mark: list(map(located, some)) for mark, some in rules.items()}

    def choosing(state: StateInline, silent: bool) -> bool:
        some = placed.get(state.src[state.pos])
        return some is not None and any(rule(state, silent) for rule in some)

    return choosing


def place_of(state: StateInline, position: int) -> Place:
    source, block = state.env["source"], state.env["inline"]
    text = block.content
    if state.src is not text:  # an image's description, or an inline footnote
        position += max(0, text.find(state.src))
    if "line_starts" not in block.meta:
        block.meta["line_starts"] = [0, *accumulate(len(one) + 1 for one in text.split("\n"))]
    starts = block.meta["line_starts"]
    number = bisect_right(starts, min(position, len(text))) - 1
    line = block.map[0] + number
    if (indent := block.meta.get(number)) is None:
        # A block's text is its lines without their indents and markers.
        words = text[starts[number] : starts[number + 1] - 1]
        indent = block.meta[number] = source.lines[line].rfind(words)
    return source.place(line, indent + position - starts[number] if indent >= 0 else None)
