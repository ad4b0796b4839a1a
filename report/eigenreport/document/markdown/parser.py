"""Sets markdown-it up with our rules, and runs it."""

from functools import cache, lru_cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from ...storage.places import Place
from .. import nodes
from ..source import Source
from . import blocks, citations, grid_tables, inlines, lists, maths, paragraphs, raw_tex, tables
from .places import InlineRule, by_first_mark, located
from .tree import MOST_DEPTH, TreeBuilder

# Our inline rules, by the character that they begin with.
_BEFORE_MARKDOWNS: dict[str, list[InlineRule]] = {
    "&": [inlines.computed_text],
    "$": [citations.tex_reference, maths.formula],
    "\\": [
        inlines.computed_text,
        citations.tex_reference,
        maths.formula,
        raw_tex.command,
        inlines.hard_space,
    ],
    "[": [inlines.span],
}
_AFTER_MARKDOWNS: dict[str, list[InlineRule]] = {
    "@": [citations.reference],
    "[": [citations.brackets],
    "^": [inlines.script],
    "~": [inlines.script],
    "{": [inlines.shortcode],
}


def parse(source: Source) -> nodes.Document:
    tokens, env = _tokens(source)
    return TreeBuilder(source, env, parse_line).document(tokens)


def parse_line(text: str, place: Place) -> list[nodes.Node]:
    """Markdown without blocks, such as an entry of the bibliography."""
    source = Source([(text.strip(), place)])
    env = {"source": source}
    return (
        TreeBuilder(source, env, parse_line)
        .document(_parser().parseInline(source.text, env))
        .children
    )


@lru_cache(maxsize=256)
def _tokens(source: Source) -> tuple[list[Token], dict[str, Any]]:
    """Kept, since `serve` meets most pages unchanged. Passes alter a tree, so each is new."""
    env = {"source": source}
    return _parser().parse(source.text, env), env


@cache
def _parser() -> MarkdownIt:
    # markdown-it drops what lies deeper than its limit, so ours must be reached first.
    parser = MarkdownIt("commonmark", {"typographer": True, "maxNesting": MOST_DEPTH + 5})
    parser.enable(["table", "strikethrough", "smartquotes"])
    parser.disable("text_join")  # an escaped character stays a token of its own
    parser.use(deflist_plugin).use(footnote_plugin, move_to_end=False)

    block, inline = parser.block.ruler, parser.inline.ruler
    interrupts: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    block.before("table", "front_matter", blocks.front_matter)
    block.before("table", "div", blocks.div_fence, interrupts)
    block.before("table", "equation", maths.equation, interrupts)
    block.before("table", "raw_tex", raw_tex.block, interrupts)
    block.before("table", "drawn_table", grid_tables.drawn_table)
    block.before("list", "lettered_list", lists.lettered_list, interrupts)
    block.before("list", "line_block", lists.line_block)
    block.at("table", tables.table, {"alt": ["paragraph", "reference"]})
    block.at("html_block", blocks.html_block, {"alt": ["paragraph", "reference", "blockquote"]})

    inline.before("escape", "ours", by_first_mark(_BEFORE_MARKDOWNS))
    inline.push("further", by_first_mark(_AFTER_MARKDOWNS))
    inline.push("attributes", inlines.attributes)
    for name in ("newline", "link", "image", "autolink", "html_inline"):
        inline.at(name, located(getattr(rules_inline, name)))
    inline.at("backticks", located(rules_inline.backtick))
    parser.core.ruler.before("inline", "heading_attributes", blocks.heading_attributes)
    parser.core.ruler.at("inline", _parse_inlines)
    parser.core.ruler.push("github_markers", paragraphs.github_markers)
    parser.core.ruler.push("dashes", paragraphs.dashes)
    parser.core.ruler.push("equations", paragraphs.set_equations_apart)
    return parser


def _parse_inlines(state: StateCore) -> None:
    """As markdown-it does, but the rules can tell which block they are in."""
    for token in state.tokens:
        if token.type == "inline":
            state.env["inline"], token.children = token, []
            state.md.inline.parse(token.content, state.md, state.env, token.children)
