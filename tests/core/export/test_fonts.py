import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from matplotlib.font_manager import fontManager

from core.errors import UserError
from core.export import fonts
from core.export.figure import render
from core.project.figures import Figure
from tests.core.export.samples import (
    needs_chinese_font,
    pdf_fonts,
    pdf_text,
    pixels_of,
    snapshot_of,
    svg_texts,
)
from tests.helpers import CITY_X, CITY_Y, problem_of

BAR = "\U000f0001"  # of private use, so that only the fonts made here have it


def bar(pen, width):
    pen.moveTo((100, 0))
    for corner in ((100, 700), (100 + width, 700), (100 + width, 0)):
        pen.lineTo(corner)
    pen.closePath()
    return pen


def bar_font(kind):
    """Its one letter is a bar 0.4 em wide; the variable font's is that only at weight 400."""
    builder, names = FontBuilder(1000, isTTF=kind == "variable"), [".notdef", "bar"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(BAR): "bar"})
    builder.setupNameTable({"familyName": f"Bar {kind}", "styleName": "Thin", "psName": "Bar"})
    if kind == "variable":
        builder.setupGlyf({name: bar(TTGlyphPen(None), 10).glyph() for name in names})
        builder.setupFvar([("wght", 100, 100, 400, "Weight")], [])
        wider = [(0, 0), (0, 0), (390, 0), (390, 0), *[(0, 0)] * 4]
        builder.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, wider)]})
    else:
        outlines = {name: bar(T2CharStringPen(600, None), 400).getCharString() for name in names}
        builder.setupCFF("Bar", {}, outlines, {})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (600, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupOS2(usWeightClass=100)
    builder.setupPost()
    return builder


@pytest.fixture
def font_list(monkeypatch):
    """matplotlib's list of the installed fonts, for a test to change."""
    monkeypatch.setattr(fontManager, "ttflist", list(fontManager.ttflist))
    fonts.forget_fonts()
    yield fontManager.ttflist
    monkeypatch.undo()
    fonts.forget_fonts()


def city_figure(file_format, name="x", **settings):
    return render(
        snapshot_of(problem_of(CITY_Y, **{name: CITY_X})), Figure(**settings), file_format
    )


@pytest.mark.parametrize("kind", ["cff", "variable"])
def test_any_kind_of_font_is_embedded_as_truetype_at_its_regular_weight(tmp_path, font_list, kind):
    bar_font(kind).save(tmp_path / "bar.otf")
    fontManager.addfont(tmp_path / "bar.otf")
    content = city_figure("pdf", title=BAR)
    files = [TTFont(io.BytesIO(file)) for _, file in pdf_fonts(content)]
    (copy,) = (file for file in files if file["maxp"].numGlyphs < 6)
    glyph = copy["glyf"][copy.getGlyphOrder()[1]]
    assert (glyph.xMax - glyph.xMin) / copy["head"].unitsPerEm == pytest.approx(0.4, abs=0.002)
    assert BAR in pdf_text(content)[0]

    em = 1.25 * 9 / 72 * 300  # the title's, in pixels
    title_row = pixels_of(city_figure("png", title=BAR))[int(0.9 * em), :, 0]
    assert (title_row < 128).sum() == pytest.approx(0.4 * em, abs=2)


@needs_chinese_font
@pytest.mark.parametrize("typeface", ["DejaVu Sans", "STIXGeneral"])
def test_chinese_is_embedded_in_a_pdf_and_is_text_in_an_svg(typeface):
    content = city_figure("pdf", "月工资", typeface=typeface)
    assert "月工资" in pdf_text(content)[0]
    for kind, file in pdf_fonts(content):
        assert kind == "/Type0" and "glyf" in TTFont(io.BytesIO(file))
    svg = city_figure("svg", "月工资", typeface=typeface)
    assert "月工资" in svg_texts(svg) and f"font-family: '{typeface}'".encode() in svg


@pytest.mark.parametrize("file_format", ["png", "svg", "pdf"])
@pytest.mark.parametrize(
    ("name", "cause"), [("工资", "No Chinese font"), ("월급", "HANGUL SYLLABLE WEOL in “월급”")]
)
def test_a_script_with_no_font_is_refused(font_list, monkeypatch, file_format, name, cause):
    font_list[:] = [font for font in font_list if font.name.startswith(("DejaVu", "Last"))]
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", list)
    with pytest.raises(UserError, match=cause):
        city_figure(file_format, name)


def test_a_typeface_that_is_not_installed_gets_one_of_its_kind(font_list):
    font_list[:] = [font for font in font_list if font.name != "Georgia"]
    assert b"STIXGeneral" in city_figure("pdf", typeface="Georgia")
