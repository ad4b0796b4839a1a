"""Turns print HTML into a tagged PDF with WeasyPrint, which is loaded only when it is needed."""

import io
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from logging.handlers import BufferingHandler
from typing import Any, Protocol
from urllib.parse import unquote

from ...model.errors import ReportError, listing
from ...storage.cache import digest
from ..assets import ASSET_SCHEME, media_type

Printed = tuple[bytes, list[str]]  # a PDF, and what WeasyPrint logged
HIDDEN = "hidden: "  # in that log, before each file that the styles left no use for


class Task(Protocol):
    """A step towards a PDF that can be done in any process, and kept under its key."""

    @property
    def key(self) -> str: ...

    def __call__(self) -> Printed: ...


@dataclass(frozen=True)
class Job:
    html: str
    files: dict[str, bytes]
    tagged: bool

    @cached_property
    def key(self) -> str:
        return digest(self.html.encode(), *self.files.values())

    def __call__(self) -> Printed:
        return to_pdf(self)


def to_pdf(job: Job) -> Printed:
    from weasyprint import HTML
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    fetched = set()

    class OwnFilesOnly(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url.startswith("data:"):
                return super().fetch(url, headers)
            name = unquote(url.removeprefix(ASSET_SCHEME))
            fetched.add(name)
            return URLFetcherResponse(url, job.files[name], {"Content-Type": media_type(name)})

    fonts = FontConfiguration()
    try:
        with _printing() as log:
            pdf = HTML(string=job.html, url_fetcher=OwnFilesOnly()).write_pdf(
                font_config=fonts, pdf_variant="pdf/ua-1" if job.tagged else None
            )
    except RecursionError:
        raise ReportError("the prose has HTML that is nested too deeply for the PDF.") from None
    finally:
        fonts.__del__()  # removes its temporary folder; a collection might never come
    for record in log.buffer:
        _refuse_if_picture_is_lost(record)
    hidden = [HIDDEN + name for name in job.files if name not in fetched]
    return pdf, [record.getMessage() for record in log.buffer] + hidden


def saved(pdf: Any) -> bytes:
    """One that pikepdf has opened, compressed, and the same at every build."""
    from pikepdf import ObjectStreamMode

    pdf.save(
        output := io.BytesIO(),
        deterministic_id=True,
        fix_metadata_version=False,
        object_stream_mode=ObjectStreamMode.generate,
    )
    return output.getvalue()


@contextmanager
def _printing() -> Iterator[BufferingHandler]:
    """Collects WeasyPrint's warnings, and then leaves the process as it was: it may be a user's."""
    log, logger = BufferingHandler(sys.maxsize), logging.getLogger("weasyprint")
    log.setLevel(logging.WARNING)
    had_date, propagated = "SOURCE_DATE_EPOCH" in os.environ, logger.propagate
    os.environ.setdefault("SOURCE_DATE_EPOCH", "946684800")  # or font subsets carry today's date
    logger.propagate = False  # we report these ourselves, once each
    logger.addHandler(log)
    try:
        yield log
    finally:
        logger.removeHandler(log)
        logger.propagate = propagated
        if not had_date:
            del os.environ["SOURCE_DATE_EPOCH"]


def _refuse_if_picture_is_lost(record: logging.LogRecord) -> None:
    """WeasyPrint only logs a picture that it cannot draw, and goes on without it."""
    address = str(next(iter(record.args or ()), ""))
    if record.getMessage().startswith("Failed") and address.startswith(ASSET_SCHEME):
        name = unquote(address.rpartition("/")[2])
        raise ReportError(f"the PDF cannot show the picture {name}: {record.getMessage()}")


def warnings(log: Iterable[str]) -> list[str]:
    """Each logged message once, and one line for all the glyphs that were missing."""
    messages = sorted({message for message in log if not message.startswith(HIDDEN)})
    glyphs = {code for m in messages if "notdef" in m for code in re.findall(r"U\+[0-9A-F]+", m)}
    lines = [f"warning: PDF: {message}" for message in messages if "notdef" not in message]
    if glyphs:
        names = listing(f"{chr(int(code[2:], 16))} ({code})" for code in sorted(glyphs))
        lines.append(f"warning: no installed font has {names}; the PDF shows a box instead.")
    return lines
