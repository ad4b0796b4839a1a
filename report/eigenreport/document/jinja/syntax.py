"""Settles the places where Jinja's syntax gets in the way of Markdown's, or of TeX's.

Every rewriting leaves each line at its number.
"""

import json
import re

from jinja2 import TemplateSyntaxError, meta, nodes
from jinja2.ext import Extension

from .functions import FUNCTIONS

_STRING = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')"""
_INSIDE = rf"""(?:{_STRING}|[^"'])*?"""
_TOKEN = re.compile(
    r"(?P<raw>\{%[-+]?\s*raw\s*[-+]?%\}.*?\{%[-+]?\s*endraw\s*[-+]?%\})"
    r"|(?P<fence>^[ \t>]*(?P<marks>`{3,}|~{3,})[^`\n]*\n.*?^[ \t>]*(?P=marks))"
    r"|(?P<name>\{#(?=[^\W\d][\w.:-]*(?:[ \t][^{}#\n]*)?\}|\d(?![^\n]*#\}))|\{{2,3}<)"
    r"|(?P<comment>\{#.*?#\})"
    rf"|(?P<tag>\{{\{{{_INSIDE}\}}\}}|\{{%(?![-+]?\s*raw\b){_INSIDE}%\}})"
    r"|(?P<open_comment>\{#)|(?P<open_tag>\{[{%])",
    re.S | re.M,
)
_REST_OF_LINE = re.compile(r"[ \t]*\n")
_FORMULA = re.compile(r"\$[^$]+\$")


class MarkdownSyntax(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        pieces, position = [], 0
        # Jinja will refuse a tag that is never closed, so what follows one does not matter.
        while (token := _TOKEN.search(source, position)) and not token["open_tag"]:
            pieces.append(source[position : token.start()])
            text, position = token[0], token.end()
            if token["fence"]:
                text = self._fence(text)
            elif token["name"]:  # as in `{#sec-name}`, a macro's `{#1}` or `{{< pagebreak >}}`
                text = _verbatim(text)
            elif token["open_comment"]:  # fail before a comment of ours closes it
                line = source.count("\n", 0, position) + 1
                raise TemplateSyntaxError("Missing end of comment tag", line, name, filename)
            elif token["tag"]:
                text = re.sub(_STRING, _keep_tex, text)
            if _stands_alone(token) and (rest := _REST_OF_LINE.match(source, position)):
                # Its line must not end a paragraph. `trim_blocks` would do this for tags that
                # close a line of text too.
                text, position = text + "{#\n#}", rest.end()
            pieces.append(text)
        return "".join(pieces) + source[position:]

    def _fence(self, fence: str) -> str:
        """A code fence is shown as typed, unless it is sound Jinja that names a known value."""
        if "{" not in fence:
            return fence
        as_typed = _verbatim(fence) + "{#" + "\n" * fence.count("\n") + "#}"
        try:
            tree = self.environment.parse(f" ;{fence}")  # so that it is not taken for a fence again
            names = meta.find_undeclared_variables(tree)
        except TemplateSyntaxError:
            return as_typed
        if any(getattr(call.node, "name", "") in FUNCTIONS for call in tree.find_all(nodes.Call)):
            return as_typed  # a figure cannot stand in code, so this is an example
        as_jinja = fence[0] + self.preprocess(f";{fence[1:]}", None)[1:]
        has_default = any(one.name in ("default", "d") for one in tree.find_all(nodes.Filter))
        if not names or has_default or tree.find(nodes.Test):
            return as_jinja
        unknown = " and ".join(f"{name} is undefined" for name in sorted(names))
        return f"{{% if {unknown} %}}{_verbatim(fence)}{{% else %}}{as_jinja}{{% endif %}}"


def _stands_alone(token: re.Match[str]) -> bool:
    """Whether this is a statement or a comment, on one line, with nothing before it."""
    line_start = token.string.rfind("\n", 0, token.start()) + 1
    is_first = not token.string[line_start : token.start()].strip(" \t")
    is_silent = bool(token["comment"] or (token["tag"] or "").startswith("{%"))
    return is_silent and is_first and "\n" not in token[0] and "-" not in token[0][2] + token[0][-3]


def _verbatim(markdown: str) -> str:
    return f"{{{{ {json.dumps(markdown, ensure_ascii=False)}|safe }}}}"


def _keep_tex(string: re.Match[str]) -> str:
    r"""In a quoted caption, `$\theta$` would begin with a tab. Double such backslashes."""
    return _FORMULA.sub(lambda tex: re.sub(r"""\\\\?(?!["'])""", r"\\\\", tex[0]), string[0])
