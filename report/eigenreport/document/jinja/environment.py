"""Jinja for Markdown: a template's syntax tree is rewritten so that its output is `Traced`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import nodes, pass_context
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

from ...model.errors import ReportError
from ...project.templates import BUNDLED_TEMPLATES
from ...storage.places import Place
from .filters import as_text, glued, indent, join, replace
from .names import OUR_NAMES, settle
from .syntax import MarkdownSyntax
from .traced import Origin, Quoted, Traced, concatenate, is_markdown, trace
from .usage import Usage

MOST_PIECES, MOST_CHARACTERS = 300_000, 20_000_000


class _Context(Context):
    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        usage = _usage(self)
        with usage.calling() if usage else nullcontext():
            return super().call(function, *arguments, **named)


class ProseEnvironment(jinja2.Environment):
    context_class = _Context
    usage: Usage | None = None  # only while values are being followed
    pieces = characters = 0  # written for the current page
    concat = staticmethod(concatenate)  # what Jinja joins the output of macros and blocks with

    def __init__(self, **settings: Any) -> None:
        super().__init__(extensions=[MarkdownSyntax], **settings)
        # A filter that takes the context is not run ahead of time, which would lose the trace.
        hooks = _written, _printed, _quoted, _settled, _read, _assigned
        for hook in (*hooks, glued, join, replace, indent):
            self.filters[hook.__name__.removeprefix("_")] = pass_context(hook)
        self.filters["e"] = self.filters["escape"] = self.filters["forceescape"] = as_text

    def spend(self, text: str) -> None:
        """A loop or a macro that runs away must not fill the memory."""
        self.pieces, self.characters = self.pieces + 1, self.characters + len(text)
        if self.pieces > MOST_PIECES or self.characters > MOST_CHARACTERS:
            raise ReportError(
                f"the page grows past {MOST_PIECES:,} pieces of text or {MOST_CHARACTERS:,} "
                "characters. Does a loop or a macro have no end?"
            )

    def traced(self, parsed: nodes.Template, file: str) -> nodes.Template:
        tree = _Tracer(file).visit(parsed)
        tree.set_environment(self)
        return tree


class _Tracer(NodeTransformer):
    def __init__(self, file: str) -> None:
        self.file = file
        self.is_bundled = Path(file).is_relative_to(BUNDLED_TEMPLATES)

    def visit_Output(self, output: nodes.Output) -> nodes.Output:
        output.nodes = [
            self._placed("written", nodes.Const(child.data, lineno=child.lineno))
            if isinstance(child, nodes.TemplateData)
            else self._placed("printed", self.visit(child))
            for child in output.nodes
        ]
        return output

    def visit_Const(self, constant: nodes.Const) -> nodes.Expr:
        could_be_markdown = isinstance(constant.value, str) and not constant.value.isalnum()
        return self._placed("quoted", constant) if could_be_markdown else constant

    def visit_Concat(self, concat: nodes.Concat) -> nodes.Expr:
        pieces = nodes.List([self.visit(piece) for piece in concat.nodes], lineno=concat.lineno)
        return _filtered("glued", pieces, concat.lineno)

    def visit_Name(self, name: nodes.Name) -> nodes.Expr:
        if name.ctx != "load":
            return name
        is_ours = name.name in OUR_NAMES
        value = _filtered("settled", name, name.lineno, self.is_bundled) if is_ours else name
        return _filtered("read", value, name.lineno, name.name)

    def visit_Assign(self, assign: nodes.Assign) -> nodes.Assign:
        self.generic_visit(assign)
        assign.node = _noting(assign.target, assign.node)
        return assign

    def visit_For(self, loop: nodes.For) -> nodes.For:
        self.generic_visit(loop)
        loop.iter = _noting(loop.target, loop.iter)
        return loop

    def visit_With(self, block: nodes.With) -> nodes.With:
        self.generic_visit(block)
        block.values = list(map(_noting, block.targets, block.values))
        return block

    def visit_Call(self, call: nodes.Call) -> nodes.Call:
        function = call.node
        self.generic_visit(call)
        if isinstance(function, nodes.Name) and function.name in OUR_NAMES:
            call.node = _filtered(
                "settled", function, call.lineno, True
            )  # a value cannot be called
        return call

    def visit_CallBlock(self, block: nodes.CallBlock) -> nodes.FilterBlock:
        printed = _filtered("printed", None, block.lineno, self.file, block.lineno)
        return nodes.FilterBlock([self.generic_visit(block)], printed, lineno=block.lineno)

    def visit_FilterBlock(self, block: nodes.FilterBlock) -> nodes.FilterBlock:
        self.generic_visit(block)
        block.filter = self._placed("printed", block.filter)
        return block

    def _placed(self, hook: str, node: nodes.Expr) -> nodes.Filter:
        return _filtered(hook, node, node.lineno, self.file, node.lineno)


def _filtered(hook: str, node: nodes.Expr | None, line: int, *constants: object) -> nodes.Filter:
    arguments = [nodes.Const(constant) for constant in constants]
    return nodes.Filter(node, hook, arguments, [], None, None, lineno=line)


def _noting(target: nodes.Node, value: Any) -> nodes.Filter:
    is_attribute = isinstance(target, nodes.NSRef)
    stored = [target, *target.find_all(nodes.Name)]
    names = [one.name for one in stored if isinstance(one, nodes.Name | nodes.NSRef)]
    return _filtered("assigned", value, value.lineno, is_attribute, *names)


def _usage(context: Any) -> Usage | None:
    return context.environment.usage


def _read(context: Context, value: object, name: str) -> object:
    return usage.name_read(name, value) if (usage := _usage(context)) else value


def _assigned(context: Context, value: object, is_addition: bool, *names: str) -> object:
    if usage := _usage(context):
        usage.assigned(names, is_addition)
    return value


def _written(context: Any, text: str, file: str, first_line: int) -> Traced:
    context.environment.spend(text)
    origins: list[Origin] = []
    for number, line in enumerate(text.split("\n"), first_line):
        origins += [Origin(Place(file, number), True)] * (len(line) + 1)
    written = Traced(text, origins[:-1])
    return usage.pinned(written, to_all=False) if (usage := _usage(context)) else written


def _printed(context: Any, value: object, file: str, line: int) -> Traced:
    if value is None:
        raise ReportError("this value is empty (None or NaN); test for that with {% if %}.")
    if callable(value) and not isinstance(value, jinja2.Undefined):
        raise ReportError("this is a function, not a value; call it, with brackets.")
    context.environment.spend(words := str(value))
    text = trace(value if is_markdown(value) else words).placed(Place(file, line))
    return usage.pinned(text, to_all=True) if (usage := _usage(context)) else text


def _quoted(_: object, text: str, file: str, line: int) -> Quoted:
    quoted = Quoted(text)
    quoted.place = Place(file, line)
    return quoted


def _settled(_: object, value: object, means_ours: bool) -> object:
    return settle(value, means_ours)
