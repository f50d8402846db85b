"""Ready sets of a figure's settings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from core.i18n import tr
from core.project.figures import Figure

PIXELS_PER_INCH = 96
POINTS_PER_PIXEL = 72 / PIXELS_PER_INCH
CM_PER_INCH = 2.54
MOST_SECONDS = 60  # of an animation


@dataclass(frozen=True)
class Preset:
    title: Callable[[], str]
    settings: dict[str, Any]

    def applied(self, figure: Figure) -> Figure:
        return replace(figure, **self.settings)


def _paper(inches: float, dpi: int, text_points: float) -> dict[str, Any]:
    return {"width": inches, "height": None, "dpi": dpi, "text_points": text_points}


def in_pixels(width: int, height: int) -> dict[str, Any]:
    """The settings for a picture of so many pixels, with text to suit."""
    return {
        "width": width / PIXELS_PER_INCH,
        "height": height / PIXELS_PER_INCH,
        "dpi": PIXELS_PER_INCH,
        "text_points": max(8, round(min(width / 87, height / 55))),
    }


SIZE_PRESETS = {
    "two-column": Preset(lambda: tr("Paper, two columns"), _paper(6.3, 300, 9)),
    "one-column": Preset(lambda: tr("Paper, one column"), _paper(8.5 / CM_PER_INCH, 600, 7)),
    "slide": Preset(
        lambda: tr("Slide, 16:9"), {"width": 40 / 3, "height": 7.5, "dpi": 144, "text_points": 18}
    ),
}
GREYSCALE = Preset(lambda: tr("Greyscale"), {"greyscale": True})  # It goes with any size.
FIGURE_PRESETS = SIZE_PRESETS | {"greyscale": GREYSCALE}

ANIMATION_PRESETS = {
    "small": Preset(lambda: tr("Small, for a chat"), in_pixels(640, 480)),
    "medium": Preset(lambda: tr("Medium, 4:3"), in_pixels(960, 720)),
    "slide": Preset(lambda: tr("Slide, 16:9"), in_pixels(1280, 720)),
}
USUAL_ANIMATION = ANIMATION_PRESETS["medium"].applied(
    Figure(kinds=("fit", "cost", "surface"), seconds=7.0)
)
