"""The report as one HTML file that needs no other."""

import base64

from core import VERSION, i18n
from core.errors import Progress
from core.export.figure import draw
from core.export.report.blocks import Report, text_columns
from core.export.templates import fill


def as_html(report: Report, progress: Progress) -> bytes:
    """The browser finds the fonts, also for the figures, so no text is refused."""
    pictures = report.drawn(lambda page: base64.b64encode(draw(page, "svg", 150)), progress)
    page = fill(
        "report.html",
        report=report,
        pictures=pictures,
        text_columns=text_columns,
        language=i18n.language().replace("_", "-"),
        version=VERSION,
    )
    return page.encode(errors="replace")
