"""The command line. It imports little, so that `--help` and an idle build answer at once."""

import io
import sys
import time
from argparse import Action, ArgumentError, ArgumentParser
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from . import __version__, config
from .errors import ReportError, suggestion
from .locations import BUNDLED, shown
from .pipeline.stamp import Stamp
from .schema import add_flags

ANALYSES = {
    "pca": "explain a table by its principal components",
    "trajectory": "order a table's samples along a principal curve",
    "faces": "find the eigenfaces of a set of images",
    "line": "project two columns onto a line",
}
COMMANDS = {
    "build": "build the project in report.toml, or else the book (the default command)",
    **ANALYSES,
    "new": "write a small working project",
    "serve": "preview a project in the browser, rebuilding as files change",
}


class Parser(ArgumentParser):
    """Answers a slip with one line that suggests the nearest word."""

    def error(self, message: str) -> Any:
        self.exit(2, f"error: {message}\nSee `{self.prog} --help`.\n")

    def _check_value(self, action: Action, value: Any) -> None:
        if action.choices and value not in action.choices:
            raise ArgumentError(action, f"no '{value}'. {suggestion(value, action.choices)}")

    def parse_strictly(self, arguments: Sequence[str]) -> dict[str, Any]:
        parsed, extra = self.parse_known_args(arguments)
        if extra:
            word = extra[0].partition("=")[0]
            hint = suggestion(word, self._option_string_actions, otherwise="")
            self.error(f"there is no option '{word}'. {hint}".strip())
        return vars(parsed)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 if it built and 1 if it failed; wrong usage exits with 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names from the data, on any console
    command, given = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        run(command, given)
    except ReportError as error:
        print(f"error: {str(error).strip()}", file=sys.stderr)
        return 1
    except OSError as error:
        place = f"{shown(error.filename)}: " if error.filename else ""
        print(f"error: {place}{error.strerror or error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def parse(arguments: Sequence[str]) -> tuple[str, dict[str, Any]]:
    first = arguments[0] if arguments else "--"
    if first.endswith(".toml") or (first[:1] == "-" and first not in ("-h", "--help", "--version")):
        arguments = ["build", *arguments]
    top = Parser(prog="eigenreport", description="Explained reports on principal components.")
    top.add_argument("--version", action="version", version=f"eigenreport {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)
    parsers = {
        name: commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        for name, purpose in COMMANDS.items()
    }
    command = top.parse_args(arguments[:1]).command
    _add_arguments(parsers[command], command)
    return command, parsers[command].parse_strictly(arguments[1:])


def _add_arguments(parser: Parser, command: str) -> None:
    if command == "new":
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to write it")
        parser.add_argument("--book", action="store_true", help="start from a copy of the book")
        return
    if command in ANALYSES:
        from .pipeline.loading import declared_options

        add_flags(parser, declared_options(BUNDLED / "analyses" / f"{command}.py"), "the analysis")
    else:
        parser.add_argument("file", type=Path, nargs="?", metavar="report.toml")
        parser.add_argument("--fetch", action="store_true", help="download the studies first")
    if command == "serve":
        parser.add_argument("--port", type=int, metavar="N", help="default: 8000, or a free one")
    add_flags(parser, config.Settings, "the report")


def run(command: str, given: dict[str, Any]) -> None:
    if command == "new":
        from .scaffold import new_project

        new_project(given["folder"], given["book"], say)
        return
    flags = {f.name: given.pop(f.name) for f in fields(config.Settings) if f.name in given}
    if command in ANALYSES:
        _build(config.from_command(command, given, flags))
        return
    if not given["file"] and not Path("report.toml").exists():
        say("There is no report.toml here, so this is eigenreport's own book.")
    if given["fetch"]:
        from .downloads import fetch

        fetch(config.from_toml(given["file"], flags).sources, say)
    if command == "serve":
        from .serve import serve

        serve(given["file"], flags, given["port"], say)
    else:
        _build(config.from_toml(given["file"], flags))


def _build(report: config.Report) -> None:
    started, stamp = time.perf_counter(), Stamp(report)
    if (notes := stamp.notes_if_current()) is not None:
        say("\n".join([*notes, "Nothing has changed."]))
    else:
        from .pipeline.workers import collect_garbage_rarely

        collect_garbage_rarely()
        from .pipeline.build import build

        build(report, stamp, say)
        say(f"Built in {time.perf_counter() - started:.1f} s.")
    for name in ("index.html", "report.html", "report.pdf", "handouts", "tables", "results.json"):
        if (report.out / name).exists():
            say(f"  {shown(report.out / name)}")


def say(line: str) -> None:
    print(line, flush=True)
