"""Parses TOML, from report.toml or `--set`, and refuses what would swamp the parser."""

import re
import tomllib
from typing import Any

TOO_DEEP = "its lists or tables are nested too deeply."

# The parser takes time and memory by the square of the number of a key's parts.
_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_ENDLESS_KEY = re.compile(rf"(?<![\w-])(?:{_PART}[ \t]*+\.[ \t]*+){{64}}")


def parse_toml(text: str) -> dict[str, Any]:
    """Raises RecursionError for nesting, and ValueError for bad TOML or an endless number."""
    if _ENDLESS_KEY.search(text):
        raise RecursionError
    return tomllib.loads(text)
