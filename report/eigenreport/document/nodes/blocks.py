"""The blocks of running text."""

from dataclasses import field

from .base import Node, Target


class Paragraph(Node):
    is_tight: bool = False  # in a list without blank lines


class Heading(Target):
    kind: str = "sec"
    level: int  # 1 is the page's title
    classes: tuple[str, ...] = ()
    text: str = ""
    is_named: bool = False  # by the author; if not, its name is made from its words


class Quote(Node):
    pass


class ItemList(Node):
    start: int | None  # None for bullets
    type: str = ""  # as in HTML: a, A or i, if it is not numbered in digits


class Item(Node):
    pass


class Rule(Node):
    pass


class CodeBlock(Node):
    text: str
    language: str


class Table(Node):
    """A table that the author typed. Its first row is the header."""


class Row(Node):
    pass


class Cell(Node):
    align: str  # left, center, right, or nothing


class Div(Node):
    """A fenced div: `::: {#id .class key=value}`."""

    id: str = ""
    classes: tuple[str, ...] = ()
    attributes: dict[str, str] = field(default_factory=dict)


class Title(Node):
    """The words on the opening line of a div or a callout, and so its first child."""


class Callout(Node):
    kind: str
    label: str = ""
    id: str = ""
    is_folded: bool | None = None  # None if it cannot be folded


class Footnote(Node):
    label: str
    page: str = ""
    number: int = 0


class Footnotes(Node):
    pass
