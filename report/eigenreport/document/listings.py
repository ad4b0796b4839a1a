"""Takes functions out of the source that ran."""

import ast
import textwrap
from collections.abc import Mapping
from functools import lru_cache

from ..model.errors import ReportError, listing, suggestion
from ..storage.locations import PACKAGE


def source_of(name: str, modules: Mapping[str, str]) -> str:
    """`function` from the analysis, or `module:function` from a local module or the engine."""
    module, _, function = name.rpartition(":")
    module = module or _home_of(function, modules)
    in_engine = PACKAGE.parent / f"{module.replace('.', '/')}.py"
    if module in modules:
        source = modules[module]
    elif module.startswith("eigenreport.") and in_engine.is_file():
        source = in_engine.read_text(encoding="utf-8")
    else:
        raise ReportError(f"no code to show for '{name}': this chapter ran no such module.")
    definitions = _definitions(source)
    if function not in definitions:
        raise ReportError(f"there is no function '{function}'. {suggestion(function, definitions)}")
    return definitions[function]


def _home_of(function: str, modules: Mapping[str, str]) -> str:
    """The analysis, unless it lacks the function and just one of its modules has it."""
    if "" not in modules or function in _definitions(modules[""]):
        return ""
    homes = [name for name, source in modules.items() if function in _definitions(source)]
    if len(homes) > 1:
        choices = listing(f"'{home}:{function}'" for home in homes)
        raise ReportError(f"several modules define '{function}'. Name one of {choices}.")
    return homes[0] if homes else ""


@lru_cache(maxsize=32)
def _definitions(source: str) -> dict[str, str]:
    lines, found = source.split("\n"), {}

    def collect(body: list[ast.stmt], prefix: str) -> None:
        for node in body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                first = min(part.lineno for part in [node, *node.decorator_list])
                text = "\n".join(lines[first - 1 : node.end_lineno])
                found[prefix + node.name] = textwrap.dedent(text)
                collect(node.body, f"{prefix}{node.name}.")

    collect(ast.parse(source).body, "")
    return found
