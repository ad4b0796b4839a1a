"""Headings that bear on how a table is read, and on nothing after that."""

import re

from ...model.vocabulary import design_role, names_a_time, words


def names_an_axis(name: str) -> bool:
    """`Wavelength (nm)`, `ppm`, `mass`: what the rows of a spectrum are placed by."""
    axes = "wave ?(?:length|number)s?|(?:chemical|raman) shift|ppm|nm|2 ?theta|rt|retention time"
    return bool(re.fullmatch(f"(?:{axes})(?: .*)?", words(name))) or names_a_mass(name)


def names_a_mass(name: str) -> bool:
    """Of a molecule, if it heads a column of features."""
    return bool(re.fullmatch(r"(?:\w+ )?(?:mass|m ?over ?z)(?: da)?", words(name)))


def names_a_row_number(name: str) -> bool:
    """`No.`, `#`, `S/N`, `Lfd. Nr.`."""
    pattern = r"(?:(?:s|s[lr]|lfd|serial|row) ?)?(?:no|nr)|s n|serial(?: number)?"
    return name == "#" or bool(re.fullmatch(pattern, words(name)))


def names_a_quantity(name: str) -> bool:
    """`age`, `depth`, `x`, `Load (kg)`: it was measured or set, even if it goes up in ones."""
    is_axis = words(name) in ("x", "y", "z", "depth", "distance", "length", "size")
    has_unit = bool(re.search(r"\w ?[(\[].+[)\]]$", name)) and not names_a_time(name)
    return is_axis or has_unit or names_an_axis(name) or design_role(name) == "covariate"


def names_a_total(name: str) -> bool:
    return bool(re.fullmatch("(?:grand |row |sub ?)?(?:totals?|sum|mean|average)", words(name)))


def names_a_place(name: str) -> bool:
    """Where a sample was taken."""
    return bool(
        re.fullmatch(
            "(?:station|location|plot|borehole)(?: (?:no|nr|number|name|code))?", words(name)
        )
    )


def names_a_code(name: str) -> bool:
    """`strain`, `postcode`, `course_num`: a column that may spell some of its names as numbers."""
    pattern = r"family|strain|gen|variety|cultivar|(?:post|zip) ?code|.+ (?:code|num)"
    return names_a_place(name) or bool(re.fullmatch(pattern, words(name)))
