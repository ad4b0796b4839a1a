"""Notebooks for the tests, and their pages without running any cell."""

import base64
import io
import json
import textwrap

from PIL import Image

import eigenreport.pipeline.running.notebook_run  # noqa: F401 (loaded once, and inherited by forked workers)
from eigenreport.document.compose import compose
from eigenreport.model.outcome import Outcome
from eigenreport.project.loading import load_project
from eigenreport.storage.cache import Cache


def cell(code):
    """For a .qmd file."""
    return f"```{{python}}\n{textwrap.dedent(code).strip()}\n```\n"


def qmd(project, *blocks, name="lesson.qmd"):
    return project.write(name, "\n".join(blocks).encode())


def code(source, *outputs, **metadata):
    """For an .ipynb file. An output may be given as its data alone."""
    outputs = [
        one if "output_type" in one else {"output_type": "display_data", "data": one}
        for one in outputs
    ]
    return {"cell_type": "code", "source": source, "outputs": outputs, "metadata": metadata}


def markdown(source, **more):
    return {"cell_type": "markdown", "source": source, "metadata": {}} | more


def stream(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": text}


def ipynb(project, *cells, name="lesson.ipynb", **metadata):
    saved = {"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells}
    return project.write(name, json.dumps(saved, indent=1).encode())


def png(colour="red"):
    Image.new("RGB", (40, 20), colour).save(picture := io.BytesIO(), "PNG")
    return base64.b64encode(picture.getvalue()).decode()


def stored_book(path, **flags):
    described = load_project(path, {"execute": False} | flags)
    return compose(described, {one.name: Outcome() for one in described.chapters}, Cache(None))
