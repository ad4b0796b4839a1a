"""Mends the fonts of a printed PDF, so that every viewer shows and copies the same text."""

from string import ascii_uppercase
from typing import Any

from ...storage.cache import digest


def rename_subsets(resources: Any, source: str) -> None:
    """Different subsets of one font must have different names, or some viewers mix them up."""
    import pikepdf

    letters = "".join(ascii_uppercase[byte % 26] for byte in bytes.fromhex(digest(source))[:6])
    for _, font in resources.get("/Font", {}).items():
        name = pikepdf.Name(f"/{letters}+{str(font.BaseFont).partition('+')[2]}")
        for inner in font.get("/DescendantFonts", ()):
            font.BaseFont = inner.BaseFont = inner.FontDescriptor.FontName = name


def use_standard_encoding(resources: Any) -> None:
    """Say in the glyph map, and not in the encoding, which characters are shown as a box.

    WeasyPrint gives a font that lacks a character an encoding of its own. Programs that know only
    the standard encodings then extract all the text in that font as nonsense.
    """
    import pikepdf

    for _, font in resources.get("/Font", {}).items():
        encoding, inner = font.get("/Encoding"), font.get("/DescendantFonts", [{}])[0]
        if not isinstance(encoding, pikepdf.Stream) or inner.get("/Subtype") != "/CIDFontType2":
            continue
        glyphs: dict[int, int] = {}
        for entry in pikepdf.parse_content_stream(encoding, "endcidchar"):
            codes = (int.from_bytes(bytes(code)) for code in list(entry.operands)[::2])
            glyphs.update(zip(codes, map(int, list(entry.operands)[1::2]), strict=True))
        encoding.write(b"".join(glyphs.get(code, 0).to_bytes(2) for code in range(max(glyphs) + 1)))
        del encoding.Type, encoding.CMapName, encoding.CIDSystemInfo
        font.Encoding, inner.CIDToGIDMap = pikepdf.Name("/Identity-H"), encoding
