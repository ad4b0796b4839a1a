"""Finds the line to blame when a template is too deep for Jinja or Python to compile."""

import jinja2

_BLOCKS = {"if", "for", "macro", "call", "filter", "block", "with", "autoescape"}


def deepest_line(source: str, environment: jinja2.Environment) -> int:
    """Each open tag counts, and within a tag each operator, since those nest too."""
    tags = operators = 0
    deepest, before = (0, -1), ""
    for line, kind, text in environment.lex(environment.preprocess(source)):
        if kind == "whitespace":
            continue
        if before == "block_begin":
            tags += (text in _BLOCKS) - (text.removeprefix("end") in _BLOCKS - {text})
        operators = 0 if kind == "data" else operators + (kind == "operator")
        deepest, before = max(deepest, (tags + operators, -line)), kind
    return -deepest[1]
