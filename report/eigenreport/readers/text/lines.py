"""From a text file to its lines."""

from ...model.errors import ReportError
from ...model.flags import flag
from ...model.notes import Note, detail
from ..files import Place, read_bytes
from .sizes import check_text

# A table holds too few letters to tell one legacy code page from another.
ENCODINGS = {
    "ascii": "ASCII",
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "utf_32": "UTF-32",
    "cp1252": "Windows-1252",
}


def read_lines(path: Place, encoding: str | None, notes: list[Note]) -> list[str]:
    """The lines of a text file, which may be compressed and have any kind of line end."""
    text = _decode(path.name, read_bytes(path, check_text), encoding, notes).replace("\ufeff", "")
    if "\0" in text:
        raise _not_text(path.name)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.split("\n")


def _decode(file: str, content: bytes, encoding: str | None, notes: list[Note]) -> str:
    if encoding:
        try:
            return content.decode(encoding)
        except (LookupError, ValueError):
            raise ReportError(
                f"{file} is not text in the encoding '{encoding}'. "
                f"Give another {flag('encoding')}, such as utf-8 or cp1252, or leave it out."
            ) from None
    from charset_normalizer import from_bytes

    matches = from_bytes(
        content, cp_isolation=list(ENCODINGS), threshold=1, preemptive_behaviour=False
    )
    # Valid UTF-8 is no accident, however odd the names in it look.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None:
        raise _not_text(file)
    if match.encoding not in ("ascii", "utf_8"):
        notes.append(detail("reading.decoded", file=file, encoding=ENCODINGS[match.encoding]))
    return str(match)


def _not_text(file: str) -> ReportError:
    return ReportError(
        f"{file} is binary, or text in an unusual encoding. "
        f"Save it as CSV or as a workbook, or give {flag('encoding')}."
    )
