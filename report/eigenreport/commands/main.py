"""The command line. It imports little, so that `--help` and an idle build answer at once."""

import logging
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..model.errors import ReportError
from ..model.log import log
from ..model.memory import is_out_of_memory, out_of_memory
from ..options.analyses import BUILT_IN
from ..project import config
from ..project.loading import load_project, project_file
from ..storage.locations import BUNDLED, shown
from .arguments import parse
from .build import build_if_needed
from .terminal import logging_to_terminal


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 if it built and 1 if it failed; wrong usage exits with 2."""
    command, given = parse(sys.argv[1:] if arguments is None else arguments)
    verbose, quiet = given.pop("verbose"), given.pop("quiet")
    level = logging.DEBUG if verbose else logging.ERROR if quiet else logging.INFO
    with logging_to_terminal(level):
        try:
            run(command, given)
        except ReportError as error:
            log.error(f"error: {str(error).strip()}")
            return 1
        except OSError as error:
            place = f"{shown(error.filename)}: " if error.filename else ""
            log.error(f"error: {place}{error.strerror or error}")
            return 1
        except Exception as error:
            if not is_out_of_memory(error):
                raise
            log.error(f"error: {out_of_memory()}")
            return 1
        except KeyboardInterrupt:
            return 130
    return 0


def run(command: str, given: dict[str, Any]) -> None:
    if command == "new":
        from .new import new_project

        new_project(given["folder"], given["book"])
        return
    flags = {f.name: given.pop(f.name) for f in fields(config.Settings) if f.name in given}
    if command in BUILT_IN:
        build_if_needed(config.from_command(command, given, flags))
        return
    flags["set"] = given["set"]
    if not given["file"] and project_file(None).parent == BUNDLED != Path.cwd():
        log.info("There is no report.toml here, so this is eigenreport's own book.")
    if given["fetch"]:
        from ..project.downloads import fetch

        fetch(load_project(given["file"], flags).sources)
    if command == "serve":
        from .serve import serve

        serve(given["file"], flags, given["port"])
    else:
        build_if_needed(load_project(given["file"], flags))
