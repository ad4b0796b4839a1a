"""Sets libraries up for a page, each at the moment when the notebook imports it."""

import io
import os
import sys
import threading
import warnings
from base64 import b64encode
from collections.abc import Callable
from functools import wraps
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from typing import Any

INLINE_BACKEND = "module://matplotlib_inline.backend_inline"
FILE_BACKENDS = ("agg", "cairo", "pdf", "pgf", "ps", "svg")
MOST_COLUMNS = 100  # pandas leaves out the middle of more than 20, which a reader cannot undo


def prepare_libraries() -> None:
    os.environ["MPLBACKEND"] = INLINE_BACKEND
    warnings.showwarning = _warn_without_path
    if matplotlib := sys.modules.get("matplotlib"):  # imported ahead, and in another folder
        matplotlib.rc_file_defaults()
        matplotlib.rc_file(matplotlib.matplotlib_fname())
        matplotlib.rcParams["backend"] = INLINE_BACKEND
    _when_imported("matplotlib", _keep_figures_inline)
    _when_imported("matplotlib.pyplot", _draw_only_to_show)
    _when_imported("IPython.core.pylabtools", _draw_without_alpha)
    _when_imported("pandas", lambda pandas: pandas.set_option("display.max_columns", MOST_COLUMNS))
    _when_imported("plotly.io", _show_plotly_as_data)
    _when_imported("tqdm", _keep_tqdm_to_one_thread)


def _warn_without_path(message: object, category: type[Warning], *_: Any, **__: Any) -> None:
    """Python would name the library's file, and so the author's folders."""
    print(f"{category.__name__}: {message}", file=sys.stderr)


def _keep_figures_inline(matplotlib: Any) -> None:
    """A backend with a window gives ordinary figures. One for files, such as Agg, is respected."""
    use = matplotlib.use

    @wraps(use)
    def use_without_window(backend: str, **how: Any) -> None:
        use(backend if backend.lower() in FILE_BACKENDS else INLINE_BACKEND, **how)

    matplotlib.use = use_without_window


def _draw_only_to_show(pyplot: Any) -> None:
    """pyplot would draw each figure after its cell, for a window, and then again for the page."""
    pyplot.install_repl_displayhook = lambda: None


def _draw_without_alpha(tools: Any) -> None:
    """Most figures are opaque, and an alpha channel doubles what a picture costs each PDF."""

    def retina_figure(figure: Any, base64: bool = False, **how: Any) -> Any:
        from PIL import Image

        how = {"dpi": 2 * figure.dpi, "bbox_inches": "tight"} | how
        if how["bbox_inches"] == "tight":
            how["bbox_inches"] = _tight_box(figure, how)
        if not (drawn := tools.print_figure(figure, "tiff", **how)):
            return None
        with Image.open(io.BytesIO(drawn)) as picture:
            is_opaque = picture.getchannel("A").getextrema() == (255, 255)
            (picture.convert("RGB") if is_opaque else picture).save(png := io.BytesIO(), "PNG")
        size = {"width": picture.width // 2, "height": picture.height // 2}
        return b64encode(png.getvalue()).decode() if base64 else png.getvalue(), size

    tools.retina_figure = retina_figure


def _tight_box(figure: Any, how: dict[str, Any]) -> Any:
    """What "tight" would come to, without the trial drawing that a plain figure has no need of."""
    settings = sys.modules["matplotlib"].rcParams
    settles_when_drawn = figure.get_layout_engine() or any(
        axes.name != "rectilinear" or axes.tables or axes.artists or axes.child_axes
        for axes in figure.axes
    )
    if settles_when_drawn or not figure.axes or how.keys() > {"dpi", "bbox_inches"}:
        return "tight"
    usual, figure.dpi = figure.dpi, how["dpi"]
    try:
        return figure.get_tightbbox().padded(settings["savefig.pad_inches"])
    finally:
        figure.dpi = usual


def _show_plotly_as_data(plotly_io: Any) -> None:
    """Whichever renderer the notebook chooses; the others need the network or open a window."""
    renderers = plotly_io.renderers
    for name in set(renderers) - {"png", "jpeg", "jpg", "svg", "json"}:
        renderers[name] = renderers["plotly_mimetype"]
    renderers.default = "plotly_mimetype"


def _keep_tqdm_to_one_thread(tqdm: Any) -> None:
    """Its watchman and its lock between processes would rule out a snapshot after the loop."""
    tqdm.tqdm.monitor_interval = 0
    tqdm.tqdm.set_lock(threading.RLock())


def _when_imported(name: str, then: Callable[[Any], object]) -> None:
    if name in sys.modules:
        then(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Watcher(name, then))


class _Watcher(MetaPathFinder):
    def __init__(self, name: str, then: Callable[[Any], object]) -> None:
        self.name, self.then, self.is_asking = name, then, False

    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        if name != self.name or self.is_asking:
            return None
        self.is_asking = True
        try:
            spec = find_spec(name)
        finally:
            self.is_asking = False
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_tell(module: Any) -> None:
                execute(module)
                self.then(module)

            spec.loader.exec_module = execute_and_tell  # type: ignore[method-assign]
        return spec
