"""Opening the editor on the project's figures, and keeping what was done in it."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from core.export.animation import usual_animation, with_descent
from core.export.preview import unzoomed, zoomed
from core.plots.registry import PLOTS
from core.project.figures import Figure
from core.snapshot import Snapshot
from gui import preferences
from gui.export.dialog import ExportDialog
from gui.export.draft import Draft
from gui.state.workspace import Workspace

_SIZES = ("width", "height", "dpi", "text_points")


def edit_figure(
    workspace: Workspace, snapshot: Snapshot, parent: QWidget, is_animation: bool, kind: str = ""
) -> tuple[int, Figure]:
    """The dialog's result and its figure. With a `kind`, it begins with that plot alone."""
    same_sort = [one for one in workspace.figures if one.is_animation == is_animation]
    others = [one for one in workspace.figures if one.is_animation != is_animation]
    named = [one for one in same_sort if one.name]
    in_hand = next((one for one in same_sort if not one.name), None)
    in_hand = in_hand or (usual_animation(snapshot) if is_animation else _remembered_figure())
    shown = with_descent(snapshot) if is_animation else snapshot
    offered = [one for one, plot in PLOTS.items() if plot.applies(shown) or one == kind]
    kinds = (kind,) if kind else tuple(one for one in in_hand.kinds if one in offered)
    in_hand = replace(in_hand, kinds=kinds or ("fit",))
    at_first = zoomed(in_hand, snapshot, workspace.view.zooms)

    draft = Draft(at_first, named, snapshot.display, [one.name for one in others])
    dialog = ExportDialog(draft, snapshot, offered, workspace.jobs, parent)
    answer = dialog.exec()
    dialog.deleteLater()

    figures = draft.figures | {"": unzoomed(draft.figures[""], at_first, in_hand)}
    if list(figures.values()) != [in_hand, *named]:
        workspace.set_figures((*others, *figures.values()))
    if answer and not is_animation:
        _remember(draft.figure)
    return answer, draft.figure


def _remembered_figure() -> Figure:
    """A new project's first figure has the plots and the size of the last one exported."""
    usual = Figure()
    width, height, dpi, points = (preferences.recall(f"export/{key}", 0.0) for key in _SIZES)
    return Figure(
        kinds=tuple(preferences.recall("export/kinds", ["fit"])),
        width=width or usual.width,
        height=height or None,
        dpi=int(dpi) or usual.dpi,
        text_points=points or usual.text_points,
    )


def _remember(figure: Figure) -> None:
    preferences.remember("export/kinds", list(figure.kinds))
    for key in _SIZES:
        preferences.remember(f"export/{key}", getattr(figure, key) or 0.0)
