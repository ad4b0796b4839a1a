"""The site that `serve` shows, held in memory."""

import html
import logging
import threading
from collections.abc import Mapping

from ...model.errors import ReportError
from ...model.log import log
from ...pipeline.drafts import Draft, print_pdfs, web_files
from ...project.templates import BUNDLED_TEMPLATES, read_template

CHANGES = "_changes"
BUILDING = b"<!doctype html><p>Building."

RELOADER = BUNDLED_TEMPLATES / "script" / "alone" / "reloader.js"
ERROR_BOX = """<pre role="alert" style="position:fixed;inset:auto 1rem 1rem;z-index:99;margin:0;
padding:1.2rem;border-radius:8px;background:#8f1d1d;color:#fff;font:15px/1.5 monospace;
white-space:pre-wrap">{message}</pre>"""


class Preview:
    """The latest good site, and the error that stands in the way of a newer one."""

    def __init__(self) -> None:
        self.draft: Draft | None = None
        self.files: Mapping[str, bytes] = {}
        self.open_page = "index.html"  # the one that was asked for last
        self.error = ""
        self.version = 0
        self.changed = threading.Condition()
        self.printing = threading.Lock()

    def show(self, draft: Draft) -> None:
        for level, line in draft.messages:
            if not self.draft or (level, line) not in self.draft.messages:
                log.log(level, line)
        files, before = web_files(draft), (self.draft, self.files)
        try:
            is_new = self._differs(files)
            self.draft = draft
            if is_new or self.error:
                self._show(files, "")
            self.files = dict(files)  # the other pages are set while the reader has theirs
        except (ReportError, OSError):
            self.draft, self.files = before
            raise

    def show_error(self, error: Exception) -> None:
        if (message := f"error: {error}") != self.error:
            self._show(self.files, message)

    def pdfs(self) -> dict[str, bytes]:
        """Printed only when they are asked for, since that takes longer than all the rest."""
        with self.printing:
            return print_pdfs(self.draft)[0] if self.draft and self.draft.with_pdf else {}

    def content(self, name: str) -> bytes | None:
        try:
            if name.endswith(".pdf") and name not in self.files:
                return self.pdfs().get(name)
            return self._page(name) if name.endswith(".html") else self.files.get(name)
        except ReportError as error:
            self.show_error(error)
            return None

    def _page(self, name: str) -> bytes | None:
        with self.changed:
            if self.files and name not in self.files:
                return None
            self.open_page, address = name, f"/{CHANGES}?{self.version}"
            additions = f'<script data-changes="{address}">{read_template(RELOADER)}</script>'
            if self.error:
                additions += ERROR_BOX.format(message=html.escape(self.error))
            return self.files.get(name, BUILDING) + additions.encode(errors="replace")

    def wait_for_change(self, seen: str) -> bool:
        with self.changed:
            return self.changed.wait_for(lambda: str(self.version) != seen, timeout=25)

    def _differs(self, files: Mapping[str, bytes]) -> bool:
        names = [self.open_page, *files, *self.files]
        return any(files.get(name) != self.files.get(name) for name in names)

    def _show(self, files: Mapping[str, bytes], error: str) -> None:
        with self.changed:
            self.files, self.error, self.version = files, error, self.version + 1
            self.changed.notify_all()
        log.log(logging.ERROR if error else logging.INFO, error or "The preview is up to date.")
