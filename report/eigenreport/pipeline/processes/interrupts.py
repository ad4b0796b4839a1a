"""Makes one Ctrl-C stop a build, and keeps a second from cutting the tidying short."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

REPEAT_SECONDS = 0.1


@contextmanager
def interruptible() -> Iterator[None]:
    """Repeat the interrupt until it gets out: finalizers, callbacks and imports can swallow it."""
    pressed, over = threading.Event(), threading.Event()

    def repeat() -> None:
        while not over.wait(REPEAT_SECONDS):
            signal.raise_signal(signal.SIGINT)

    repeater = threading.Thread(target=repeat, daemon=True)

    def interrupt() -> None:
        if not pressed.is_set():
            pressed.set()
            sys.unraisablehook = lambda _: None
            repeater.start()
        if not over.is_set() and not _is_being_handled():
            raise KeyboardInterrupt

    report_unraisable = sys.unraisablehook
    with _tidying_before_the_end(), _on_interrupt(interrupt):
        try:
            yield
        finally:
            over.set()
            if pressed.is_set():
                repeater.join()
                sys.unraisablehook = report_unraisable
                raise KeyboardInterrupt from None


@contextmanager
def _tidying_before_the_end() -> Iterator[None]:
    """`kill` and a closed terminal act as Ctrl-C does, and only then end the process."""
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        if not callable(signal.getsignal(signal.SIGINT)):  # as in a job in the background
            raise KeyboardInterrupt
        signal.raise_signal(signal.SIGINT)

    is_main = threading.current_thread() is threading.main_thread()
    endings = [signal.SIGTERM, signal.SIGHUP] if is_main and sys.platform != "win32" else []
    taken = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off a Ctrl-C until the end. A process that is started meanwhile is born deaf to it."""
    pressed: list[bool] = []
    try:
        with _on_interrupt(lambda: pressed.append(True)):
            block_interrupts(True)
            try:
                yield
            finally:
                block_interrupts(False)
    finally:
        if pressed:
            signal.raise_signal(signal.SIGINT)


def block_interrupts(blocked: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK, [signal.SIGINT])


@contextmanager
def _on_interrupt(action: Callable[[], None]) -> Iterator[None]:
    before = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(before):
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: action())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _is_being_handled() -> bool:
    error = sys.exception()
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None
