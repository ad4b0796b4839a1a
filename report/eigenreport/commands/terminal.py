"""Sends the log to the terminal: errors to stderr, and the rest to stdout."""

import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from ..model.log import log

CLEAR_LINE = "\r\x1b[K"


class _Stream(logging.StreamHandler[TextIO]):
    def format(self, record: logging.LogRecord) -> str:
        """On a terminal, a message takes the place of a worker's progress bar."""
        return CLEAR_LINE * (self.stream.isatty() and os.name == "posix") + super().format(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """A reader that has gone, as `head` does, must not stop the build or its exit."""
        if isinstance(sys.exception(), BrokenPipeError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
        else:
            super().handleError(record)


@contextmanager
def logging_to_terminal(level: int) -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names from the data, on any console
    out, err = _Stream(sys.stdout), _Stream(sys.stderr)
    out.addFilter(lambda record: record.levelno < logging.ERROR)
    err.setLevel(logging.ERROR)
    before = log.handlers, log.level, log.propagate
    log.handlers, log.propagate = [out, err], False
    log.setLevel(level)
    try:
        yield
    finally:
        log.handlers, level, log.propagate = before
        log.setLevel(level)
