"""What to say when an input is within the limits, but the machine is too small for it."""

from .errors import ReportError

MEND = "Close other programs, use a machine with more memory, or try a smaller part of the data."


def out_of_memory(subject: str = "this report") -> ReportError:
    return ReportError(f"There is not enough memory for {subject}. {MEND}")
