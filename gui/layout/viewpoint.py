"""What the user is looking at, and the button that chooses the plots to present."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from core.i18n import tr
from core.plots.registry import PLOTS
from gui.layout.deck import Pages
from gui.widgets import menu_button, set_role, tick_in


@dataclass
class Viewpoint:
    """It outlives the views, which a new language or text size builds again."""

    is_presenting: bool = False
    presented: list[str] = field(default_factory=lambda: ["fit", "cost"])
    raised: list[str] = field(default_factory=list)
    spotlit: tuple[str, ...] = ()  # the only pages on show, while a lesson is about them


def plot_chooser(viewpoint: Viewpoint, pages: Pages, show: Callable[[], object]) -> QToolButton:
    def toggle(kind: str) -> None:
        chosen = set(viewpoint.presented) ^ {kind}
        viewpoint.presented = [one for one in PLOTS if one in chosen] or [kind]
        show()

    def list_plots(menu: QMenu) -> None:
        for kind in pages.applicable(PLOTS):
            tick_in(menu, PLOTS[kind].title(), kind in viewpoint.presented, partial(toggle, kind))

    teaching = tr("Choose the plots to present.")
    button = menu_button(tr("Plots") + " ▾", list_plots, teaching=teaching)
    button.setObjectName("plots_button")
    set_role(button, "framed")
    return button
