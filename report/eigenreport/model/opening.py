"""Says which input is being opened, to whoever would outlive a crash in the library reading it."""

from collections.abc import Callable

listeners: list[Callable[[str], None]] = []


def announce(file: str) -> None:
    for listener in listeners:
        listener(file)
