"""Joins the files of templates/script/ into the one script of a page."""

import json

from ...document.book import Book
from ...project.templates import read_template


def script_of(book: Book) -> str:
    """What the files in shared/ declare is global. Each other file has a scope of its own."""

    def read(pattern: str) -> list[str]:
        return [
            read_template(book.templates.all_named(n)[0]) for n in book.templates.matching(pattern)
        ]

    words = f"const WORDS = {as_script(book.wording.all_words('site'))};"
    jobs = [f"{{\n{text}\n}}" for text in read("script/widgets/*.js") + read("script/*.js")]
    return "\n".join(['"use strict";', words, *read("script/shared/*.js"), *jobs, ""])


def as_script(value: object) -> str:
    """JSON that can stand in a <script> element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
