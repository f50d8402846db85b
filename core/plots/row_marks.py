"""The rows of the table as marks, for every plot that shows them."""

import numpy as np

from core import formatting
from core.arrays import Floats
from core.i18n import tr
from core.plots import geometry
from core.plots.scene import Box, Mark, Viewport
from core.snapshot import Snapshot

MOST_NAMES = 40


def row_layers() -> dict[str, str]:
    return {"rows": tr("Points"), "selected": tr("Selected rows"), "names": tr("Names")}


def row_marks(
    snapshot: Snapshot,
    x: Floats,
    y: Floats,
    box: Box,
    view: Viewport,
    avoid: tuple[Floats, Floats] | None = None,
    named: list[int] | None = None,
) -> dict[str, Mark]:
    """The rows, the selected ones, and the names of those `named`, or of all if they are few."""
    problem, selection = snapshot.problem, snapshot.selection

    def names() -> Mark:
        table, which = problem.table, named
        if which is None:
            has_names = len(x) <= MOST_NAMES and any(column.is_text for column in table.columns)
            which = list(range(len(x))) if has_names else []
        name_of = table.row_name if named is None else table.describe_row
        texts = [formatting.shortened(name_of(problem.data.row_of(at)), 20) for at in which]
        return geometry.place_labels(texts, x[which], y[which], box, view, avoid)

    def selected() -> Mark | None:
        chosen = problem.data.observations(selection)
        if len(chosen) in (0, len(x)):  # Marking every row would only hide the data.
            return None
        which = np.asarray(chosen)
        if len(which) > geometry.MOST_POINTS:
            return geometry.cloud(x[which], y[which], box, view, "selected")
        return geometry.markers(x[which], y[which], box, "selected", 14, hollow=True)

    marks: dict[str, Mark] = {
        "rows": view.keep("rows", (problem, box), lambda: geometry.cloud(x, y, box, view))
    }
    if mark := view.keep("selected", (problem, box, selection), selected):
        marks["selected"] = mark
    marks["names"] = view.keep("names", (problem, box), names)
    return marks
