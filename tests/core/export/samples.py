"""What the tests of the exports share."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from core.export import fonts
from core.project.display import Display
from tests.helpers import snapshot_showing, trained

NASTY = '_<script>alert(1)</script> $\\bad{$ """\'); raise SystemExit(7) #'


def snapshot_of(problem, run=None, **display):
    run = run or trained(problem)
    return snapshot_showing(problem, run, (run,), Display(**display), None)


def pdf_text(content):
    """Each page's text, with its lines run together."""
    pages = PdfReader(io.BytesIO(content)).pages
    return [" ".join(page.extract_text().split()) for page in pages]


def pdf_fonts(content):
    """Each font's kind, and its embedded TrueType file if it has one."""
    found = []
    for page in PdfReader(io.BytesIO(content)).pages:
        for reference in page["/Resources"]["/Font"].values():
            font = reference.get_object()
            inner = font["/DescendantFonts"][0].get_object() if "/DescendantFonts" in font else font
            file = inner.get("/FontDescriptor", {}).get("/FontFile2")
            found.append((font["/Subtype"], file and file.get_object().get_data()))
    return found


def svg_texts(content):
    return [one.text for one in ElementTree.fromstring(content).iterfind(".//{*}text")]


def pixels_of(content):
    return np.array(Image.open(io.BytesIO(content)).convert("RGB")).astype(int)


needs_chinese_font = pytest.mark.skipif(
    not set(fonts.families(["中"], "")) - {"DejaVu Sans"}, reason="no Chinese font is installed"
)
