"""What to tell the user about a worker that ended without an answer."""

import signal
from contextlib import suppress

from ...model.errors import ReportError
from ...model.memory import MEND


class Died(ReportError):
    """Its message does not yet say which call the worker was making."""


def cause_of_death(status: int | None, opened: str) -> str:
    """`status` is negative for a signal; `opened` is the last input that the worker opened."""
    how = f"exit status {status}" if status is not None else "it stopped answering"
    with suppress(ValueError):
        how = signal.Signals(-(status or 0)).name
    death = f"the worker process died ({how})" + (f" after opening {opened}" if opened else "")
    if how == "SIGKILL":
        return f"{death}, as it does when memory runs out. {MEND}"
    if opened:
        return (
            f"{death}. That file may be damaged, or too large for the memory here. "
            "Save or download it again, or try a smaller part of it."
        )
    return f"{death}. An input may be damaged, or memory ran out."
