"""Those of Jinja's operations on text that would lose track of who wrote it, done anew."""

from collections.abc import Iterable
from typing import Any

from .traced import Traced, concatenate, is_markdown, trace


def glued(_: object, pieces: list[object]) -> str:
    """`a ~ b` is Markdown if either is, and else computed text."""
    return concatenate(pieces) if any(map(is_markdown, pieces)) else "".join(map(str, pieces))


def join(context: Any, values: Iterable[object], d: str = "", attribute: Any = None) -> str:
    if attribute is not None:
        values = context.environment.call_filter(
            "map", values, (), {"attribute": attribute}, context
        )
    return glued(context, [piece for value in values for piece in (d, value)][1:])


def replace(_: object, text: object, old: object, new: object, count: int = -1) -> str:
    if is_markdown(text) or is_markdown(new):
        return trace(text).replace(str(old), trace(new), count)
    return str(text).replace(str(old), str(new), count)


def indent(
    _: object, text: str, width: int | str = 4, first: bool = False, blank: bool = False
) -> str:
    indent = Traced.of(" " * width, is_markdown=True) if isinstance(width, int) else trace(width)
    head, *rest = trace(text if is_markdown(text) else str(text)).split("\n")
    lines = [indent + line if line or blank else line for line in rest]
    line_end = Traced.of("\n", is_markdown=is_markdown(text))
    return line_end.join([indent + head if first else head, *lines])


def as_text(value: object) -> str:
    """Computed text needs no more escaping than it gets anyway."""
    return value if isinstance(value, Traced) else str(value)
