"""The works of a .bib file, in an author-date style. Loaded only if there is such a file."""

import codecs
import re
from functools import lru_cache
from html.entities import html5
from typing import Any

import latexcodec  # noqa: F401 (it registers the codec "latex")
from pybtex import errors
from pybtex.database.input.bibtex import Parser
from pybtex.utils import CaseInsensitiveDict

from ..storage.places import Place
from ..wording.sentences import Wording
from . import nodes

MOST_NAMES = 10
LONGEST_ABBREVIATION = 10_000
_SWITCHES = r"\\(?:em|it|bf|sc|tt|rm|sl|relax|protect|itshape|bfseries)\b\s*"
_LOGOS = r"\\((?:La|Bib)?TeX)\b"


class LongAbbreviation(Exception):
    """Its argument is the name. Each @string can double the one before."""


class _Abbreviations(CaseInsensitiveDict):  # type: ignore[misc]
    def __setitem__(self, name: str, text: str) -> None:
        if len(text) > LONGEST_ABBREVIATION:
            raise LongAbbreviation(name)
        super().__setitem__(name, text)


@lru_cache(maxsize=8)
def read_entries(text: str, place: Place) -> tuple[dict[str, Any], list[Any]]:
    """The entries by their keys, and what is wrong with those that could not be read."""
    parser = Parser()
    parser.macros = _Abbreviations(parser.macros)
    try:
        with errors.capture() as faults:
            # To BibTeX, an @ in a comment begins an entry.
            entries = parser.parse_string(re.sub(r"(?m)^[ \t]*+%.*", "", text)).entries
    except LongAbbreviation as error:
        defined = re.search(rf"{re.escape(str(error))}\s*=", text)
        line = text.count("\n", 0, defined.start() if defined else 0) + 1
        cause = f"the @string '{error}' is longer than {LONGEST_ABBREVIATION:,} characters."
        raise place.below(line).error(cause) from None
    return dict(entries.items()), list(faults)


def work_of(key: str, entries: dict[str, Any], place: Place, wording: Wording) -> nodes.Work:
    entry = entries[key]
    parent = entries.get(entry.fields.get("crossref"), entry)
    fields = {name.lower(): text for one in (parent, entry) for name, text in one.fields.items()}
    people = entry.persons.get("author") or entry.persons.get("editor") or []
    dated = re.search(r"\d{4}", fields.get("year") or fields.get("date", ""))
    year = dated[0] if dated else _plain(fields.get("year", "")) or wording.word("document.no_date")
    body = fields.get("organization") or fields.get("institution") or fields.get("title") or key
    surnames = [_plain(" ".join(one.prelast_names + one.last_names)) for one in people]
    authors = _names(surnames, 2, wording) or _plain(body)
    names = _names(list(map(_full_name, people)), MOST_NAMES, wording) or authors
    if people and "author" not in entry.persons:
        names += f" {wording.word('document.editors')}"
    opening = [nodes.Text(place=place, text=text) for text in (f"{names} (", year, "). ")]
    rest = _details(entry.type.lower(), fields, place, wording)
    return nodes.Work(place=place, name=key, authors=authors, year=year, children=[*opening, *rest])


def _details(kind: str, fields: dict[str, str], place: Place, wording: Wording) -> list[nodes.Node]:
    def first(*names: str) -> str:
        return next(filter(None, map(fields.get, names)), "").strip()

    def italic(tex: str) -> list[nodes.Node]:
        return [nodes.Styled(place=place, style="emphasis", children=_words(tex, place))] * bool(
            tex
        )

    def text(words: str) -> list[nodes.Node]:
        return [nodes.Text(place=place, text=words)]

    title = ": ".join(filter(None, (first("title"), first("subtitle"))))
    journal, book = first("journal", "journaltitle"), first("booktitle")
    content = _words(title, place) if journal or book else italic(title)
    content += text(" " if _plain(title).endswith((".", "?", "!")) or not title else ". ")
    issue = first("volume") + (f"({first('number')})" if first("number") and journal else "")
    pages = re.sub(r"\s*-+\s*", "–", first("pages"))
    if journal or book:
        content += text("" if journal else f"{wording.word('document.within')} ")
        content += italic(journal or book)
        where = ", ".join(filter(None, (issue, pages)))
        content += text(f"{' ' if issue else ', '}{_plain(where)}. " if where else ". ")
    edition = first("edition") and wording.word("document.edition", number=first("edition"))
    thesis = wording.word("document.thesis") * kind.endswith("thesis")
    source = first("publisher", "school", "institution", "howpublished") * (not journal)
    for tex in filter(None, (edition, thesis, source, first("note"))):
        content += text(f"{_plain(tex).rstrip('.')}. ")
    doi = re.sub(r"^(https?://(dx\.)?doi\.org/|doi:\s*)", "", first("doi"))
    address = re.sub(r"[\\{}]", "", f"https://doi.org/{doi}" if doi else first("url"))
    if address.startswith(("http://", "https://")):
        content.append(nodes.Link(place=place, address=address, children=text(address)))
    return content


def _names(names: list[str], most: int, wording: Wording) -> str:
    if len(names) > most or names[-1:] == ["others"]:
        shown = names[: 1 if most == 2 else most - 1]
        return (
            f"{', '.join(one for one in shown if one != 'others')} {wording.word('document.et_al')}"
        )
    before = ", ".join(names[:-1])
    return f"{before} {wording.word('document.and')} {names[-1]}" if before else "".join(names)


def _full_name(person: Any) -> str:
    given = _plain(" ".join(person.first_names + person.middle_names))
    initials = re.sub(
        r"([^\W\d_])[^\s.-]*\.?(-?) ?", lambda name: f"{name[1]}.{name[2] or ' '}", given
    )
    parts = " ".join(person.prelast_names + person.last_names), " ".join(person.lineage_names)
    return ", ".join(filter(None, (_plain(parts[0]), initials.strip(), _plain(parts[1]))))


def _words(tex: str, place: Place) -> list[nodes.Node]:
    pieces = re.split(r"(?<!\\)\$(.+?)(?<!\\)\$", tex)
    return [
        nodes.Formula(place=place, tex=piece)
        if number % 2
        else nodes.Text(place=place, text=_decoded(piece))
        for number, piece in enumerate(pieces)
    ]


def _plain(tex: str) -> str:
    return _decoded(tex).strip()


def _decoded(tex: str) -> str:
    """Accents become letters, and other commands leave their arguments."""
    tex = re.sub(_LOGOS, r"{\1}", re.sub(_SWITCHES, "", re.sub(r"(?<!\\)%", r"\\%", tex)))
    tex = re.sub(r"(?<=/)~", r"\\textasciitilde{}", tex)  # in an address
    tex = re.sub(r"\\href\{[^{}]*\}", "", tex).replace("\\textquoteright ", "’")
    text = codecs.decode(f"{{{tex}}}".encode(), "latex+utf8")
    text = re.sub(r"\\([a-z]+)\b(?! ?\{)", lambda name: html5.get(f"{name[1]};", name[1]), text)
    return re.sub(r"\\[a-zA-Z]+ ?(?=\{)|\\(?=\W)|[{}]", "", text).replace("&amp;", "&")
