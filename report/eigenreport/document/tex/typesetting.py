"""Typesets TeX as SVG at build time, so that pages and PDFs need no script and no network."""

import json
import re
from dataclasses import astuple
from functools import lru_cache
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, fromstring, tostring

from ...storage.cache import Cache
from ..nodes import Typeset
from .spellings import convertible

SVG, INK = "http://www.w3.org/2000/svg", "#22272e"
EM = 100  # the size we typeset at, so that whole numbers are precise enough
AXIS = 0.25  # em from the baseline up to the middle of a line
_SIGNS, _BEFORE_A_SIGN = set("−+±∓"), set("([{,;=<>≤≥≈≠→×⋅")
_SIZES, _TOO_LARGE = ("width", "height", "depth", "mathsize"), re.compile(r"\W*\d{4}|.*\de\d")
LONGEST, MOST_DEPTH = 10_000, 60  # characters of TeX, and levels of MathML
MOST_UNUSED = 300  # formulas that the cache keeps: a rehearsal lacks some chapters


class Typesetter:
    """Remembers formulas between builds; a build with no new ones never loads ziamath."""

    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self.known = json.loads(cache.get("formulas.json", "") or "{}")
        self.used: dict[str, Typeset] = {}

    def __call__(self, tex: str, display: bool) -> Typeset:
        """Raises ValueError if the TeX is not understood."""
        key = f"{display:d}{tex}"
        if key not in self.used:
            known = self.known.get(key)
            self.used[key] = Typeset(*known) if known else _typeset(tex, display)
        return self.used[key]

    def save(self) -> None:
        if self.used.keys() - self.known.keys():
            unused = [entry for entry in self.known.items() if entry[0] not in self.used]
            entries = dict(unused[-MOST_UNUSED:])
            entries |= {key: astuple(formula) for key, formula in self.used.items()}
            self.cache.put("formulas.json", "", json.dumps(entries).encode())


@lru_cache(maxsize=4096)
def _typeset(tex: str, display: bool) -> Typeset:
    import ziamath

    from .rules import MARK

    if len(tex) > LONGEST:
        raise ValueError(f"it is longer than {LONGEST:,} characters")
    unescaped = re.sub(r"\\.", "", tex)
    if unescaped.count("{") != unescaped.count("}"):
        raise ValueError("the braces do not match")
    config = ziamath.config
    settings = config.svg2, config.precision
    config.svg2, config.precision = False, 1  # plain paths: glyphs shared by id collide in a page
    try:
        mathml = _mathml(tex, display)
        math = ziamath.Math(mathml, size=EM, margin=0)
        svg = math.svgxml()
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except OverflowError:
        raise ValueError("a length is above 999") from None
    except Exception as error:  # the TeX parser has no common base class for its errors
        raise ValueError(type(error).__name__) from None
    finally:
        config.svg2, config.precision = settings
    for text in math.mathml.itertext():
        if MARK in text:
            raise ValueError(r"\hline can only begin a row of an array")
        if (unknown := re.search(r"\\[a-zA-Z]+", text)) and unknown[0] in tex:
            raise ValueError(f"unknown command {unknown[0]}")
        if missing := [one for one in text if one.isprintable() and not math.font.glyphindex(one)]:
            raise ValueError(f"the maths font has no '{missing[0]}'; write it outside the formula")
    return _as_picture(svg, _baselines(math.node) if display else [])


def _mathml(tex: str, display: bool) -> Element:
    from ziamath.escapes import unescape
    from ziamath.tex import tex2mml
    from ziamath.zmath import denamespace

    from .rows import remember_rows
    from .rules import take_marks, with_marks

    converted = tex2mml(convertible(with_marks(tex)), inline=not display)
    mathml = denamespace(fromstring(unescape(converted)))
    level = [mathml]
    for _ in range(MOST_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise RecursionError
    sizes = (element.get(key, "") for element in mathml.iter() for key in _SIZES)
    if any(map(_TOO_LARGE.match, sizes)):
        raise OverflowError
    for table in list(mathml.iter("mtable")):
        take_marks(table)
        # Or the rows of a matrix or of aligned equations touch.
        table.attrib = {"columnspacing": "0.9em"} | table.attrib | {"rowspacing": "0.55em"}
    for row in mathml.iter():  # or a sign is spaced as if it subtracted
        for before, sign in pairwise(row):
            if sign.text in _SIGNS and before.text in _BEFORE_A_SIGN:
                sign.attrib |= {"form": "prefix", "lspace": "0em", "rspace": "0em"}
    remember_rows(mathml)
    return mathml


def _baselines(node: Any, down: float = 0) -> list[float]:
    """Those of the rows of the first table in what ziamath has laid out."""
    from ziamath.nodes import Mnode, Mtable

    if isinstance(node, Mtable):
        cells = zip(node.nodes, node.nodexy, strict=True)
        return sorted({down + y for cell, (_, y) in cells if isinstance(cell, Mnode)})
    parts = zip(node.nodes, node.nodexy, strict=False) if isinstance(node, Mnode) else ()
    return next(filter(None, (_baselines(part, down + y) for part, (_, y) in parts)), [])


def _as_picture(svg: Element, baselines: list[float]) -> Typeset:
    box = svg.attrib["viewBox"]
    svg.attrib = {"xmlns": SVG, "viewBox": box, "fill": "currentColor", "color": INK}
    for shape in svg.iter():
        shape.attrib |= {key: "currentColor" for key, ink in shape.items() if ink == "black"}
    _, top, width, height = (float(length) / EM for length in box.split())
    levels = [round((y / EM - AXIS - top) / (height or 1), 3) for y in baselines]
    width, height, depth = (round(length, 3) for length in (width, height, top + height))
    return Typeset(tostring(svg, encoding="unicode"), width, height, depth, levels)
