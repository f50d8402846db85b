"""The paragraphs and tables of the PDF report. Sizes are in points."""

import unicodedata
from html import escape
from typing import Any

from reportlab import platypus
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth

from core import formatting
from core.export.fonts import printable
from core.export.report.blocks import PAGE_WIDTH, text_columns
from core.palette import LIGHT
from core.results.sheet import Sheet

REGULAR, BOLD = "SlopeLabReport-Regular", "SlopeLabReport-Bold"
MUTED = LIGHT["muted"]
TEXT_WIDTH = 72 * PAGE_WIDTH

_CELL_SIZE = 8
_LONGEST_CELL = 200
_GUTTER = 9
_NARROWEST_WORDS = 75  # A column of words wraps down to this before the table is split.
_WIDEST_HEADING = 60  # over a column of numbers

_USUAL: dict[str, Any] = {"fontName": REGULAR, "textColor": LIGHT["ink"], "spaceAfter": 6}
_BOXED = {
    "borderPadding": 5,
    "leftIndent": 5,
    "rightIndent": 5,
    "spaceBefore": 10,
    "spaceAfter": 12,
}
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"fontSize": 18, "fontName": BOLD, "spaceAfter": 8},
    "section": {"fontSize": 13, "fontName": BOLD, "spaceBefore": 18},
    "heading": {"fontSize": 9.5, "fontName": BOLD, "spaceBefore": 10, "spaceAfter": 2},
    "lead": {"fontSize": 10.5},
    "equation": {"fontSize": 9.5, "fontName": BOLD},
    "body": {"fontSize": 9.5},
    "note": {"fontSize": 8, "textColor": MUTED, "spaceBefore": 3, "spaceAfter": 2},
    "code": {"fontSize": 7.5},
    "finding": {"fontSize": 9, "backColor": LIGHT["window"], **_BOXED},
    "doubt": {"fontSize": 9, "backColor": "#fbf1dc", **_BOXED},
    "cell": {"fontSize": _CELL_SIZE},
    "column": {"fontSize": _CELL_SIZE, "textColor": MUTED},
}


def paragraph(text: str, style: str, alignment: int = TA_LEFT) -> Any:
    settings = _USUAL | _STYLES[style]
    has_no_spaces = any(unicodedata.east_asian_width(character) == "W" for character in text)
    look = ParagraphStyle(
        style,
        leading=1.4 * settings["fontSize"],
        alignment=alignment,
        wordWrap="CJK" if has_no_spaces else None,
        allowWidows=False,
        bulletFontName=REGULAR,
        **settings,
    )
    lines = (escape(printable(line), quote=False) for line in text.splitlines())
    return platypus.Paragraph("<br/>".join(lines), look)


def sheet_parts(sheet: Sheet) -> list[Any]:
    """A table too wide for the page becomes several, each with the first column."""
    is_words = text_columns(sheet)
    rows = [[_cell_text(sheet.shown(cell)) for cell in row] for row in sheet.rows]
    header = [_cell_text(name) for name in sheet.header]
    natural, least = [], []
    for name, cells, wraps in zip(header, zip(*rows, strict=True), is_words, strict=True):
        widest = max(map(_width, cells))
        heading = _width(name) if wraps else min(_width(name), _WIDEST_HEADING)
        natural.append(max(widest, _width(name)))
        # A number is never broken.
        has_numbers_only = not wraps and widest < TEXT_WIDTH / 4
        least.append(
            max(widest, heading) if has_numbers_only else min(natural[-1], _NARROWEST_WORDS)
        )
    parts = [paragraph(sheet.title, "heading")] if sheet.title else []
    for columns in _columns_that_fit(least):
        widths = _shared([natural[at] for at in columns], [least[at] for at in columns])
        lines = [[line[at] for at in columns] for line in (header, *rows)]
        parts.append(_table(lines, widths, [is_words[at] for at in columns]))
    return [*parts, paragraph(sheet.note, "note")] if sheet.note else parts


def _cell_text(text: str) -> str:
    """A row cannot be split, so it has to be shorter than a page."""
    return formatting.shortened(printable(text), _LONGEST_CELL)


def _width(text: str) -> float:
    return float(stringWidth(text, REGULAR, _CELL_SIZE)) + _GUTTER + 1


def _columns_that_fit(widths: list[float]) -> list[list[int]]:
    groups = [[0]]
    for at in range(1, len(widths)):
        if sum(widths[one] for one in groups[-1]) + widths[at] > TEXT_WIDTH:
            groups.append([0])
        groups[-1].append(at)
    return groups


def _shared(natural: list[float], least: list[float]) -> list[float]:
    """Each column gets its least width, and the same share of what more it would like."""
    wanted = sum(natural) - sum(least)
    share = min(1.0, (TEXT_WIDTH - sum(least)) / wanted) if wanted else 0
    return [low + share * (high - low) for high, low in zip(natural, least, strict=True)]


def _table(lines: list[list[str]], widths: list[float], is_words: list[bool]) -> Any:
    sides = [TA_LEFT if wraps else TA_RIGHT for wraps in is_words]
    header, *rows = lines
    cells = [
        [paragraph(text, "cell", side) for text, side in zip(row, sides, strict=True)]
        for row in rows
    ]
    style: list[tuple[Any, ...]] = [
        ("FONT", (0, 0), (-1, -1), REGULAR),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LEFTPADDING", (0, 0), (-1, -1), _GUTTER),
        ("LEFTPADDING", (0, 0), (0, -1), 0),
        ("RIGHTPADDING", (0, 0), (-1, -1), 0),
        ("TOPPADDING", (0, 0), (-1, -1), 1.5),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 1.5),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, LIGHT["border"]),
    ]
    if has_header := any(header):
        cells.insert(
            0, [paragraph(text, "column", side) for text, side in zip(header, sides, strict=True)]
        )
        style += [("LINEBELOW", (0, 0), (-1, 0), 0.7, MUTED), ("VALIGN", (0, 0), (-1, 0), "BOTTOM")]
    for at, row in enumerate(rows, int(has_header)):
        if at and not row[0]:  # A row without a name, as a standard error's, belongs to the last.
            style += [("NOSPLIT", (0, at - 1), (-1, at))]
    return platypus.Table(
        cells,
        widths,
        style=style,
        repeatRows=int(has_header),
        splitInRow=0,
        hAlign="LEFT",
        spaceBefore=4,
    )
