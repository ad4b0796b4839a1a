"""What to say when an input is within the limits, but the machine is too small for it."""

from .errors import ReportError

MEND = "Close other programs, use a machine with more memory, or try a smaller part of the data."

# How the loader of libraries, pandas' parser, threads and the system say it, by no type of error.
_SIGNS = ("failed to map segment", "out of memory", "can't start new thread", "allocate memory")


def is_out_of_memory(error: BaseException) -> bool:
    return isinstance(error, MemoryError) or any(sign in str(error) for sign in _SIGNS)


def out_of_memory(subject: str = "this report") -> ReportError:
    return ReportError(f"There is not enough memory for {subject}. {MEND}")
