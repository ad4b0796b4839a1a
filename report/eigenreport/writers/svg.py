"""An SVG picture as part of a page."""

from functools import lru_cache
from xml.etree.ElementTree import fromstring, tostring

from markupsafe import Markup


@lru_cache(maxsize=4096)
def inline_svg(svg: str, prefix: str, label: str, **attributes: str) -> Markup:
    """It gets a name for screen readers, and ids of its own, which begin with `prefix`."""
    picture = fromstring(svg)
    for element in picture.iter():
        element.tag = element.tag.rpartition("}")[2]  # HTML knows the namespace
        for name, value in element.items():
            if name == "id":
                element.set(name, f"{prefix}-{value}")
            elif value.startswith("url(#") or (name == "href" and value.startswith("#")):
                element.set(name, value.replace("#", f"#{prefix}-", 1))
    picture.attrib = {"role": "img", "aria-label": label} | attributes | picture.attrib
    return Markup(tostring(picture, encoding="unicode"))


@lru_cache(maxsize=512)
def words_in(svg: str) -> list[str]:
    """Its labels, each once, but not those that are only numbers."""
    labels = ("".join(text.itertext()).strip() for text in fromstring(svg).iterfind(".//{*}text"))
    return [label for label in dict.fromkeys(labels) if any(map(str.isalpha, label))]
