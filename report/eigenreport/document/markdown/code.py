"""What a fence or a pair of backticks makes: code, a listing with a caption, or raw markup."""

import re

from ...storage.places import Place
from .. import nodes
from ..source import unescape
from .attributes import Attributes, read_attributes
from .boxes import LineParser
from .figures import captioned
from .marks import marked
from .raw_html import read_html
from .raw_tex import tex_nodes


def fenced(info: str, text: str, place: Place, parse_line: LineParser) -> list[nodes.Node]:
    word, brace, rest = info.partition("{")
    given = read_attributes(brace + rest)
    if raw := _raw(given, text, place):
        return raw
    names = re.findall(r"\w[\w+#-]*", " ".join([unescape(word), *given.classes]))
    language = next(iter(names), "")
    made: list[nodes.Node] = [
        nodes.CodeBlock(place=place, text=unescape(text).rstrip(), language=language)
    ]
    if name := given.values.get("filename"):
        words: list[nodes.Node] = [nodes.Text(place=place, text=name)]
        made.insert(0, nodes.Div(place=place, classes=("file-name",), children=words))
    if given.id.startswith("lst-"):
        caption = parse_line(given.values.get("lst-cap", ""), place)
        made = [captioned("lst", given.id, made, caption, place)]
    return marked(made, given, place)


def inline_code(text: str, given: Attributes, place: Place) -> list[nodes.Node]:
    return _raw(given, text, place) or [nodes.Code(place=place, text=unescape(text))]


def _raw(given: Attributes, text: str, place: Place) -> list[nodes.Node]:
    """`{=html}` and its like; nothing, if this is ordinary code."""
    if not (form := next((name[1:] for name in given.classes if name.startswith("=")), "")):
        return []
    if form in ("latex", "tex"):
        return tex_nodes(text, place)
    if form.startswith("html"):
        return read_html(text, [place]) or [nodes.Text(place=place, text="")]
    return [nodes.Unsupported(place=place, cause=f"raw {form} is not supported, and is left out.")]
