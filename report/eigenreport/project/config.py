"""The frozen description of a report: its settings, its chapters and their sources."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ..model.errors import ReportError
from ..notebooks.notebook import Notebook
from ..options import option
from ..options.schema import Place, fill
from ..storage.cache import Cache
from ..storage.locations import BUNDLED, BUNDLED_ANALYSES, CACHE_FOLDER, legible, own_name, shown

SAFE_NAME = re.compile(r"[^\W_][\w-]{0,79}")  # fit for a file name, an address and a reference
OPENING = "index"  # a chapter of this name is the first page
TEACHERS_FOLDER = Path("site-solutions")
RESERVED_NAMES = (OPENING, "report", "references", "about")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The top-level keys of report.toml."""

    out: Path = option("where to write the site (default: site)", Path("site"), "FOLDER")
    only: Literal["html", "pdf"] | None = option("write only the pages, or only the PDFs", None)
    cache: bool = option("reuse what has not changed (default: yes)", True)
    replace: bool = option("replace a report on other inputs that is in the way", False)
    title: str = option("the report's title", "Report", "TEXT")
    subtitle: str = option("a line below the title", "", "TEXT")
    author: str = option("who wrote it", "", "TEXT")
    date: str = option("shown as given", "", "TEXT")
    logo: Path | None = option("an image for the sidebar and the title page", None, "FILE")
    accent: str = option("the colour of links and headings", "#1d5f99", "#RRGGBB")
    paper: Literal["a4", "letter"] = option("the size of the PDF pages (default: a4)", "a4")
    code: bool = option("print code listings in the PDFs", True)
    handouts: bool = option("write one PDF a chapter (default: yes)", True)
    language: str = "en"
    opening: str = "index.md"  # the prose of the first page
    execute: bool = True  # if not, notebooks show their stored outputs
    allow_errors: bool = False
    solutions: bool = False
    bibliography: tuple[Path, ...] = ()
    macros: str = ""  # TeX's \newcommand, for every page


@dataclass(frozen=True, kw_only=True)
class Provenance:
    """Where an input comes from and, if it can be downloaded, how to know that it is whole."""

    credit: str = ""
    terms: str = ""
    simulated: bool = False
    url: str = ""
    sha256: str = ""
    # For workbooks, whose copies differ in bytes: the table's shape, gaps and sum.
    shape: tuple[int, ...] = ()
    empty_cells: int = 0
    total: float = 0.0

    @property
    def can_be_checked(self) -> bool:
        return bool(self.sha256 or self.shape)


def command_line(key: str) -> str:
    return "command line"


@dataclass(frozen=True)
class Chapter:
    name: str
    analysis: Path | None  # None for a chapter of prose alone
    prose: str
    options: Mapping[str, Any]  # as written; the analysis's `Options` checks them when it runs
    place: Place = field(repr=False)
    title: str = ""  # in place of the prose's own
    can_fetch: bool = False  # a download would replace its data
    overrides: Mapping[str, str] = field(default_factory=dict)  # from --set, as typed
    notebook: Notebook | None = None  # in place of an analysis and a template
    part: str = ""  # the title of a part of the book that begins here
    opens_part: bool = False  # it is a part's own page, and its title is the part's
    is_appendix: bool = False


@dataclass(frozen=True)
class Project:
    root: Path  # inputs are found from here
    home: Path  # the site and the cache go here
    templates: tuple[Path, ...]  # the first folder that has a template wins
    settings: Settings
    chapters: tuple[Chapter, ...]
    sources: Mapping[str, Provenance] = field(default_factory=dict)
    file: Path | None = None  # what describes it; None for a report of one command or call
    has_own_title: bool = True  # if not, the title that the data give their study comes first
    assignments: tuple[str, ...] = ()  # from --set
    warnings: tuple[str, ...] = ()

    @property
    def out(self) -> Path:
        return self.home / self.settings.out

    @property
    def cache(self) -> Cache:
        return Cache(self.home / CACHE_FOLDER if self.settings.cache else None)

    @property
    def file_to_open(self) -> Path:
        return self.out / ("report.pdf" if self.settings.only == "pdf" else "index.html")


def from_command(
    analysis: str, options: Mapping[str, Any], flags: Mapping[str, Any], place: Place = command_line
) -> Project:
    """Describe a report of one chapter. Whatever lies in the current folder plays no part."""
    here = Path.cwd()
    data = options.get("data")
    name = own_name(Path(data)) if isinstance(data, str | Path) else getattr(data, "name", "")
    defaults = {"title": name or Settings.title, "code": False}
    path = BUNDLED_ANALYSES / f"{analysis}.py"
    return Project(
        root=here,
        home=here,
        templates=(BUNDLED / "templates",),
        settings=checked_settings(defaults, flags, here, place, place),
        chapters=(Chapter(analysis, path, f"{analysis}.md", options, place),),
        has_own_title="title" in flags,
    )


def checked_settings(
    written: Mapping[str, Any],
    flags: Mapping[str, Any],
    root: Path,
    place: Place,
    place_of_flags: Place = command_line,
) -> Settings:
    """What was written in a file at `root`, overridden by the flags."""
    typed = fill(Settings, flags, Path.cwd(), place_of_flags)
    chosen = vars(fill(Settings, written, root, place)) | {key: vars(typed)[key] for key in flags}
    chosen |= {key: legible(text) for key, text in chosen.items() if isinstance(text, str)}
    if chosen["solutions"] and "out" not in flags:  # not even beside a folder that is published
        chosen["out"] = TEACHERS_FOLDER
    settings = Settings(**chosen)
    where = {key: (place_of_flags if key in flags else place)(key) for key in ("accent", "logo")}
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", settings.accent):
        raise ReportError(f"{where['accent']}: 'accent' must be a colour such as \"#1d5f99\".")
    if settings.logo and not settings.logo.is_file():
        raise ReportError(f"{where['logo']}: the logo {shown(settings.logo)} does not exist.")
    return settings
