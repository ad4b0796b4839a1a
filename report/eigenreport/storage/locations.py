"""Where the bundled files and the downloaded studies are."""

import os
import re
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
BUNDLED_ANALYSES = BUNDLED / "analyses"
CACHE_FOLDER = ".eigenreport_cache"


def is_bundled(analysis: Path | None) -> bool:
    return analysis is not None and analysis.parent == BUNDLED_ANALYSES


def studies_folder() -> Path:
    if chosen := os.environ.get("EIGENREPORT_DATA"):
        return Path(chosen).expanduser().resolve()
    return user_cache()


def user_cache() -> Path:
    from platformdirs import user_cache_path  # most idle builds do not pay for the import

    return user_cache_path("eigenreport", appauthor=False)


def shown(path: Path | str) -> str:
    """A path as the terminal shows it: relative where it lies below the current folder."""
    path, here = Path(path), Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def own_name(path: Path) -> str:
    """The name that the user knows a file or folder by, even as `.`; never a link's target."""
    return legible(os.path.basename(os.path.abspath(path)))  # noqa: PTH100, PTH119 (`resolve` follows links)


def legible(text: str) -> str:
    """A name from the system as text that can be saved: a byte that is not UTF-8 becomes �."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
