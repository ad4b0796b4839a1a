"""Reads an .ipynb: its cells, their pasted pictures and their stored outputs."""

import json
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from ..model.cells import Output
from ..model.flags import flag
from ..storage.places import Place
from .cell_options import with_tags
from .markdown import add_markdown, code_cell, lines_of, take_front_matter
from .notebook import Notebook, Prose
from .solutions import is_solution


def add_cells(notebook: Notebook, text: str) -> None:
    whole = Place(str(notebook.path))
    try:
        saved = _in_version_4(text)
        for number, cell in enumerate(saved["cells"], 1):
            _add(notebook, cell, Place(whole.file, 1, number))
        language = _language(saved.get("metadata", {}))
    except json.JSONDecodeError as error:
        cause = f"this notebook is damaged, perhaps by a merge: its JSON breaks here ({error.msg})."
        raise whole.below(error.lineno).error(cause) from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise whole.error("this is JSON, but no Jupyter notebook.") from None
    if language != "python":
        if notebook.running:
            raise whole.error(
                f"this notebook is in {language.title()}, and only Python can be run. "
                f"Build it from its stored outputs with {flag('execute', False)}."
            )
        notebook.language = language


def _in_version_4(text: str) -> Any:
    saved = json.loads(text)
    if saved["nbformat"] >= 4:
        return saved
    import nbformat  # slow to import, and needed only for files from before 2015

    try:
        return nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
    except Exception as error:  # it takes the old formats on trust, so anything can go wrong
        raise ValueError from error


def _language(metadata: dict[str, Any]) -> str:
    stated = metadata.get("kernelspec", {}).get("language")
    name = (stated or metadata.get("language_info", {}).get("name") or "python").lower()
    return "python" if "python" in name else name


def _add(notebook: Notebook, saved: dict[str, Any], place: Place) -> None:
    source, metadata = notebook.admit("".join(saved["source"])), saved.get("metadata", {})
    tags = [str(tag) for tag in metadata.get("tags", ())]
    tags += ["solution"] * is_solution(source, metadata, saved["cell_type"] == "code")
    if not source.strip():
        return
    if saved["cell_type"] == "code":
        cell = code_cell(notebook, source.replace("\r\n", "\n").split("\n"), place)
        stored = tuple(map(_output, saved.get("outputs", ())))
        notebook.parts.append(replace(cell, options=with_tags(cell.options, tags), stored=stored))
        return
    lines = lines_of(_with_attachments(source, saved.get("attachments") or {}), place)
    if not notebook.front_matter and (not notebook.parts or saved["cell_type"] == "raw"):
        lines = take_front_matter(notebook, lines)
    if {"remove-cell", "remove_cell"} & set(tags) or not any(one.text.strip() for one in lines):
        return
    media_type = metadata.get("raw_mimetype") or metadata.get("format") or ""
    if saved["cell_type"] == "raw" and media_type not in ("text/html", "text/markdown"):
        if media_type:
            notebook.warn(place, f"a raw cell of {media_type} is not supported, and is left out.")
            return
        lines = [Prose("~~~~~~~~\n", place), *lines]
    is_boxed = "solution" in tags
    notebook.parts.append(Prose("\n::: {.solution}\n" if is_boxed else "\n", place))
    add_markdown(notebook, lines, has_cells=False)
    notebook.parts.append(Prose("\n:::\n\n" if is_boxed else "\n", lines[-1].place))


def _with_attachments(source: str, attachments: dict[str, dict[str, Any]]) -> str:
    """Each pasted picture as a `data:` address. The longest name first: it may hold another."""
    for name in sorted(attachments, key=len, reverse=True):
        for media_type, encoded in attachments[name].items():
            address = f"data:{media_type};base64,{''.join(''.join(encoded).split())}"
            for spelling in (name, quote(name)):
                source = source.replace(f"attachment:{spelling}", address)
    return source


def _output(saved: dict[str, Any]) -> Output:
    if saved["output_type"] == "stream":
        text = {"text/plain": "".join(saved["text"])}
        return Output("stderr" if saved.get("name") == "stderr" else "stdout", text)
    if saved["output_type"] == "error":  # its traceback would name the author's folders
        return Output("error", {"text/plain": f"{saved['ename']}: {saved['evalue']}"})
    data = {
        kind: value if kind.endswith("json") else "".join(value)
        for kind, value in saved["data"].items()
    }
    is_result = saved["output_type"] == "execute_result"
    return Output("result" if is_result else "display", data, dict(saved.get("metadata", {})))
