"""`eigenreport serve`: a preview, held in memory, that follows each edit."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...model.log import log
from ...pipeline.processes.interrupts import interruptible
from ...pipeline.processes.workers import CAN_FORK, Workers, collect_garbage_rarely
from .following import Follower
from .preview import Preview
from .server import ADDRESS, listen


def serve(file: Path | None, flags: Mapping[str, Any], port: int | None) -> None:
    collect_garbage_rarely()
    preview = Preview()
    with (
        interruptible(),
        listen(preview, port) as server,
        Workers() as workers,
        _snapshots() as kept,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        log.info(f"Serving at http://{ADDRESS}:{server.server_port}/ (Ctrl-C stops).")
        Follower(file, flags, preview, workers, kept).follow()


@contextmanager
def _snapshots() -> Iterator[Any]:
    """Removing their folder ends them."""
    if not CAN_FORK:
        yield None
        return
    from ...cells.snapshots import Snapshots

    with TemporaryDirectory(prefix="eigenreport-", ignore_cleanup_errors=True) as folder:
        yield Snapshots(Path(folder), os.getpid())
