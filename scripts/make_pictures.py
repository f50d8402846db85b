"""Take the pictures in `docs/pictures` from the real window. It needs a display; Xvfb will do."""

import os
import sys
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs" / "pictures"
sys.path.insert(0, str(ROOT))

from gui.app import start  # noqa: E402
from gui.state.worker import epoch_at  # noqa: E402


def take_pictures() -> None:
    _app, window = start(None)
    workspace = window.workspace
    window.resize(1366, 720)
    workspace.trainer.set_speed("fastest")

    def choose(command: str) -> None:
        window.commands.by_key[command].trigger()
        QTest.qWait(200)
        while workspace.trainer.is_running:
            QTest.qWait(50)

    def photograph() -> Image.Image:
        QTest.qWait(30)
        image = window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
        size, pixels = (image.width(), image.height()), bytes(image.constBits())
        return Image.frombytes("RGB", size, pixels, "raw", "RGB", image.bytesPerLine())

    QTest.qWait(500)
    frames = [photograph()]
    workspace.trainer.set_speed("slow")
    window.commands.by_key["train"].trigger()
    for frame in range(1, 31):
        while workspace.trainer.latest_epoch < epoch_at(frame / 32, 1000):
            QTest.qWait(5)
        frames.append(photograph())
    workspace.trainer.set_speed("fastest")
    QTest.qWait(500)
    frames.append(photograph())
    colours = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    durations = [1200, *[100] * 30, 2500]
    first.save(
        PICTURES / "training.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )

    choose("example_classic")
    choose("train")
    for more in (5, 10, 100, 10_000):
        window.central.controls.iterations.setValue(more)
        choose("continue")
    photograph().save(PICTURES / "classic.png", optimize=True)

    choose("example_typo")
    choose("layout_analyse")
    window.central.show_page("diagnostics")
    QTest.qWait(500)
    photograph().save(PICTURES / "typo.png", optimize=True)

    choose("language_zh_CN")
    choose("example_cities")
    choose("compare")
    workspace.playhead.go_to(12)
    photograph().save(PICTURES / "rates-zh.png", optimize=True)
    workspace.shut_down()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SLOPELAB_HOME"] = home
        take_pictures()
