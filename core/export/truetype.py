"""A small TrueType font, made of glyphs copied from installed fonts.

A PDF needs this for two kinds of font that are common for Chinese. matplotlib and ReportLab cannot
embed CFF outlines, and they draw a variable font at its default weight, which is often a hairline.
"""

import atexit
import io
from dataclasses import dataclass
from functools import cache
from typing import Any

_EM = 2048
_CURVE_ERROR = 1.0  # in units of the em


@dataclass(frozen=True)
class FontFile:
    path: str
    index: int  # within a collection
    weight: int = 400  # asked of a variable font


@cache
def _opened(file: FontFile) -> Any:
    from fontTools.ttLib import TTFont

    font = TTFont(file.path, fontNumber=file.index, lazy=True)
    atexit.register(font.close)
    return font


@cache
def is_plain_truetype(file: FontFile) -> bool:
    return "glyf" in _opened(file) and "fvar" not in _opened(file)


def postscript_name(file: FontFile) -> str:
    """A variable font is named after its default weight, which is not the one copied."""
    font = _opened(file)
    if "fvar" in font:
        family = font["name"].getBestFamilyName().replace(" ", "")
        return f"{family}-{'Bold' if file.weight > 400 else 'Regular'}"
    return str(font["name"].getDebugName(6))


def copy_glyphs(family: str, name: str, sources: dict[str, FontFile]) -> bytes:
    """A font that has each character of `sources`, as the font beside it draws it."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names = {character: f"u{ord(character):04X}" for character in sorted(sources)}
    glyphs, advances = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": _EM // 2}
    for character, glyph_name in names.items():
        glyphs[glyph_name], advances[glyph_name] = _glyph(sources[character], character)

    builder = FontBuilder(_EM, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): glyph for character, glyph in names.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {glyph: (advances[glyph], getattr(glyphs[glyph], "xMin", 0)) for glyph in glyphs}
    )
    ascent, descent = round(0.88 * _EM), round(-0.2 * _EM)
    builder.setupHorizontalHeader(ascent=ascent, descent=descent)
    builder.setupNameTable(
        {"familyName": family, "styleName": "Regular", "fullName": family, "psName": name}
    )
    builder.setupOS2(sTypoAscender=ascent, sTypoDescender=descent, fsType=0)
    builder.setupPost()
    builder.save(content := io.BytesIO())
    return content.getvalue()


@cache
def _outlines(file: FontFile) -> Any:
    font = _opened(file)
    return font.getGlyphSet(location={"wght": file.weight} if "fvar" in font else None)


def _glyph(file: FontFile, character: str) -> tuple[Any, int]:
    """The outline in quadratic curves, and the advance."""
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.recordingPen import DecomposingRecordingPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    font, outlines = _opened(file), _outlines(file)
    glyph = outlines[font.getBestCmap()[ord(character)]]
    glyph.draw(whole := DecomposingRecordingPen(outlines))
    scale, pen = _EM / font["head"].unitsPerEm, TTGlyphPen(None)
    is_cff = "glyf" not in font  # CFF outlines wind the other way.
    quadratic = Cu2QuPen(pen, _CURVE_ERROR, reverse_direction=is_cff)
    whole.replay(TransformPen(quadratic, (scale, 0, 0, scale, 0, 0)))
    return pen.glyph(), round(glyph.width * scale)
