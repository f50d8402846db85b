"""Formulas set as a textbook sets them."""

import html
import re

import numpy as np
from PySide6.QtGui import QColor, QImage

# Chinese fonts have these signs too, but full-width.
_MATH_FAMILIES = "Cambria, 'STIX Two Text', 'DejaVu Serif', serif"
_VARIABLE = re.compile(r"(?<![A-Za-z])([A-Za-df-zŷȳθαβλδ])(?![A-Za-z])")  # not the e of 1e−8


def lines_as_html(text: str) -> str:
    """Each line as a paragraph. One with = or ← in it is a formula, with its letters in italics."""
    paragraphs, gap = [], 4
    for line in text.splitlines():
        if not line:
            gap = 12
            continue
        style, content = f"margin-top: {gap}px; margin-bottom: 0", html.escape(line, quote=False)
        if "=" in line or "←" in line:
            style += f"; font-family: {_MATH_FAMILIES}"
            content = _formula(content)
        paragraphs.append(f'<p style="{style}">{content}</p>')
        gap = 4
    return "".join(paragraphs)


def _formula(line: str) -> str:
    line = _VARIABLE.sub(r"<i>\1</i>", line)
    return line.replace("= ", "=\xa0")  # A long line breaks before the sign.


def picture_of(tex: str, pixel_size: float, pixel_ratio: float, colour: QColor) -> QImage:
    """A formula in matplotlib's small dialect of TeX, with real fractions."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.mathtext import MathTextParser

    font = FontProperties(size=pixel_size, math_fontfamily="stix")
    coverage = np.asarray(MathTextParser("agg").parse(f"${tex}$", 72 * pixel_ratio, font).image)
    height, width = coverage.shape
    pixels = np.empty((height, width, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = (colour.red(), colour.green(), colour.blue()), coverage
    image = QImage(pixels.data, width, height, QImage.Format.Format_RGBA8888).copy()
    image.setDevicePixelRatio(pixel_ratio)
    return image
