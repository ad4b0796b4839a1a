"""YAML as front matter, `#|` lines and _quarto.yml have it, with the line of each key."""

from dataclasses import dataclass
from typing import Any

from ..model.errors import ReportError
from ..storage.locations import legible
from ..storage.places import Place

MOST_VALUES = 100_000  # aliases of aliases make a few lines stand for millions
MOST_CHARACTERS = 250_000  # as it is written, and again with its aliases spelled out
DEEPEST = 32
LARGEST = 100  # inches of a figure, or columns of a layout
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Keys(dict[str, Any]):
    """Values are text, lists and `Keys`: a title such as `No` or `1.10` stays as it was typed."""

    def __init__(self) -> None:
        super().__init__()
        self.places: dict[str, Place] = {}

    def section(self, key: str) -> "Keys":
        value = self.get(key)
        return value if isinstance(value, Keys) else Keys()

    def text(self, key: str) -> str:
        if not isinstance(value := self.get(key, ""), str):
            raise self.places[key].error(f"'{key}' must be text; try it in quotes.")
        return value.strip()

    def items_of(self, key: str) -> list[Any]:
        """A list, though it be written as a single value."""
        value = self.get(key) or []
        return value if isinstance(value, list) else [value]

    def texts(self, key: str) -> tuple[str, ...]:
        if not all(isinstance(item, str) for item in self.items_of(key)):
            raise self.places[key].error(f"'{key}' must be text; try it in quotes.")
        return tuple(item.strip() for item in self.items_of(key))

    def choice(self, key: str, *words: str) -> Any:
        """True, False, or one of the words."""
        value = str(self[key]).lower()
        if value not in (*_TRUTH, *words):
            choices = " or ".join(("true", "false", *words))
            raise self.places[key].error(f"'{key}' must be {choices}.")
        return _TRUTH.get(value, value)

    def number(self, key: str) -> float:
        whole, _, fraction = self.text(key).partition(".")
        if not (whole + fraction).isdecimal() or not 0 < float(self[key]) <= LARGEST:
            raise self.places[key].error(f"'{key}' must be a number above 0, {LARGEST} at most.")
        return float(self[key])


def read_keys(text: str, place: Place) -> Keys:
    """`place` is that of the first line."""
    import yaml

    if len(text) > MOST_CHARACTERS:
        raise _too_much(place, MOST_CHARACTERS, "characters")
    try:
        top = yaml.compose(text, yaml.BaseLoader)
    except RecursionError:
        raise _too_much(place, DEEPEST, "levels") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # or an escape of no character
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        line = min(mark.line, text.rstrip().count("\n")) if mark else 0
        raise place.below(line).error(f"this is not YAML: {problem or 'unreadable'}.") from None
    keys = _Values(place).of(top) if top else Keys()
    if not isinstance(keys, Keys):
        raise place.error("write options as 'name: value', with a space after the colon.")
    return keys


@dataclass
class _Values:
    """Spells out the parser's nodes, and counts as it goes."""

    place: Place
    count: int = 0
    characters: int = 0

    def of(self, node: Any, depth: int = 0) -> Any:
        self.count += 1
        self.characters += len(node.value) if node.id == "scalar" else 0
        for amount, most, unit in (
            (depth, DEEPEST, "levels"),
            (self.count, MOST_VALUES, "values"),
            (self.characters, MOST_CHARACTERS, "characters"),
        ):
            if amount > most:
                raise _too_much(self.place, most, unit)
        if node.id == "sequence":
            return [self.of(item, depth + 1) for item in node.value]
        if node.id == "scalar":
            return legible(node.value.replace("\0", ""))  # escapes can spell what no file holds
        keys = Keys()
        for key, value in node.value:
            name = str(self.of(key, depth + 1))
            keys[name] = self.of(value, depth + 1)
            keys.places[name] = self.place.below(key.start_mark.line)
        return keys


def _too_much(place: Place, most: int, unit: str) -> ReportError:
    return place.error(f"this YAML has more than {most:,} {unit}.")
