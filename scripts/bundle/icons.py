"""The application's icon, in the format of each system."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import resources

_SIZE = 1024


def draw_icons(folder: Path) -> None:
    drawn = QImage(_SIZE, _SIZE, QImage.Format.Format_RGBA8888)
    drawn.fill(Qt.GlobalColor.transparent)
    with QPainter(drawn) as painter:
        QSvgRenderer(str(resources.path("icons/app.svg"))).render(painter)
    image = Image.frombytes("RGBA", (_SIZE, _SIZE), bytes(drawn.constBits()))
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("slopelab.ico", "slopelab.icns"):
        image.save(folder / name)
    _installer_panel(image).save(folder / "panel.bmp")


def _installer_panel(icon: Image.Image) -> Image.Image:
    panel, mark = Image.new("RGB", (164, 314), "white"), icon.resize((112, 112))
    panel.paste(mark, (36, 28), mark)
    return panel
