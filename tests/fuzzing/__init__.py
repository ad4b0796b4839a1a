"""Gives a parser damaged inputs in a worker process, and reports whatever is not an answer."""

import shutil
import signal
import warnings
from contextlib import chdir
from functools import partial
from multiprocessing.connection import wait
from pathlib import Path
from random import Random

from eigenreport.document.compose import compose
from eigenreport.model.errors import ReportError
from eigenreport.model.outcome import Outcome
from eigenreport.options import TableOptions
from eigenreport.options.analyses import BUILT_IN
from eigenreport.options.schema import fill
from eigenreport.pipeline.processes.deaths import Died
from eigenreport.pipeline.processes.worker import Worker
from eigenreport.project.loading import load_project
from eigenreport.project.overrides import typed_overrides
from eigenreport.readers import read_images, read_table
from eigenreport.storage.cache import Cache

from . import data, sources
from .mutations import mutated

CPU_SECONDS = 10  # after which a parser counts as hung; they need a hundredth of a second


def table(path):
    sheet = Path("sheet.csv")
    read_table(TableOptions(data=path, metadata=sheet if sheet.exists() else None))


def gene_sets(path):
    from pca_sections.gene_sets import read_gmt

    read_gmt(path)


def project(path):
    typed = Path("set").read_bytes().replace(b"\0", b"") if Path("set").exists() else b""
    assignments = typed.decode(errors="surrogateescape").splitlines()
    for chapter in load_project(path, {"set": assignments}).chapters:
        if chapter.analysis:
            schema = BUILT_IN["pca"].options
            given = {**chapter.options, **typed_overrides(schema, chapter.overrides)}
            fill(schema, given, Path.cwd(), chapter.place)
    if path.suffix in (".ipynb", ".qmd"):
        pages(path)


def pages(path):
    loaded = load_project(path, {"execute": False})
    compose(loaded, {one.name: Outcome() for one in loaded.chapters}, Cache(None))


PARSERS = {
    name: (parser, files)
    for parser, group in (
        (table, data.TABLES),
        (read_images, data.IMAGES),
        (gene_sets, data.GENE_SETS),
        (project, sources.PROJECTS),
        (pages, sources.BIBLIOGRAPHIES),
    )
    for name, files in group.items()
}
_TARGETS = {"sample sheet": "sheet.csv", "--set": "set", "BibTeX": "a.bib"}


def lay_out(folder, kind, files, seed):
    """Write the specimen, damaged unless there is no seed. Returns the path to name."""
    random, first = Random(f"{kind} {seed}"), next(iter(files))
    target = _TARGETS.get(kind) or (random.choice(list(files)) if "/" in first else first)
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in files.items():
        content = content.encode() if isinstance(content, str) else content
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        is_target = name == target and seed is not None
        (folder / name).write_bytes(mutated(name, content, random) if is_target else content)
    return folder / Path(first).parts[0]


def _parse(parser, path):
    def hung(*_):
        raise TimeoutError("the parser hangs")

    signal.signal(signal.SIGVTALRM, hung)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        with chdir(path.parent), warnings.catch_warnings():
            warnings.simplefilter("error", RuntimeWarning)
            parser(path)
    except OSError as error:  # the command words these itself, by the file's name
        if not error.filename:
            raise AssertionError from error
        raise ReportError(error.strerror) from None
    finally:
        is_late = not signal.setitimer(signal.ITIMER_VIRTUAL, 0)[0]
        assert not is_late, "the parser hangs"


class Fuzzer:
    def __init__(self):
        self.worker = Worker("spawn", tuple)

    def answer(self, kind, path):
        """`read`, or the message. A traceback or a hang is raised."""
        self.worker.ask(partial(_parse, PARSERS[kind][0], path))
        try:
            while not self.worker.answer():
                wait([self.worker.connection], 1)
        except Died as death:  # in a compiled library: the answer is to name the file
            self.worker.stop()
            self.worker = Worker("spawn", tuple)
            assert path.name in str(death)
            return f"died: {death}"
        except ReportError as error:
            return str(error)
        return "read"
