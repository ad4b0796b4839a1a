"""The common parts of an AnnData on disk, read without anndata, which takes a second to import.

Any other encoding is left to anndata.
"""

from typing import Any

import pandas as pd

from ..source import Source

_NULLABLE = {
    "nullable-integer": "Int64",
    "nullable-boolean": "boolean",
    "nullable-string-array": object,
}


def read_element(source: Source, node: Any) -> Any:
    """A table, a column, an array or a text."""
    about = node.attrs
    match about.get("encoding-type"), about.get("encoding-version"):
        case "dataframe", "0.2.0":
            index = pd.Index(read_element(source, node[about["_index"]]), dtype=object)
            columns = {name: read_element(source, node[name]) for name in about["column-order"]}
            return pd.DataFrame(columns, index, copy=False)
        case "categorical", "0.2.0":
            levels = read_element(source, node["categories"])
            return pd.Categorical.from_codes(node["codes"][...], levels, bool(about["ordered"]))
        case kind, "0.1.0" if kind in _NULLABLE:
            values = pd.Series(read_element(source, node["values"]), dtype=_NULLABLE[kind])
            return values.mask(node["mask"][...]).array
        case "array", "0.2.0":
            return node[...]
        case "string-array", "0.2.0":
            return _text(node).astype(object, copy=False)
        case "string", "0.2.0":
            return str(_text(node))
    return source.library("anndata.io", "h5ad").read_elem(node)


def _text(node: Any) -> Any:
    return node.asstr()[()] if hasattr(node, "asstr") else node[...]
