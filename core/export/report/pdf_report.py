"""The report as A4 pages. ReportLab breaks the lines and the pages."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from core import VERSION, formatting, i18n
from core.errors import Progress
from core.export import fonts
from core.export.figure import check_page, draw
from core.export.page import Page
from core.export.report.blocks import Picture, Report, Text
from core.export.report.pdf_text import BOLD, MUTED, REGULAR, TEXT_WIDTH, paragraph, sheet_parts
from core.results.sheet import Sheet

_DPI = 300
_MARGIN = (A4[0] - TEXT_WIDTH) / 2
_FOOTER_SIZE = 8


def as_pdf(report: Report, progress: Progress) -> bytes:
    footer = f"{formatting.shortened(fonts.printable(report.title))} · SlopeLab {VERSION}"
    pictures = report.drawn(_png, progress)
    with _fonts_for([report.title, footer, "0123456789/…", *_texts(report)]):
        # The first pass only counts the pages, and is quick without the pictures.
        page_count, _ = _build(report, dict.fromkeys(pictures, b""), footer, 0)
        return _build(report, pictures, footer, page_count)[1]


def _png(page: Page) -> bytes:
    check_page(page, _DPI)
    return draw(page, "png", _DPI)


def _texts(report: Report) -> Iterator[str]:
    for block in report.blocks:
        if isinstance(block, Text):
            yield block.text
        elif isinstance(block, Sheet):
            yield from (block.title, block.note, *block.header)
            yield from (block.shown(cell) for row in block.rows for cell in row)


@contextmanager
def _fonts_for(texts: list[str]) -> Iterator[None]:
    """ReportLab has no fallback between fonts, so each weight is one font made for these texts."""
    texts = [fonts.printable(text) for text in texts]
    with fonts.ONE_AT_A_TIME:
        fonts.require_fonts(texts, fonts.SANS_FAMILIES[0])
        made = [
            TTFont(name, io.BytesIO(fonts.one_font_for(texts, name, weight)))
            for name, weight in ((REGULAR, 400), (BOLD, 700))
        ]
        for font in made:
            pdfmetrics.registerFont(font)
        try:
            yield
        finally:
            for font in made:
                font.unregister()


def _build(
    report: Report, pictures: dict[Picture, bytes], footer: str, page_count: int
) -> tuple[int, bytes]:
    def draw_footer(canvas: Any, document: Any) -> None:
        canvas.setFont(REGULAR, _FOOTER_SIZE)
        canvas.setFillColor(MUTED)
        canvas.drawString(_MARGIN, _MARGIN / 2, footer)
        canvas.drawRightString(A4[0] - _MARGIN, _MARGIN / 2, f"{document.page} / {page_count}")

    frame = platypus.Frame(_MARGIN, _MARGIN, TEXT_WIDTH, A4[1] - 2 * _MARGIN, 0, 0, 0, 0)
    document = platypus.BaseDocTemplate(
        content := io.BytesIO(),
        pagesize=A4,
        pageTemplates=[platypus.PageTemplate(frames=[frame], onPage=draw_footer)],
        title=fonts.printable(report.title),
        author="",
        subject="",
        creator=f"SlopeLab {VERSION}",
        lang=i18n.language().replace("_", "-"),
        initialFontName=REGULAR,  # or it would name Helvetica, which is not embedded
    )
    document.build(_story(report, pictures, frame.height))
    return document.page, content.getvalue()


def _story(report: Report, pictures: dict[Picture, bytes], page_height: float) -> list[Any]:
    """A heading never ends a page, and only a long table is split between pages."""
    story, headings = [paragraph(report.title, "title")], []
    for block in report.blocks:
        if isinstance(block, Text) and block.style in ("section", "heading"):
            headings.append(paragraph(block.text, block.style))
            continue
        if isinstance(block, Text):
            parts = [paragraph(block.text, block.style)]
        elif isinstance(block, Sheet):
            parts = sheet_parts(block)
        else:
            parts = [_image(block.page, pictures[block], page_height)]
        parts, headings = [*headings, *parts], []
        height = sum(part.wrap(TEXT_WIDTH, page_height)[1] for part in parts)
        if isinstance(block, Picture) or height < page_height / 2:
            story.append(platypus.KeepTogether(parts))
        else:
            story += [platypus.CondPageBreak(page_height / 5), *parts]
    return story


def _image(page: Page, png: bytes, page_height: float) -> Any:
    scale = min(TEXT_WIDTH / page.width, 0.9 * page_height / page.height)
    size = scale * page.width, scale * page.height
    image = platypus.Image(io.BytesIO(png), *size, mask=None) if png else platypus.Spacer(*size)
    image.spaceBefore, image.spaceAfter = 8, 4
    return image
