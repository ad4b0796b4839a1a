"""Gives the names in a notebook's `parameters` cell other values.

The cell itself is rewritten, so the code that a reader sees is the code that ran.
"""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, time
from math import isfinite
from typing import Any

from .notebook import Cell, Notebook

_UNPARSABLE = (ValueError, RecursionError, MemoryError)  # the last is the parser's own stack


class Typed(str):
    """A value from the command line, whose type is that of the value that it replaces."""


def parameter_names(notebook: Notebook) -> list[str]:
    return [name for cell in _parameter_cells(notebook) for name in _assignments(cell)]


def set_parameters(notebook: Notebook, values: Mapping[str, Any]) -> None:
    for cell in _parameter_cells(notebook):
        lines = cell.code.encode().split(b"\n")  # the parser counts columns in bytes
        for name, old in reversed(_assignments(cell).items()):
            if name in values:
                new = _literal(name, values[name], old, cell).encode()
                first, last = old.lineno - 1, (old.end_lineno or old.lineno) - 1
                line = lines[first][: old.col_offset] + new + lines[last][old.end_col_offset :]
                lines[first : last + 1] = [line, *[b""] * (last - first)]
        changed = replace(cell, code=b"\n".join(lines).decode())
        notebook.parts[notebook.parts.index(cell)] = changed


def _parameter_cells(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook.running if "parameters" in cell.options.tags]


def _assignments(cell: Cell) -> dict[str, ast.expr]:
    """The last value of each name, in the order of the code."""
    found: dict[str, ast.expr] = {}
    for statement in _parse(cell).body:
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            ):
                found.pop(name, None)
                found[name] = value
    return found


def _parse(cell: Cell) -> ast.Module:
    """IPython's own lines are passed over, unless they are Python too, as `% 2)` can be."""
    try:
        with suppress(SyntaxError):
            return ast.parse(cell.code)
        return ast.parse(re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", cell.code))
    except SyntaxError as error:
        raise cell.place.below((error.lineno or 1) - 1).error(f"SyntaxError: {error.msg}") from None
    except _UNPARSABLE:
        raise cell.place.error("Python cannot parse this cell.") from None


def _literal(name: str, value: Any, old: ast.expr, cell: Cell) -> str:
    if not isinstance(value, Typed):
        return _code(value)
    default, typed = _value_of(old), _value_of({"true": "True", "false": "False"}.get(value, value))
    if isinstance(default, str):
        return repr(str(value))
    for kinds, words in (
        (bool, "true or false"),
        (int | float, "a number"),
        (list | tuple, "a list"),
    ):
        if isinstance(default, kinds):
            if typed is not None and not isinstance(typed, kinds):
                place = cell.place.below(old.lineno - 1)
                raise place.error(f"'{name}' must be {words}, as in {default!r}; not '{value}'.")
            break
    return repr(str(value)) if typed is ... else _code(typed)


def _code(value: Any) -> str:
    """Python that gives the value with no import. A date becomes text."""
    match value:
        case float() if not isfinite(value):
            return f"float('{value}')"
        case list():
            return f"[{', '.join(map(_code, value))}]"
        case dict():
            return "{" + ", ".join(f"{key!r}: {_code(it)}" for key, it in value.items()) + "}"
        case date() | time():
            return repr(str(value))
    return repr(value)


def _value_of(code: str | ast.expr) -> Any:
    """`...` for what is no literal."""
    try:
        value = ast.literal_eval(code)
        return value if repr(value) else ...  # `repr` refuses an endless number
    except (SyntaxError, TypeError, *_UNPARSABLE):
        return ...
