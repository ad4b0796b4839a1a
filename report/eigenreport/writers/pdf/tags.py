"""Mends the tags of a printed PDF where PDF/UA demands it."""

from collections.abc import Iterator
from typing import Any

_OF_AN_ITEM = ("/Lbl", "/LBody", None)


def tag_links(pdf: Any) -> None:
    """Give every link to a Link element.

    WeasyPrint makes a further annotation for each box within a link, such as a bold word or a
    picture, and files it under that box.
    """
    import pikepdf

    parents = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
    for annotation in (one for page in pdf.pages for one in page.get("/Annots", ())):
        if annotation.Subtype != "/Link" or "/StructParent" not in annotation:
            continue
        holder = parents[int(annotation.StructParent)]
        link: Any = holder
        while link is not None and link.get("/S") != "/Link":
            link = link.get("/P")
        if link is None or link.objgen == holder.objgen:
            continue
        index = next(i for i, kid in enumerate(holder.K) if _refers_to(kid, annotation))
        link.K.append(holder.K[index])
        del holder.K[index]
        parents[int(annotation.StructParent)] = link


def tag_list_bodies(pdf: Any) -> None:
    """An item may hold only a label and a body, but WeasyPrint puts paragraphs straight in it."""
    import pikepdf

    for item in _elements(pdf, "/LI", closed="/Table"):
        if content := [kid for kid in item.K if _kind(kid) not in _OF_AN_ITEM]:
            body = pdf.make_indirect(pikepdf.Dictionary(S=pikepdf.Name.LBody, P=item, K=content))
            for kid in content:
                kid.P = body
            item.K = [*(kid for kid in item.K if _kind(kid) in _OF_AN_ITEM), body]


def name_headers_apart(piece: Any, name: str) -> None:
    """A table's cells know their headers by ids, which must be unique in the whole book."""
    for row in _elements(piece, "/TR", closed="/TR"):
        for cell in filter(_kind, row.K):
            if "/ID" in cell:
                cell.ID = f"{name}-{cell.ID}"
            elif "/Headers" in cell.get("/A", {}):
                cell.A.Headers = [f"{name}-{header}" for header in cell.A.Headers]


def _elements(pdf: Any, kind: str, closed: str) -> Iterator[Any]:
    """Those of this kind, but not within a `closed` one: tables hold most of a report's tags."""
    waiting = list(pdf.Root.StructTreeRoot.K)
    while waiting:
        if (found := _kind(element := waiting.pop())) == kind:
            yield element
        if found and found != closed:
            waiting.extend(element.K)


def _kind(kid: Any) -> str | None:
    """None for what is no element, but a mark on a page or a link."""
    return None if isinstance(kid, int) or "/S" not in kid else str(kid.S)


def _refers_to(kid: Any, annotation: Any) -> bool:
    return not isinstance(kid, int) and "/Obj" in kid and kid.Obj.objgen == annotation.objgen
