"""Where in a TOML file a key was written, for messages."""

import re
from dataclasses import dataclass, field

_KEY = re.compile(r"""\s*+(\[*+)([\w\s."'-]++)[\]=]""")  # or the name of a table


@dataclass(frozen=True)
class TomlPlace:
    """Finds the line of a key in one table of a TOML file, which `tomllib` does not keep."""

    file: str
    text: str = field(repr=False)
    table: tuple[str, ...] = ()

    def __call__(self, key: str) -> str:
        wanted, table, best = (*self.table, key), tuple[str, ...](), (0, 0)
        for number, line in enumerate(self.text.split("\n"), 1):
            if written := _KEY.match(line):
                parts = tuple(re.findall(r"""(?<=")[^"]+(?=")|[\w-]+""", written[2]))
                table, path = (parts, parts) if written[1] else (table, table + parts)
                if path[: len(wanted)] == wanted[: len(path)]:
                    best = max(best, (min(len(path), len(wanted)), -number))
        return f"{self.file}:{-best[1]}" if best[0] else self.file

    def within(self, *table: str) -> "TomlPlace":
        return TomlPlace(self.file, self.text, self.table + table)
