"""One build: run the analyses that are out of date, render the report, publish it."""

import json
import time
from collections.abc import Callable, Mapping
from concurrent.futures import as_completed
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from .. import downloads
from ..cache import Cache, digest, unchanged
from ..config import Chapter, Report
from ..errors import ReportError, listing
from ..outcome import Outcome
from ..render import printer
from ..render.book import Book
from ..render.compose import compose
from ..render.paper import print_run
from ..render.plates import mount
from ..render.site import data_files, site_files
from .publish import publish
from .stamp import Stamp, cache_of
from .workers import cores, workers

Say = Callable[[str], None]


@dataclass(frozen=True)
class Draft:
    """A report that is written, and can be made into pages and PDFs."""

    book: Book
    with_pdf: bool
    notes: list[str]
    reads: list[dict[str, str]]  # the files that each step read, with their digests


def build(report: Report, stamp: Stamp, say: Say) -> None:
    draft = write(report, say)
    files = web_files(draft)
    pdfs, warnings = print_pdfs(draft, say) if draft.with_pdf else ({}, [])
    if report.settings.only != "html" and not draft.with_pdf:
        if report.settings.only is None:
            publish(files, report.out)
        raise ReportError(printer.how_to_install(site_is_built=report.settings.only is None))
    written = publish(files | pdfs, report.out)
    stamp.save([*draft.reads, written], draft.notes + warnings)


def write(report: Report, say: Say) -> Draft:
    cache = cache_of(report)
    wants_pdf = report.settings.only != "html"
    outcomes = _outcomes(report, cache, say, meanwhile=lambda: wants_pdf and printer.is_available())
    notes = [
        f"{chapter.name}: {note}"
        for chapter in report.chapters
        for note in [*outcomes[chapter.name].notes, *_caveats(chapter, outcomes, report)]
    ]
    for note in notes:
        say(note)
    book = compose(report, outcomes, cache)
    reads = [*(outcome.reads for outcome in outcomes.values()), book.reads, book.templates.reads]
    return Draft(book, wants_pdf and printer.is_available(), notes, reads)


def web_files(draft: Draft) -> dict[str, bytes]:
    data = data_files(draft.book)
    only_pdf = draft.book.report.settings.only == "pdf"
    return data if only_pdf else site_files(draft.book, data, draft.with_pdf)


def print_pdfs(draft: Draft, say: Say) -> tuple[dict[str, bytes], list[str]]:
    """The PDFs, and what the printer warned of."""
    run = print_run(draft.book)
    say(f"Printing {listing(run.texts)}")
    printed = _print(run.texts | run.plates, cache_of(draft.book.report))
    warnings = printer.warnings(message for _, log in printed.values() for message in log)
    for warning in warnings:
        say(warning)
    plates = {name: printed[name][0] for name in run.plates}
    return {name: mount(printed[name][0], run.mounts[name], plates) for name in run.texts}, warnings


def _print(jobs: Mapping[str, printer.Job], cache: Cache) -> dict[str, printer.Printed]:
    """Print the first job that the cache lacks here, and the others on the other cores."""
    places = {name: ("print-" + name.replace("/", "."), job.key) for name, job in jobs.items()}
    printed = {}
    for name, place in places.items():
        if entry := cache.get(*place):
            log, pdf = entry.split(b"\n", 1)
            printed[name] = pdf, json.loads(log)
    due = [name for name in jobs if name not in printed]
    with workers(min(len(due), cores()) - 1) as pool:
        futures = {name: pool.submit(printer.to_pdf, jobs[name]) for name in due[1:]}
        for name in due[:1] + due[:0:-1]:  # then help out, from the back of the queue
            is_mine = name not in futures or futures[name].cancel()
            printed[name] = printer.to_pdf(jobs[name]) if is_mine else futures[name].result()
            pdf, messages = printed[name]
            cache.put(*places[name], json.dumps(messages).encode() + b"\n" + pdf)
    return printed


def _outcomes(
    report: Report, cache: Cache, say: Say, meanwhile: Callable[[], object]
) -> dict[str, Outcome]:
    """Each chapter's outcome, from the cache where it is current and else from a worker."""
    known = {chapter.name: _recall(chapter, report, cache) for chapter in report.chapters}
    if due := [chapter for chapter in report.chapters if known[chapter.name] is None]:
        say(f"Running {', '.join(chapter.name for chapter in due)}")
        started = time.perf_counter()
        with workers(min(len(due), cores())) as pool:
            futures = {pool.submit(_analyse, chapter, report.root): chapter for chapter in due}
            downloads.check_studies_in_use(due, report.sources)
            meanwhile()
            for future in as_completed(futures):
                chapter, entry = futures[future], future.result()
                cache.put(*_cache_place(chapter, report), entry)
                known[chapter.name] = Outcome(**json.loads(entry))
                say(f"  {chapter.name} done at {time.perf_counter() - started:.1f} s")
    return {name: outcome for name, outcome in known.items() if outcome}


def _analyse(chapter: Chapter, root: Path) -> bytes:
    # Imported here so that pandas and Matplotlib load in the workers alone.
    outcome = import_module(".analysis", __package__).analyse(chapter, root)
    return json.dumps(vars(outcome)).encode()


def _cache_place(chapter: Chapter, report: Report) -> tuple[str, str]:
    return f"chapter-{chapter.name}.json", digest(report.root, chapter.analysis, chapter.options)


def _recall(chapter: Chapter, report: Report, cache: Cache) -> Outcome | None:
    if chapter.analysis is None:
        return Outcome()
    entry = cache.get(*_cache_place(chapter, report))
    outcome = Outcome(**json.loads(entry)) if entry else None
    return outcome if outcome and unchanged(outcome.reads) else None


def _caveats(chapter: Chapter, outcomes: Mapping[str, Outcome], report: Report) -> list[str]:
    offer = " Build with --fetch to use the real study." if chapter.can_fetch else ""
    return [
        f"The data in {name} are simulated.{offer}"
        for name, _ in outcomes[chapter.name].inputs
        if name in report.sources and report.sources[name].simulated
    ]
