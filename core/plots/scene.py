"""What a plot shows, in terms that both pyqtgraph and matplotlib can draw.

Coordinates are as drawn (see `axis.drawn`), sizes are in pixels, and colours are palette roles.
A mark is named "layer" or "layer/part", such as "exact" or "rows/Female". The names are never
translated, and saved figures refer to them.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats
from core.errors import Progress, no_progress
from core.i18n import tr
from core.memo import Memo
from core.model.spec import Spec
from core.plots.axis import Axis

T = TypeVar("T")
Dash = Literal["solid", "dashed", "dotted", "dash-dot", "long"]
Symbol = Literal["dot", "square", "triangle", "diamond", "wedge", "plus", "cross", "star"]

# The lengths of ink and gap, in line widths.
DASHES: dict[Dash, tuple[float, ...]] = {
    "solid": (),
    "dashed": (5.0, 3.5),
    "dotted": (1.0, 2.0),
    "dash-dot": (5.0, 2.0, 1.0, 2.0),
    "long": (10.0, 3.0),
}


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def widened(self, share: float) -> "Box":
        across, up = share * self.width, share * self.height
        return Box(self.left - across, self.right + across, self.bottom - up, self.top + up)

    def holds(self, x: Any, y: Any) -> Any:
        return (x >= self.left) & (x <= self.right) & (y >= self.bottom) & (y <= self.top)


@dataclass(frozen=True, eq=False)
class Curve:
    x: Floats  # NaN breaks the line
    y: Floats
    colour: str
    width: float = 2.0
    dash: Dash = "solid"
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats
    y: Floats
    colour: str
    size: float = 8.0
    symbol: Symbol = "dot"
    opacity: float = 1.0
    hollow: bool = False


@dataclass(frozen=True, eq=False)
class Area:
    """Filled polygons with a faint outline."""

    x: Floats  # NaN separates polygons
    y: Floats
    colour: str
    opacity: float

    def polygons(self) -> list[Floats]:
        corners = np.column_stack([self.x, self.y])
        shapes = np.split(corners, np.flatnonzero(np.isnan(self.x)))
        return [shape[np.isfinite(shape[:, 0])] for shape in shapes if len(shape) > 2]


@dataclass(frozen=True, eq=False)
class Density:
    opacity: NDArray[np.uint8]  # (rows from the bottom, columns)
    box: Box
    colour: str

    def rgba(self, palette: dict[str, str]) -> NDArray[np.uint8]:
        image = np.empty((*self.opacity.shape, 4), np.uint8)
        image[..., :3] = tuple(bytes.fromhex(palette[self.colour][1:]))
        image[..., 3] = self.opacity
        return image


class Label(NamedTuple):
    text: str
    x: float
    y: float
    side: tuple[int, int]  # of the point: (1, 0) is to its right, (0, 1) above it


@dataclass(frozen=True, eq=False)
class Labels:
    labels: list[Label]
    colour: str = "muted"


LABEL_GAP = 7.0
REMARK_SHARE = 0.75  # of the width of a plot on screen, past which its remark wraps
Mark: TypeAlias = Curve | Points | Area | Density | Labels


def looks_the_same(mark: Mark, other: Mark | None) -> bool:
    if mark is other or type(mark) is not type(other):
        return mark is other
    pairs = zip(vars(mark).values(), vars(other).values(), strict=True)
    return all(
        a.tobytes() == b.tobytes() if isinstance(a, np.ndarray) else a == b for a, b in pairs
    )


def layer_of(name: str) -> str:
    return name.partition("/")[0]


class Key(NamedTuple):
    """One entry of the legend."""

    marks: tuple[str, ...]  # drawn over each other as its sample; the first one names the key
    text: str
    detail: str = ""  # shown whole after the text, or not at all
    is_headline: bool = False  # The window shows this detail under the plot, so not here too.

    @property
    def in_full(self) -> str:
        if not self.detail:
            return self.text
        return tr("{name}: {detail}", name=self.text, detail=self.detail)


class Spot(NamedTuple):
    """What a place on a plot stands for: a readout, and at most one thing for a click to choose."""

    readout: str
    epoch: int | None = None
    theta: Floats | None = None  # a starting point, which the fit plot previews
    spec: Spec | None = None


@dataclass(frozen=True)
class Scene:
    x: Axis
    y: Axis
    marks: dict[str, Mark]  # from back to front
    layers: dict[str, str]  # the title of each layer that the plot can have
    legend: list[Key] = field(default_factory=list)
    remark: str = ""  # inside the top right corner
    observations: tuple[Floats, Floats] | None = None  # where each row in use is drawn
    held_out: tuple[Floats, Floats] | None = None  # and each row that the fit has not seen
    has_axes: bool = True  # If not, the marks are the whole picture.
    spot_at: Callable[[float, float], Spot | None] = lambda _x, _y: None
    # For a plot that turns instead of panning: how a drag of so many pixels changes `Display`.
    turned: Callable[[float, float], dict[str, Any]] | None = None

    @property
    def box(self) -> Box:
        return Box(self.x.low, self.x.high, self.y.low, self.y.high)


@dataclass
class Viewport:
    """The area that a scene will be drawn in, and the parts kept from its last scene."""

    width: float
    height: float
    text_size: float = 12.0
    zoom: Box | None = None
    memo: Memo = field(default_factory=Memo)
    progress: Progress = no_progress  # for a slow scene, which it may stop
    ease: Callable[[Box], Box] = lambda wanted: wanted  # A live plot gets there over some frames.

    def keep(self, name: str, key: object, make: Callable[[], T]) -> T:
        """What `make` gave last time, if `key` and the viewport's shape are still the same."""
        return self.memo.keep(name, (key, self.width, self.height, self.text_size, self.zoom), make)

    def pixels(self, box: Box, x: Any, y: Any) -> tuple[Any, Any]:
        """From the bottom left corner."""
        return (x - box.left) / box.width * self.width, (y - box.bottom) / box.height * self.height

    def place(self, box: Box, across: Any, up: Any) -> tuple[Any, Any]:
        """The opposite of `pixels`."""
        x = box.left + across / self.width * box.width
        return x, box.bottom + up / self.height * box.height
