"""What all nodes share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, dataclass_transform

from ...storage.places import Place

Kind = TypeVar("Kind", bound="Node")


@dataclass_transform(eq_default=False, kw_only_default=True, field_specifiers=(field,))
@dataclass(eq=False, kw_only=True)
class Base:
    """Makes each subclass a dataclass whose instances are equal only to themselves."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, kw_only=True, repr=False)(cls)


class Node(Base):
    place: Place
    children: list["Node"] = field(default_factory=list)
    lines: range = range(0)  # of the Markdown that it was parsed from
    is_in_solution: bool = False

    def find_all(self, kind: type[Kind]) -> Iterator[Kind]:
        """Every node of this kind below this one, in reading order."""
        waiting = self.children[::-1]
        while waiting:
            node = waiting.pop()
            if isinstance(node, kind):
                yield node
            if node.children:
                waiting += node.children[::-1]

    def replace_all(
        self, kind: type[Kind] | tuple[type[Kind], ...], change: Callable[[Kind], list["Node"]]
    ) -> None:
        """Put what `change` returns in the place of each node of this kind, innermost first."""
        has_any = False
        for child in self.children:
            if child.children:
                child.replace_all(kind, change)
            has_any = has_any or isinstance(child, kind)
        if has_any:
            changed = (change(one) if isinstance(one, kind) else [one] for one in self.children)
            self.children = [node for made in changed for node in made]


class Document(Node):
    metadata: dict[str, Any] = field(default_factory=dict)  # the front matter


class Target(Node):
    """Anything that the prose can refer to."""

    kind: str = ""  # as in a reference: fig, tbl, eq, sec, thm, cite, …
    name: str = ""
    page: str = ""
    number: str = ""  # empty if it has none
    label: str = ""  # what a reference to it says

    @property
    def anchor(self) -> str:
        return f"{self.page}-{self.kind}-{self.name}" if self.name else f"{self.page}-top"


@dataclass(frozen=True)
class Typeset:
    """TeX as a picture. Lengths are in em."""

    svg: str = ""
    width: float = 0
    height: float = 0
    depth: float = 0  # below the baseline
    row_levels: Sequence[float] = ()  # of its outermost table: 0 is the top, and 1 the bottom


class Tex(Node):
    tex: str
    typeset: Typeset = Typeset()
