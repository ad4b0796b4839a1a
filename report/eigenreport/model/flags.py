"""Options as messages name them: in the terms of the interface that the user came by."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IN_PYTHON = ContextVar("in_python", default=False)


def flag(name: str, value: object = None) -> str:
    """`--samples rows` on the command line, and `samples='rows'` in a call from Python."""
    if _IN_PYTHON.get():
        return f"{name}=" if value is None else f"{name}={value!r}"
    dashed = name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{dashed}" if value else f"--no-{dashed}"
    return f"--{dashed}" if value is None else f"--{dashed} {shlex.quote(str(value))}"


@contextmanager
def in_python_terms() -> Iterator[None]:
    token = _IN_PYTHON.set(True)
    try:
        yield
    finally:
        _IN_PYTHON.reset(token)
