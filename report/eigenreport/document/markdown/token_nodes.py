"""What each of markdown-it's tokens becomes, given the nodes within it."""

import re
from typing import Any

from markdown_it.token import Token

from ...storage.places import Place
from .. import nodes
from ..plain_text import plain_text
from ..source import unescape
from .attributes import Attributes
from .boxes import callout
from .code import inline_code
from .equations import equation_node
from .figures import captioned
from .maths import to_tex
from .raw_tex import tex_nodes

_STYLES: dict[str, Any] = {
    "em": "emphasis",
    "strong": "strong",
    "s": "struck",
    "sup": "raised",
    "sub": "lowered",
}
_PLAIN_KINDS: dict[str, type[nodes.Node]] = {
    "blockquote": nodes.Quote,
    "list_item": nodes.Item,
    "hr": nodes.Rule,
    "hardbreak": nodes.LineBreak,
    "row": nodes.Row,
    "caption": nodes.Caption,
    "brackets": nodes.Brackets,
    "dl": nodes.Glossary,
    "dt": nodes.Term,
    "dd": nodes.Meaning,
}


def nodes_of(
    token: Token, given: Attributes, children: list[nodes.Node], place: Place
) -> list[nodes.Node]:
    match token.type.removesuffix("_open"):
        case "code_inline":
            return inline_code(token.content, given, place)
        case "raw_tex":
            return tex_nodes(token.content, place)
        case kind:
            made = _inline(kind, token, given, children, place)
            return [made or _block(kind, token, given, children, place)]


def _inline(
    kind: str, token: Token, given: Attributes, children: list[nodes.Node], place: Place
) -> nodes.Node | None:
    common: dict[str, Any] = {"place": place, "children": children}
    match kind:
        case "softbreak":
            return nodes.Text(**common, text="\n")
        case "em" | "strong" | "s" | "sup" | "sub":
            return nodes.Styled(**common, style=_STYLES[kind])
        case "span":
            style = given.values.get("style", "")
            return nodes.Span(**common, id=given.id, classes=given.classes, style=style)
        case "link":
            if token.info == "auto":
                common["children"] = [nodes.Text(place=place, text=unescape(plain_text(children)))]
            address, title = unescape(str(token.attrs["href"])), str(token.attrs.get("title", ""))
            return nodes.Link(**common, address=address, title=title)
        case "image":
            return nodes.Image(
                place=place,
                address=str(token.attrs["src"]),
                alt=given.values.get("fig-alt") or given.values.get("alt") or plain_text(children),
                width=given.values.get("width", ""),
                height=given.values.get("height", ""),
                label=given.id,
                caption=children,
                children=[node for node in children if isinstance(node, nodes.ForTeacher)],
            )
        case "reference":
            return nodes.Reference(**common, **token.meta["fields"])
        case "shortcode":
            return nodes.Shortcode(**common, text=token.content)
        case "tex_command" if token.info in ("index", "label", "vspace", "hspace"):
            return nodes.Unsupported(place=place, cause=f"\\{token.info} is not supported.")
        case "tex_command":
            cause = f"\\{token.info} is not supported outside a formula; its words are kept."
            return nodes.Unsupported(**common, cause=cause)
        case "checkbox":
            return nodes.Checkbox(**common, checked=token.info != " ")
        case "formula" if re.fullmatch("[a-zA-Z]", token.content):  # the text face has the letters
            letter = nodes.Text(place=place, text=token.content)
            return nodes.Styled(place=place, children=[letter], style="variable")
        case "formula" | "inner_equation":
            return nodes.Formula(**common, tex=to_tex(token.content))
    return None


def _block(
    kind: str, token: Token, given: Attributes, children: list[nodes.Node], place: Place
) -> nodes.Node:
    common: dict[str, Any] = {"place": place, "children": children}
    match kind:
        case "equation":
            return equation_node(token, place)
        case "heading":
            level, name = int(token.tag[1]), given.id.removeprefix("sec-")
            return nodes.Heading(
                **common, level=level, name=name, is_named=bool(name), classes=given.classes
            )
        case "bullet_list":
            return nodes.ItemList(**common, start=None)
        case "ordered_list" | "lettered_list":
            return nodes.ItemList(**common, start=int(token.attrs.get("start", 1)), type=token.info)
        case "alert":
            return callout(token.info, children, place)
        case "table":
            caption = children.pop().children if isinstance(children[-1], nodes.Caption) else []
            table = nodes.Table(**common)
            return (
                captioned("tbl", given.id, [table], caption, place)
                if caption or given.id
                else table
            )
        case "drawn_table":
            cause = (
                "cells that span or hold blocks are not supported, so the table is shown as typed."
            )
            typed = nodes.CodeBlock(place=place, text=unescape(token.content), language="")
            return nodes.Unsupported(place=place, cause=cause, children=[typed])
        case "cell":
            return nodes.Cell(**common, align=token.info)
        case "footnote_reference":
            return nodes.Footnote(**common, label=token.meta["label"])
        case "slip":
            return nodes.Unsupported(place=place, cause=token.content, is_slip=True)
    return _PLAIN_KINDS[kind](**common)
