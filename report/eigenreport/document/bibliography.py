"""The works that prose can cite: the bundled ones, and those of the project's files."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..notebooks.files import check_length
from ..project.templates import read_template
from ..storage.locations import shown
from ..storage.places import Place
from .book import Book, Page
from .chapter_numbers import letters
from .markdown.parser import parse_line
from .nodes import Bibliography, Footnotes, Heading, Text, Work


def read_works(book: Book, cited: set[str]) -> dict[str, Work]:
    """All works by their keys. Only those that are `cited` get their entry."""
    works = {
        work.name: work
        for path in reversed(book.templates.all_named("references.toml"))
        for work in _from_toml(path, cited)
    }
    for path, named_at in bib_files(book).items():
        works |= {work.name: work for work in _from_bib(path, named_at, cited, book)}
    _tell_apart([work for key, work in works.items() if key in cited and not work.label])
    return works


def add_references(page: Page, book: Book) -> None:
    """Put the list at the end, as Quarto does, where authors often leave a heading for it."""
    content, place = page.tree.children, page.tree.place
    end = len(content) - isinstance(content[-1], Footnotes)
    content.insert(end, Bibliography(place=place))
    if not isinstance(content[end - 1], Heading):
        title = book.wording.word("document.references")
        heading = Heading(
            place=place,
            level=2,
            page=page.name,
            name="works.cited",
            text=title,
            children=[Text(place=place, text=title)],
        )
        content.insert(end, heading)
        page.targets["sec", heading.name] = heading


def bib_files(book: Book) -> dict[Path, Place]:
    """Each with the place that names it."""
    project = book.project
    files = dict.fromkeys(project.settings.bibliography, Place(str(project.file or project.root)))
    for page in book.pages:
        named = page.tree.metadata.get("bibliography", [])
        for name in map(str, named if isinstance(named, list) else [named]):
            folders = page.path.parent, project.root
            found = (folder / name for folder in folders if (folder / name).is_file())
            files.setdefault(next(found, page.path.parent / name), Place(str(page.path)))
    return files


def _from_toml(path: Path, cited: set[str]) -> Iterator[Work]:
    place = Place(str(path))
    try:
        entries = tomllib.loads(read_template(path))
    except ValueError as error:
        raise place.error(error) from None
    for key, entry in entries.items():
        match entry:
            case {"short": str(short), "entry": str(text)}:
                words = parse_line(text, place) if key in cited else []
            case _:
                raise place.error(f"[{key}] needs 'short' and 'entry'.")
        authors, _, year = short.rpartition(" ")
        yield Work(place=place, name=key, label=short, authors=authors, year=year, children=words)


def _from_bib(path: Path, named_at: Place, cited: set[str], book: Book) -> list[Work]:
    if not path.is_file():
        raise named_at.error(f"the bibliography {shown(path)} does not exist.")
    if path.suffix.lower() not in (".bib", ".bibtex"):
        book.warn(named_at, f"{shown(path)} is not supported; export it as a .bib file.")
        return []
    from charset_normalizer import from_bytes

    from .bibtex import read_entries, work_of

    check_length(path, "bibliography")
    place = Place(str(path))
    text = str(from_bytes(book.read(path), cp_isolation=["utf_8", "cp1252"]).best() or "")
    entries, faults = read_entries(text, place)
    for fault in faults:
        if line := getattr(fault, "lineno", None):  # the others, such as a repeated key, are benign
            book.warn(place._replace(line=line), f"this entry is not read whole: {fault.args[0]}.")
    return [
        work_of(key, entries, place, book.wording) if key in cited else Work(place=place, name=key)
        for key in entries
    ]


def _tell_apart(works: list[Work]) -> None:
    """Label the works of .bib files: Smith 2004a, Smith 2004b."""
    totals, seen = Counter((work.authors, work.year) for work in works), Counter[object]()
    for work in sorted(works, key=lambda work: work.name):
        alike = work.authors, work.year
        if totals[alike] > 1:
            work.year += "-" * (not work.year.isdecimal()) + letters(seen[alike])
            work.children[1] = Text(place=work.place, text=work.year)
            seen[alike] += 1
        work.label = f"{work.authors} {work.year}"
