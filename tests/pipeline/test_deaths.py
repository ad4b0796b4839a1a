"""A worker that dies, or runs out of memory, leaves a message that names the input."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers must inherit a patch")

CRASH = """
    import faulthandler, os, signal
    import {library}
    from eigenreport import readers
    from eigenreport.options import TableOptions

    def crash(*_, **__):
        faulthandler.disable()
        {how}

    def run(context, options):
        {library}.{function} = crash
        readers.{call}
"""
READERS = {
    "cells.h5ad": ("h5py", "File", "read_table(TableOptions(data=context.input('cells.h5ad')))"),
    "faces.mat": ("scipy.io.matlab", "loadmat", "read_images(context.input('faces.mat'))"),
}


@pytest.mark.parametrize("file", READERS)
@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("os.kill(os.getpid(), signal.SIGSEGV)", "one: the worker process died (SIGSEGV) after "),
        ("os.kill(os.getpid(), signal.SIGKILL)", "as it does when memory runs out"),
        ("raise MemoryError", "There is not enough memory for "),
    ],
)
def test_the_file_is_named(project, root, file, how, message):
    library, function, call = READERS[file]
    pytest.importorskip(library)
    project.write("cells.h5ad", b"\x89HDF\r\n\x1a\n")
    project.write("faces.mat", (root / "data/faces.mat").read_bytes())
    project.chapter(analysis=CRASH.format(library=library, function=function, call=call, how=how))
    said = project.error()
    assert message in said
    assert file in said


@pytest.mark.parametrize(
    "line", ["bytes(2**60)", "raise ImportError('a.so: failed to map segment from shared object')"]
)
def test_memory_that_runs_out_in_an_analysis(project, line):
    project.chapter(analysis=f"def run(context, options):\n    {line}")
    assert "There is not enough memory for the analysis one." in project.error()
