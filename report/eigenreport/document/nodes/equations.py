"""Formulas that are set apart, and their numbers."""

from dataclasses import field

from .base import Node, Target, Tex, Typeset


class Equation(Tex, Target):
    """Only one with a name has a number."""

    kind: str = "eq"
    aliases: tuple[str, ...] = ()  # its further labels


class NumberedLines(Node):
    """An equation without a number, and then an `EquationLine` for each line that has one."""


class EquationLine(Target):
    kind: str = "eq"
    aliases: tuple[str, ...] = ()
    row: int
    whole: NumberedLines = field(init=False)

    @property
    def tex(self) -> str:
        return "".join(one.tex for one in self.whole.find_all(Equation))

    @property
    def typeset(self) -> Typeset:
        """That of all the lines; it is empty if they could not be set."""
        return next((one.typeset for one in self.whole.find_all(Equation)), Typeset())

    @property
    def level(self) -> float | None:
        """How far down the picture it stands, from 0 to 1."""
        levels = self.typeset.row_levels
        return levels[self.row] if self.row < len(levels) else None
