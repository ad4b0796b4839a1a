"""What attributes do to anything that has them: hide it, or keep it for the teacher."""

from ...model.errors import listing
from ...storage.places import Place
from .. import nodes
from .attributes import Attributes
from .figures import LAYOUTS

_SOLUTIONS = {"solution", "solutions"}
_HIDDEN = {"hidden", "dark-content", "d-none"}
_CONDITIONAL = {"content-visible", "content-hidden"}
_CONDITIONS = tuple(
    f"{how}-{what}" for how in ("when", "unless") for what in ("format", "meta", "profile")
)
_USED = {
    *("title", "name", "collapse", "style", "width", "height", "fig-alt", "alt", "lst-cap"),
    *("filename", "lang", *LAYOUTS, *_CONDITIONS),
}
# These ask for a look or a position that the report's own style settles.
_OF_THE_LOOK = {
    *("appearance", "icon", "fig-align", "fig-pos", "fig-env", "layout-valign", "layout-align"),
    *("tbl-colwidths", "target", "group", "shortcodes"),
}


def is_solution(identifier: str, classes: tuple[str, ...]) -> bool:
    """Generous, since a solution that is not recognised is published."""
    return identifier.lower().startswith("sol-") or bool(_SOLUTIONS & set(map(str.lower, classes)))


def may_hide(identifier: str, classes: tuple[str, ...]) -> bool:
    return is_solution(identifier, classes) or not (_HIDDEN | _CONDITIONAL).isdisjoint(classes)


def marked(content: list[nodes.Node], given: Attributes, place: Place) -> list[nodes.Node]:
    if not (given.id or given.classes or given.values):
        return content
    holder = nodes.Node(place=place, children=content)
    if _HIDDEN.intersection(given.classes):  # the usual home of TeX macros
        tex = "\n".join(node.tex for node in holder.find_all(nodes.Tex))
        return [nodes.Definitions(place=place, tex=tex)]
    if unknown := [f"'{key}'" for key in given.values if key not in _USED | _OF_THE_LOOK]:
        cause = f"these attributes are not supported, and have no effect: {listing(unknown)}."
        content = [nodes.Unsupported(place=place, cause=cause, children=content)]
    if is_solution(given.id, given.classes):
        content = [nodes.ForTeacher(place=place, children=content)]
    if shows := _CONDITIONAL.intersection(given.classes):
        tests = {key: value for key, value in given.values.items() if key in _CONDITIONS}
        hides = "content-hidden" in shows
        content = [nodes.Conditional(place=place, tests=tests, hides=hides, children=content)]
    return content


def with_solutions_wrapped(siblings: list[nodes.Node]) -> list[nodes.Node]:
    if not any(isinstance(node, nodes.Heading | nodes.RawTag) for node in siblings):
        return siblings
    wrapped, start = list[nodes.Node](), 0
    while start < len(siblings):
        first, end = siblings[start], _end_of_solution(siblings, start)
        wrapped.append(
            nodes.ForTeacher(place=first.place, children=siblings[start:end]) if end else first
        )
        start = end or start + 1
    return wrapped


def _end_of_solution(siblings: list[nodes.Node], start: int) -> int:
    """0, if none begins here."""
    first, depth = siblings[start], 1
    if isinstance(first, nodes.Heading) and is_solution(first.name, first.classes):
        for number, node in enumerate(siblings[start + 1 :], start + 1):
            if isinstance(node, nodes.Heading) and node.level <= first.level:
                return number
        return len(siblings)
    if isinstance(first, nodes.RawTag):
        if not is_solution("", tuple((first.attributes.get("class") or "").split())):
            return 0
        for number, node in enumerate(siblings[start + 1 :], start + 1):
            depth += isinstance(node, nodes.RawTag) and node.tag == first.tag
            depth -= isinstance(node, nodes.RawHtml) and node.html == f"</{first.tag}>"
            if not depth:
                return number + 1
        return len(siblings)
    return 0
