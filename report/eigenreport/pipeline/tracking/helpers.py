"""Lets the Python processes that an analysis starts import it, and tracks what they touch."""

import json
import os
import sys
from pathlib import Path

from .hooks import listen
from .journal import Journal
from .loading import LocalCode

STARTUP = Path(__file__).with_name("startup")


def invite(journal: Journal, analysis: Path) -> None:
    """Called in the analysis's process. A forked helper needs no invitation."""
    run = {"python": sys.prefix, "journal": str(journal.file), "analysis": str(analysis)}
    os.environ["EIGENREPORT_RUN"] = json.dumps(run)
    os.environ["JOBLIB_TEMP_FOLDER"] = str(journal.file.parent)  # it goes when the run is over
    _extend("PYTHONPATH", str(STARTUP), os.pathsep)
    # Helpers are ended with the run. Python then frees their locks, and need not say so.
    _extend("PYTHONWARNINGS", "ignore:resource_tracker", ",")


def join(journal: Path, analysis: Path) -> None:
    """Called in the helper, by startup/sitecustomize.py."""
    LocalCode(analysis).install()
    listen(Journal(journal))


def _extend(variable: str, value: str, separator: str) -> None:
    os.environ[variable] = separator.join(filter(None, [value, os.environ.get(variable)]))
