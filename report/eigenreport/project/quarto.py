"""Describes a report from one .qmd, .ipynb or .md file, or from a Quarto project."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import Any

from ..model.errors import ReportError
from ..notebooks import front_matter
from ..notebooks.files import exists, read_source
from ..notebooks.keys import DEEPEST, Keys, read_keys
from ..notebooks.reading import SUFFIXES
from ..storage.locations import BUNDLED, shown
from ..storage.places import Place
from .config import OPENING, RESERVED_NAMES, Chapter, Project, Settings, checked_settings
from .notebook_chapters import notebook_chapter

CONFIG_NAMES = ("_quarto.yml", "_quarto.yaml")
_OF_A_BOOK = ("title", "subtitle", "author", "authors", "date", "chapters", "appendices")
_MET_ANYWAY = ("downloads", "page-navigation", "search")


def from_notebook(file: Path, flags: Mapping[str, Any]) -> Project:
    """The file is the site's first page. A Quarto project around it lends its options."""
    around = (folder / name for folder in file.parents for name in CONFIG_NAMES)
    config = next(filter(exists, around), None)
    shared, root = (_read(config), config.parent) if config else (Keys(), file.parent)
    typed = checked_settings({}, flags, root, lambda _: shown(file))
    chapter = notebook_chapter(OPENING, file, root, typed, shared)
    assert chapter.notebook
    own = chapter.notebook.front_matter
    written = _settings(shared, root) | _settings(own, file.parent) | {"handouts": False}
    project = _project(file, root, [chapter], written | _credits(own), flags)
    return replace(project, home=file.parent, has_own_title="title" in flags)


def from_quarto(file: Path, flags: Mapping[str, Any]) -> Project:
    keys, root = _read(file), file.parent
    about = keys.section("book") or keys.section("website")
    typed = checked_settings({}, flags, root, lambda _: shown(file))
    chapters: list[Chapter] = []
    for path, standing in _contents(keys, file):
        name = _name(Path(os.path.relpath(path, root)), chapters)
        chapters.append(replace(notebook_chapter(name, path, root, typed, keys), **standing))
    if not chapters:
        raise ReportError(f"{shown(file)}: no chapters. List them under 'book:' as 'chapters:'.")
    written = _settings(keys, root) | {"title": root.name} | _credits(keys) | _credits(about)
    warnings = [
        *front_matter.unsupported(keys, also_used=("project", "book", "website")),
        *front_matter.ignored(keys.section("project"), ("type", "render", "title")),
        *front_matter.ignored(about, (*_OF_A_BOOK, *_MET_ANYWAY)),
    ]
    return replace(_project(file, root, chapters, written, flags), warnings=tuple(warnings))


def _read(file: Path) -> Keys:
    return read_keys(read_source(file, "settings")[0], Place(str(file), 1))


def _project(
    file: Path,
    root: Path,
    chapters: list[Chapter],
    written: dict[str, Any],
    flags: Mapping[str, Any],
) -> Project:
    settings = checked_settings(written, flags, root, lambda _: shown(file))
    templates = root / "templates", BUNDLED / "templates"
    return Project(root, root, templates, settings, tuple(chapters), file=file)


def _credits(keys: Keys) -> dict[str, str]:
    found = {key: keys.text(key) for key in ("title", "subtitle")}
    found |= {"author": ", ".join(front_matter.authors(keys)), "date": front_matter.date(keys)}
    return {key: text for key, text in found.items() if text}


def _settings(keys: Keys, folder: Path) -> dict[str, Any]:
    """Those of Quarto's options that are settings of a whole report here."""
    found: dict[str, Any] = {}
    formats = keys.section("format")
    for section in (keys, *map(formats.section, ("html", *front_matter.PAPER_FORMATS))):
        if language := section.text("lang"):
            found["language"] = language
        if macros := _macros(section, folder):
            found["macros"] = macros + found.get("macros", "")  # so those for HTML win
        if paper := section.text("papersize"):
            found["paper"] = "letter" if "letter" in paper.lower() else Settings.paper
        if files := section.texts("bibliography"):
            found["bibliography"] = [str(folder / name) for name in files]
    return found


