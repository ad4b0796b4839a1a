"""The whole report: its pages as trees, and the files that they draw on."""

from dataclasses import dataclass, field
from pathlib import Path

from ..model.outcome import Outcome
from ..project.config import Project, Provenance
from ..storage.cache import digest
from ..storage.places import Place
from ..wording.sentences import Wording
from . import nodes
from .jinja.expand import Prose
from .plain_text import plain_text
from .templates import Templates


@dataclass(eq=False)
class Page:
    name: str
    number: str
    is_chapter: bool
    path: Path  # of its prose
    tree: nodes.Document
    targets: dict[tuple[str, str], nodes.Target] = field(default_factory=dict)  # by kind and name
    title_name: str = ""  # what `# Title {#sec-name}` calls the chapter
    template: Prose | None = None
    opens_part: bool = False  # its own title is a part's
    part: str = ""  # the title of a part of the book that begins here
    finding: nodes.Summary | None = None  # the last, if there are several

    @property
    def is_template(self) -> bool:
        """If not, it was written for another program, and must build as it is."""
        return self.template is not None

    @property
    def sections(self) -> list[nodes.Heading]:
        return [target for target in self.targets.values() if isinstance(target, nodes.Heading)]

    @property
    def heading(self) -> nodes.Heading:
        return next(one for one in self.targets.values() if isinstance(one, nodes.Heading))

    @property
    def figures(self) -> list[nodes.Figure]:
        return [target for target in self.targets.values() if isinstance(target, nodes.Figure)]

    @property
    def summary(self) -> str:
        """The `finding` block as one line of plain text, or nothing."""
        return plain_text(self.finding.children) if self.finding else ""

    @property
    def main_figure(self) -> nodes.Figure | None:
        chosen = self.finding.figure if self.finding else None
        return next((one for one in self.figures if not chosen or one.name == chosen), None)


@dataclass
class Withheld:
    """What the students' edition leaves out of one page."""

    lines: set[int] = field(default_factory=set)  # of its Markdown
    targets: set[tuple[str, str]] = field(default_factory=set)  # by kind and name
    results: set[tuple[str, str]] = field(default_factory=set)  # figures and tables, likewise


@dataclass
class Book:
    project: Project
    outcomes: dict[str, Outcome]
    templates: Templates
    pages: list[Page] = field(default_factory=list)
    works: dict[str, nodes.Work] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)  # figures, and the author's own files
    reads: dict[str, str] = field(default_factory=dict)  # where the author's files came from
    logo: str | None = None
    warnings: list[str] = field(default_factory=list)
    withheld: dict[str, Withheld] = field(default_factory=dict)  # by page

    @property
    def wording(self) -> Wording:
        return self.templates.wording

    @property
    def chapters(self) -> list[Page]:
        return [page for page in self.pages if page.is_chapter]

    def is_simulated(self, chapter: str) -> bool:
        inputs = self.outcomes.get(chapter, Outcome()).inputs
        return any(self.project.sources.get(name, Provenance()).simulated for name, _ in inputs)

    def warn(self, place: Place, cause: object) -> None:
        self.warnings.append(f"{place}: {cause}")

    def read(self, path: Path) -> bytes:
        """One of the author's files, on which the build then depends."""
        content = path.read_bytes()
        self.reads[str(path)] = digest(content)
        return content

    def publish(self, name: str, content: bytes) -> str:
        """Add one of the author's files to the site. Returns its name there."""
        name = f"files/{digest(content)[:12]}/{name}"
        self.files[name] = content
        return name

    def cited(self, pages: list[Page]) -> list[nodes.Work]:
        works = (self.works[key] for key in cited_keys(pages) if key in self.works)
        return sorted(works, key=lambda work: (work.label.casefold(), work.name))


def cited_keys(pages: list[Page]) -> set[str]:
    references = (one for page in pages for one in page.tree.find_all(nodes.Reference))
    # The key of a work may look like a label, as `def-2020` does.
    return {one.name if one.kind == "cite" else one.written[1:] for one in references}
