"""Reads report.toml into a `Project`."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..model.errors import ReportError, suggestion
from ..notebooks.files import check_length
from ..notebooks.keys import DEEPEST
from ..options.schema import Place, fill
from ..storage.locations import BUNDLED, shown
from .config import (
    RESERVED_NAMES,
    SAFE_NAME,
    Chapter,
    Project,
    Provenance,
    Settings,
    checked_settings,
)
from .notebook_chapters import listed_notebook, names_a_notebook
from .studies import find_study
from .toml_lines import TomlPlace
from .toml_text import TOO_DEEP, parse_toml
from .upgrades import is_unedited_copy


def from_toml(file: Path, flags: Mapping[str, Any]) -> Project:
    document, place = _parse(file)
    root = file.parent
    chapters = _tables(document, "chapters", place)
    sources = {
        name: fill(Provenance, table, root, place.within("sources", name))
        for name, table in _tables(document, "sources", place).items()
    }
    settings = checked_settings(document, flags, root, place)
    if not chapters:
        raise ReportError(f"{place.file}: no chapters. Start each with a line [chapters.NAME].")
    return Project(
        root=root,
        home=root,
        templates=(root / "templates", BUNDLED / "templates"),
        settings=settings,
        chapters=tuple(
            _chapter(name, table, root, sources, place.within("chapters", name), settings)
            for name, table in chapters.items()
        ),
        sources=sources,
        file=file,
    )


def _parse(file: Path) -> tuple[dict[str, Any], TomlPlace]:
    try:
        check_length(file, "settings")
        text = file.read_text(encoding="utf-8-sig")
        document = parse_toml(text)
    except FileNotFoundError:
        raise ReportError(f"{shown(file)}: no such file. `eigenreport new` makes one.") from None
    except UnicodeDecodeError:
        raise ReportError(f"{shown(file)}: TOML must be saved as UTF-8.") from None
    except RecursionError:
        raise ReportError(f"{shown(file)}: {TOO_DEEP}") from None
    except ValueError as error:  # bad TOML, or a number too long for Python
        line = re.search(r"at line (\d+)", str(error))
        number = line[1] if line else len(text.splitlines())
        raise ReportError(f"{shown(file)}:{number}: {error}") from None
    place = TomlPlace(shown(file), text)
    _refuse_oddities(document, place)
    return document, place


def _refuse_oddities(value: object, place: TomlPlace, keys: tuple[str, ...] = ()) -> None:
    """What TOML allows, but no option could mean. A list adds an empty key."""
    if len(keys) > DEEPEST:
        raise ReportError(f"{place(keys[0])}: {TOO_DEEP}")
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else (("", item) for item in value)
        for key, item in items:
            _refuse_oddities(key, place, keys)
            _refuse_oddities(item, place, (*keys, key))
    elif isinstance(value, str) and "\0" in value:
        raise ReportError(f"{place.within(*keys)('')}: text cannot hold the character NUL.")
    elif isinstance(value, int) and value.bit_length() > 128:
        raise ReportError(f"{place.within(*keys)('')}: this number is too large.")


def _tables(document: dict[str, Any], key: str, place: Place) -> dict[str, dict[str, Any]]:
    tables = document.pop(key, {})
    if not isinstance(tables, dict) or not all(isinstance(one, dict) for one in tables.values()):
        raise ReportError(f"{place(key)}: start each of the {key} with a line [{key}.NAME].")
    return tables


def _chapter(
    name: str,
    table: dict[str, Any],
    root: Path,
    sources: Mapping[str, Provenance],
    place: TomlPlace,
    settings: Settings,
) -> Chapter:
    if not SAFE_NAME.fullmatch(name) or name.lower() in RESERVED_NAMES:
        raise ReportError(
            f"{place('')}: '{name}' cannot name a chapter. Use letters, digits and hyphens, "
            f"and none of {', '.join(RESERVED_NAMES)}."
        )
    if names_a_notebook(table) and not (root / "analyses" / f"{name}.py").exists():
        return listed_notebook(name, table, root, place, settings)
    fetched = table.pop("fetched", None)
    if fetched is not None:
        if not isinstance(fetched, dict) or "data" not in fetched:
            raise ReportError(f"{place('fetched')}: 'fetched' must be a table with a key 'data'.")
        file = str(fetched["data"])
        if study := find_study(file, sources.get(file, Provenance())):
            table, fetched = table | fetched | {"data": str(study)}, None

    analyses = {
        path.stem: path
        for folder in (BUNDLED, root)
        for path in folder.glob("analyses/*.py")
        if not is_unedited_copy(path, f"analyses/{path.name}")
    }
    has_own_prose = (root / "templates" / f"{name}.md").is_file()
    prose_alone = table.keys() <= {"title", "prose"} and (has_own_prose or "prose" in table)
    analysis = str(table.pop("analysis", name))
    if analysis not in analyses and not prose_alone:
        raise ReportError(
            f"{place('analysis')}: there is no analysis '{analysis}'. "
            + suggestion(
                analysis, analyses, f"Write analyses/{analysis}.py or templates/{name}.md."
            )
        )
    prose = str(table.pop("prose", f"{name if has_own_prose else analysis}.md"))
    title = str(table.pop("title", ""))
    return Chapter(name, analyses.get(analysis), prose, table, place, title, fetched is not None)
