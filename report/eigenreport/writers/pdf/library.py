"""Loads WeasyPrint, and says how to install the system's libraries that it needs."""

import ctypes.util
import io
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache

from ...model.flags import flag


@cache
def is_available() -> bool:
    try:
        # Without Pango, WeasyPrint prints a page of advice before it fails.
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), _by_file_name():
            import pikepdf  # noqa: F401 (it is needed next, and now may be an idle moment)
            import weasyprint  # noqa: F401
    except (OSError, ImportError):
        return False
    return True


@contextmanager
def _by_file_name() -> Iterator[None]:
    """WeasyPrint tries each library's Windows names first, and Linux's loader knows a later one.

    For each name that fails, `find_library` would start a compiler and a linker: 0.3 s in all.
    """
    search = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = search


def how_to_install(site_is_built: bool) -> str:
    done = "The site is built, but without PDFs: they need" if site_is_built else "PDFs need"
    html_only = flag("only", "html")
    return (
        f"{done} the Pango library. Install it, or build with {html_only}:\n    {_install_line()}"
    )


def _install_line() -> str:
    if platform.system() == "Darwin":
        return (
            "brew install pango && export DYLD_FALLBACK_LIBRARY_PATH="
            '"$(brew --prefix)/lib:$DYLD_FALLBACK_LIBRARY_PATH"'
        )
    if platform.system() == "Windows":
        return (
            "pacman -S mingw-w64-ucrt-x86_64-pango  (in the UCRT64 shell of https://www.msys2.org; "
            r"outside C:\msys64, set WEASYPRINT_DLL_DIRECTORIES to its ucrt64\bin)"
        )
    family = ""
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        family = f"{release['ID']} {release.get('ID_LIKE', '')}"
    lines = {
        "fedora": "sudo dnf install pango",
        "arch": "sudo pacman -S pango",
        "alpine": "sudo apk add pango harfbuzz-subset",
        "suse": "sudo zypper install libpango-1_0-0",
    }
    debian = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
    return next((line for name, line in lines.items() if name in family), debian)
