"""One process that answers calls. Whatever it starts ends with it, and it ends with its parent."""

import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from ...model import opening
from ...model.errors import ReportError
from ...model.log import log
from ...model.memory import is_out_of_memory, out_of_memory
from .deaths import Died, cause_of_death
from .interrupts import block_interrupts

GRACE_SECONDS = 0.25  # for helpers to tidy up, before they are killed


class Worker:
    """It leads a session of its own, so Ctrl-C reaches the parent alone, which then stops it."""

    def __init__(self, method: str, prepare: Callable[[], None]) -> None:
        context: Any = multiprocessing.get_context(method)
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_answer, args=(theirs, prepare, log.level))
        self._opened = ""  # the input that the current call opened last
        with theirs:
            self.process.start()

    def ask(self, call: Callable[[], object]) -> None:
        self._opened = ""
        with suppress(ConnectionError):  # `answer` will say that it died
            self.connection.send(call)

    def answer(self) -> list[Any]:
        """What the call returned, in a list that is empty while it runs. Raises what it raised."""
        is_alive = self.process.is_alive()  # its helpers may keep the connection open
        while self.connection.poll():
            try:
                kind, value = self.connection.recv()
            except (EOFError, OSError):
                raise self._died() from None
            if kind == "returned":
                return [value]
            if kind == "raised":
                raise value
            if kind == "opened":
                self._opened = value
            else:
                log.log(*value)
        if not is_alive:
            raise self._died()
        return []

    def _died(self) -> Died:
        self.process.join(GRACE_SECONDS * 4)  # its connection closes a moment before it has ended
        return Died(cause_of_death(self.process.exitcode, self._opened))

    def stop(self) -> None:
        if not _signal_group(self.process.pid, signal.SIGTERM):
            self.process.kill()  # it has not yet made its group
        # A worker that has one of its own takes longer, since it waits for that one first.
        self.process.join(GRACE_SECONDS * (1 if multiprocessing.parent_process() else 4))
        deadline = time.monotonic() + GRACE_SECONDS
        while _signal_group(self.process.pid, 0) and time.monotonic() < deadline:
            time.sleep(0.005)
        _signal_group(self.process.pid, getattr(signal, "SIGKILL", 0))
        self.process.join()
        self.connection.close()


def _signal_group(leader: int, number: int) -> bool:
    """Whether any process was there to get the signal."""
    if sys.platform == "win32":
        if number:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
        return False
    try:
        os.killpg(leader, number)
    except OSError:
        return False
    return True


class _ToParent(logging.Handler):
    def __init__(self, connection: Any) -> None:
        super().__init__()
        self.connection, self.owner = connection, os.getpid()

    def emit(self, record: logging.LogRecord) -> None:
        self.send("logged", (record.levelno, record.getMessage()))

    def send(self, kind: str, value: object) -> None:
        if os.getpid() == self.owner:  # a forked helper would garble the connection
            with self.lock or nullcontext():
                self.connection.send((kind, value))


def _answer(connection: Any, prepare: Callable[[], None], level: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        os.setsid()
    block_interrupts(False)
    threading.Thread(target=_follow_parent, daemon=True).start()
    multiprocessing.set_start_method(None, force=True)  # an analysis may choose its own
    to_parent = _ToParent(connection)
    log.handlers, log.propagate = [to_parent], False
    opening.listeners[:] = [partial(to_parent.send, "opened")]
    log.setLevel(level)
    prepare()
    with suppress(EOFError, ConnectionError):
        while True:
            reply = _attempt(connection.recv())
            with suppress(OSError, ValueError):
                sys.stdout.flush()
            connection.send(reply)


def _attempt(call: Callable[[], object]) -> tuple[str, object]:
    try:
        return "returned", call()
    except (OSError, Died) as error:
        return "raised", error
    except ReportError as error:
        return "raised", ReportError(str(error))
    except Exception as error:
        if is_out_of_memory(error):
            return "raised", out_of_memory()
        return "raised", RuntimeError(f"In a worker process:\n{traceback.format_exc()}")


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _signal_group(os.getpid(), signal.SIGTERM)
        time.sleep(4 * GRACE_SECONDS)
        os._exit(1)