def _macros(keys: Keys, folder: Path) -> str:
    """TeX macros as they are stated, and the headers in which Quarto's users declare them."""
    texts = [text for text in keys.items_of("macros") if isinstance(text, str)]
    texts += [text for text in keys.items_of("header-includes") if isinstance(text, str)]
    for entry in (one for key in front_matter.HEADERS[1:] for one in keys.items_of(key)):
        name = entry.text("file") if isinstance(entry, Keys) else str(entry)
        if name and exists(folder / name):
            texts.append(read_source(folder / name)[0])
        elif isinstance(entry, Keys):
            texts.append(entry.text("text"))
    return "".join(f"{text}\n" for text in texts)


def _contents(keys: Keys, file: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Each file in its order, with its standing in the book."""
    if not (book := keys.section("book")):
        yield from ((path, {}) for path in _all_files(keys.section("project"), file.parent))
        return
    for key in ("chapters", "appendices"):
        common = {"is_appendix": key == "appendices"}
        for entry in book.items_of(key):
            if not isinstance(entry, Keys) or "part" not in entry:
                yield _listed(entry, file, book.places[key]), common
                continue
            part, place = entry.text("part"), entry.places["part"]
            if has_page := part.lower().endswith(SUFFIXES):
                yield _listed(part, file, place), common | {"opens_part": True}
            for number, inner in enumerate(entry.items_of("chapters")):
                heading = {} if number or has_page else {"part": part}
                yield _listed(inner, file, place), common | heading


def _listed(entry: Any, file: Path, place: Place) -> Path:
    name = entry.get("file") or entry.get("href") if isinstance(entry, Keys) else entry
    if not isinstance(name, str) or not name.lower().endswith(SUFFIXES):
        raise place.error(f"{name or entry} is no .qmd, .ipynb or .md file.")
    if not exists(file.parent / name):
        raise place.error(f"the chapter {name} does not exist.")
    return file.parent / name


def _all_files(project: Keys, root: Path) -> list[Path]:
    """What Quarto renders of a project that is no book: by default, all but what is hidden."""

    def matching(pattern: str) -> list[Path]:
        pattern = pattern.lstrip("/").removeprefix("./") or "."
        pattern = re.sub(r"(?<=[^/*])\*{2,}|\*{2,}(?=[^/*])|\*{3,}", "*", pattern)  # as in **.qmd
        whole = f"{pattern}/**/*" if os.path.isdir(root / pattern) else pattern  # noqa: PTH112 (never raises)
        return sorted(root.glob(whole if "/" in whole or "*" not in whole else f"**/{whole}"))

    patterns = project.texts("render")
    if any(pattern.count("/") > DEEPEST for pattern in patterns):
        raise project.places["render"].error(f"a pattern can be {DEEPEST} folders deep at most.")
    wanted = [one for one in patterns if not one.startswith("!")] or ["*"]
    barred = {path for one in patterns if one.startswith("!") for path in matching(one[1:])}
    paths = [
        path
        for path in dict.fromkeys(path for pattern in wanted for path in matching(pattern))
        if path.suffix.lower() in SUFFIXES and path not in barred and path.stem != "README"
        if not any(_is_private(root, part) for part in path.relative_to(root).parts)
    ]
    return sorted(paths, key=lambda path: path.with_suffix("") != root / OPENING)


def _is_private(root: Path, name: str) -> bool:
    is_software = name == "node_modules" or (root / name / "pyvenv.cfg").exists()
    return name.startswith(("_", ".")) or name in ("site", "templates") or is_software


def _name(path: Path, earlier: list[Chapter]) -> str:
    name = re.sub(r"[\W_]+", "-", path.with_suffix("").as_posix()).strip("-")[:70] or "chapter"
    if name == OPENING and not earlier:
        return name
    taken = {*RESERVED_NAMES, *(chapter.name.lower() for chapter in earlier)}
    choices = chain([name, f"{name}-page"], (f"{name}-{number}" for number in count(len(earlier))))
    return next(choice for choice in choices if choice.lower() not in taken)
