"""One HTML document that is being written: some of the book's pages, for a screen or for paper."""

import base64
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal
from urllib.parse import quote

from ..document import nodes
from ..document.book import Page
from .assets import ASSET_SCHEME, media_type
from .elements import Elements
from .highlighting import highlight
from .svg import inline_svg

MOST_BYTES_EMBEDDED = 400_000  # a larger download would make report.html too heavy to mail
FILTERS: dict[str, Any] = {"highlight": highlight, "inline_svg": inline_svg}
_WITHOUT_LINE_END = (nodes.Formula, nodes.Equation, nodes.Reference, nodes.Image, nodes.Link)


@dataclass
class Output(Elements):
    """`site`: one page of many. `single`: all in one file. `print`: what a PDF is made from."""

    medium: Literal["site", "single", "print"]
    pages: list[Page]
    files: dict[str, bytes]  # all that it may point at
    used: set[str] = field(default_factory=set)  # what it did point at
    elsewhere: dict[str, nodes.Target] = field(default_factory=dict)  # cited, but on other pages

    def render(self, template: str, **variables: Any) -> str:
        self.book.templates.layout.filters |= FILTERS
        with self.book.templates.naming_the_line():
            layout = self.book.templates.layout.get_template(template)
            return layout.render(
                output=self, book=self.book, report=self.book.project.settings, **variables
            )

    def element(self, node: nodes.Node) -> str:
        """A kind of node that has a macro in the layout is set by it."""
        is_attachment = isinstance(node, nodes.Link) and node.file
        if macro := self._macros.get("Attachment" if is_attachment else type(node).__name__):
            line_end = "" if isinstance(node, _WITHOUT_LINE_END) else "\n"
            return str(macro(node, self)).strip() + line_end
        return super().element(node)

    @cached_property
    def _macros(self) -> dict[str, Any]:
        own = "layout/print-parts.html" if self.medium == "print" else "layout/screen-parts.html"
        macros: dict[str, Any] = {}
        for name in [*self.book.templates.matching("layout/nodes/*.html"), own]:
            macros |= vars(self.book.templates.layout.get_template(name).module)
        return macros

    @property
    def added_styles(self) -> list[str]:
        folder = "print" if self.medium == "print" else "screen"
        return self.book.templates.matching(f"style/{folder}/*.css")

    def footnote_address(self, note: nodes.Footnote) -> str:
        is_here = self.medium != "site" or any(page.name == note.page for page in self.pages)
        return ("" if is_here else f"{quote(note.page)}.html") + super().footnote_address(note)

    def address(self, link: nodes.Link) -> str:
        if link.target:
            return self.href(link.target) if self.can_reach(link.target) else ""
        if link.file:
            return "" if self.medium == "print" else self.url(link.file)
        return link.address

    def holds(self, target: nodes.Target) -> bool:
        lists_works = target.kind == "cite" and self.medium != "site"
        return lists_works or any(page.name == target.page for page in self.pages)

    def can_reach(self, target: nodes.Target) -> bool:
        return self.medium == "site" or self.holds(target)

    def href(self, target: nodes.Target) -> str:
        page = "" if self.holds(target) else f"{quote(target.page)}.html"
        is_title = target.kind == "sec" and not target.name
        return page if page and is_title else f"{page}#{target.anchor}"

    def follow(self, target: nodes.Target) -> str:
        """`href`, noting that the page needs a preview of what lies elsewhere."""
        if not self.holds(target):
            self.elsewhere[target.anchor] = target
        return self.href(target)

    def url(self, name: str) -> str:
        self.used.add(name)
        if self.medium == "single":
            return f"data:{media_type(name)};base64,{base64.b64encode(self.files[name]).decode()}"
        return (ASSET_SCHEME if self.medium == "print" else "") + quote(name)

    def can_link(self, name: str) -> bool:
        return self.medium == "site" or len(self.files[name]) <= MOST_BYTES_EMBEDDED
