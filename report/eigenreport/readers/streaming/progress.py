"""A bar for each pass over a table. It shows only on a terminal, and leaves no line behind."""

import logging
from itertools import count
from typing import Any

from tqdm import tqdm

from ...model.log import log

LAYOUT = "{desc} {percentage:3.0f}% |{bar}| {remaining} left"


class Progress:
    def __init__(self, file: str) -> None:
        self.file = "".join(filter(str.isprintable, file))
        self.passes = count(1)

    def next_pass(self, n_blocks: int) -> Any:
        """A context with `update(n)`. A look at a single block counts as no pass."""
        if n_blocks == 1 or log.level > logging.INFO:
            return tqdm(disable=True)
        title = f"{self.file}, pass {next(self.passes)}"
        return tqdm(desc=title, total=n_blocks, leave=False, disable=None, bar_format=LAYOUT)
