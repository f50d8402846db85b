"""Moving a live plot's view smoothly, so that its axes never jump."""

import math
import time
from collections.abc import Callable

from core.plots.scene import Box

SECONDS = 0.12  # in which the view covers about two thirds of its way
_FRAME = 1 / 60
_ARRIVED = 0.002  # of the view's size
_TOO_FAR = 30  # view sizes; on such a way there would be nothing to see


class Easing:
    def __init__(
        self, start: Box | None = None, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self._clock, self._time = clock, 0.0
        self._box = start
        self.is_moving = False

    def towards(self, wanted: Box) -> Box:
        """The view for this frame. While `is_moving`, another frame should follow."""
        now, box = self._clock(), self._box or wanted
        elapsed = now - self._time if self.is_moving else _FRAME
        width, height = min(box.width, wanted.width), min(box.height, wanted.height)
        edges = zip(box, wanted, (width, width, height, height), strict=True)
        way = max(abs(new - old) / size for old, new, size in edges)
        self.is_moving = SECONDS > 0 and _ARRIVED < way < _TOO_FAR
        self._time, self._box = now, wanted
        if self.is_moving:
            left = math.exp(-elapsed / SECONDS)
            self._box = Box(
                *(new + (old - new) * left for old, new in zip(box, wanted, strict=True))
            )
        return self._box
