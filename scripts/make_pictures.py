"""Take the pictures in `docs/pictures` from the real window. It needs a display; Xvfb will do."""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QImage

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs" / "pictures"
sys.path.insert(0, str(ROOT))

from gui.app import start  # noqa: E402
from gui.state.worker import epoch_at  # noqa: E402


def wait(seconds: float) -> None:
    """`QTest.qWait` would keep the background jobs from running."""
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


class Studio:
    def __init__(self) -> None:
        self.app, self.window = start(None)
        self.workspace = self.window.workspace
        self.window.resize(1366, 720)
        self.rest()

    def rest(self) -> None:
        """Until the work is done, and the plots have eased into place."""
        wait(0.3)
        while self.workspace.trainer.is_running or not self.workspace.jobs.is_idle:
            wait(0.1)
        wait(0.8)

    def choose(self, command: str) -> None:
        self.window.commands.by_key[command].trigger()
        self.rest()

    def photograph(self) -> Image.Image:
        image = self.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
        size, pixels = (image.width(), image.height()), bytes(image.constBits())
        return Image.frombytes("RGB", size, pixels, "raw", "RGB", image.bytesPerLine())

    def save(self, name: str, page: str) -> None:
        self.window.central.show_page(page)
        self.rest()
        self.photograph().save(PICTURES / name, optimize=True)


def film_training(studio: Studio) -> None:
    trainer, frames = studio.workspace.trainer, [studio.photograph()]
    trainer.set_speed("slow")
    trainer.train()
    for frame in range(1, 31):
        while trainer.latest_epoch < epoch_at(frame / 32, 1000):
            wait(0.005)
        frames.append(studio.photograph())
    trainer.set_speed("fastest")
    studio.rest()
    frames.append(studio.photograph())
    both_ends = Image.fromarray(np.vstack([np.array(frames[0]), np.array(frames[-1])]))
    colours = both_ends.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    durations = [1200, *[100] * 30, 2500]
    first.save(
        PICTURES / "training.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


def take_pictures() -> None:
    studio = Studio()
    film_training(studio)

    studio.choose("example_classic")
    studio.choose("train")
    for more in (5, 10, 100, 10_000):
        studio.window.central.controls.iterations.setValue(more)
        studio.choose("continue")
    studio.save("classic.png", "results")

    studio.choose("example_typo")
    studio.save("typo.png", "diagnostics")

    studio.choose("example_pay")
    studio.workspace.analysis.set_spec(x=("Years", "Sex", "Job"))
    studio.workspace.set_display(lead="Sex")
    studio.save("analyse.png", "answer")

    for command in ("language_zh_CN", "example_cities", "compare"):
        studio.choose(command)
    studio.workspace.playhead.go_to(12)
    studio.save("rates-zh.png", "runs")
    studio.workspace.shut_down()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SLOPELAB_HOME"] = home
        take_pictures()
