"""Which file a template's name means: the project's own, or else the bundled one."""

from collections.abc import Sequence
from pathlib import Path

from ..model.errors import ReportError
from ..storage.locations import BUNDLED, shown
from .upgrades import FORMAT_1_PROSE, is_unedited_copy, with_true_passages

BUNDLED_TEMPLATES = BUNDLED / "templates"
BUNDLED_PREFIX = "eigenreport/"  # lets a project's pca.md extend the bundled pca.md


def find_templates(folders: Sequence[Path], name: str) -> list[Path]:
    """Every file of this name, the one that wins first. An unedited copy of ours does not count."""
    ours = [folder for folder in (FORMAT_1_PROSE,) if folder in folders] + [BUNDLED_TEMPLATES]
    searched = ours if name.startswith(BUNDLED_PREFIX) else folders
    bundled = f"templates/{name}"
    paths = [folder / name.removeprefix(BUNDLED_PREFIX) for folder in dict.fromkeys(searched)]
    return [path for path in paths if path.is_file() and not is_unedited_copy(path, bundled)]


def with_format_1_prose(folders: Sequence[Path]) -> list[Path]:
    """The folders for an analysis that may be an edited copy of a 0.1 one, with only its values."""
    return [
        *(one for one in folders if one != BUNDLED_TEMPLATES),
        FORMAT_1_PROSE,
        BUNDLED_TEMPLATES,
    ]


def read_template(path: Path, folders: Sequence[Path] = ()) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ReportError(f"{shown(path)}: save this file as UTF-8.") from None
    return text if FORMAT_1_PROSE in folders else with_true_passages(text)
