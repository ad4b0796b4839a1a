"""Numbers and lists as a language writes them. Only another language than English loads Babel."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any

from ..model.errors import counted, listing
from .names import shortened
from .numbers import number, percent, spelled

_NUMBER = re.compile(r"(?P<digits>[0-9][0-9,]*(?:\.(?P<decimals>[0-9]+))?)(?P<percent>%)?")


class Language:
    """English, and any language that Babel does not know."""

    def __init__(self, tag: str) -> None:
        self.tag = tag

    @property
    def lineage(self) -> list[str]:
        """Where its words come from, the last resort first: en, pt, pt-BR."""
        parts = self.tag.split("-")
        return list(dict.fromkeys(["en", *("-".join(parts[: n + 1]) for n in range(len(parts)))]))

    @property
    def filters(self) -> dict[str, Callable[..., str]]:
        plain = {one.__name__: one for one in (number, percent, spelled, counted)}
        return plain | {"listing": lambda names, most=8: self._listing(shortened(names), most)}

    def localised(self, text: str) -> str:
        """A number that `wording.numbers` wrote."""
        return text

    def _listing(self, words: list[str], most: int) -> str:
        return listing(words, most)


class _Foreign(Language):
    def __init__(self, tag: str, locale: Any) -> None:
        super().__init__(tag)
        self.locale = locale

    @property
    def filters(self) -> dict[str, Callable[..., str]]:
        return super().filters | {
            "number": lambda value, digits=None: self.localised(number(value, digits)),
            "percent": lambda share, digits=1: self.localised(percent(share, digits)),
            "counted": self._counted,
            "spelled": str,  # "un" or "une" would depend on the noun
        }

    def localised(self, text: str) -> str:
        return _NUMBER.sub(self._number, text, count=1)

    def _number(self, found: re.Match[str]) -> str:
        from babel.numbers import format_decimal

        formats = self.locale.percent_formats if found["percent"] else self.locale.decimal_formats
        fraction = f".{'0' * len(found['decimals'])}" if found["decimals"] else ""
        pattern = re.sub(r"0(\.#+)?(?!.*0)", f"0{fraction}", formats[None].pattern.split(";")[0])
        value = Decimal(found["digits"].replace(",", "")) / (100 if found["percent"] else 1)
        return format_decimal(value, pattern, self.locale, group_separator="," in found["digits"])

    def _counted(self, count: int, noun: str, plural: str = "") -> str:
        is_one = self.locale.plural_form(count) == "one"
        word = noun if is_one else counted(2, noun, plural).removeprefix("2 ")
        return f"{self.localised(f'{count:,}')} {word}"

    def _listing(self, words: list[str], most: int) -> str:
        from babel.lists import format_list

        if len(words) > most:
            return ", ".join([*words[: most - 1], f"… (+{len(words) - most + 1})"])
        return format_list(words, locale=self.locale)


@cache
def language_of(tag: str) -> Language:
    """`pt-BR`, `pt_br` and `PT-br` are one language."""
    first, *others = tag.strip().replace("_", "-").split("-")
    tag = "-".join(
        [first.lower(), *(one.upper() if len(one) == 2 else one.title() for one in others)]
    )
    if first.lower() == "en":
        return Language(tag)
    from babel import Locale, UnknownLocaleError

    for known in reversed(Language(tag).lineage[1:]):
        try:
            return _Foreign(tag, Locale.parse(known, sep="-"))
        except (UnknownLocaleError, ValueError):
            continue
    return Language(tag)
