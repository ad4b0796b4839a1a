"""Where a zipped workbook keeps a sheet's cells."""

import posixpath
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

ODS_CONTENT = "content.xml"  # holds all of the sheets
_XLSX_INDEX = "xl/workbook.xml"


def xlsx_part(archive: ZipFile, sheet: str) -> str | None:
    """None for a workbook in another format."""
    if _XLSX_INDEX not in archive.namelist():
        return None
    entries = fromstring(archive.read(_XLSX_INDEX)).findall(".//{*}sheet")
    entry = next(it for it in entries if it.get("name") == sheet)
    link = next(value for name, value in entry.items() if name.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(it.attrib["Target"] for it in links if it.get("Id") == link)
    return posixpath.normpath(posixpath.join("xl", target)).lstrip("/")
