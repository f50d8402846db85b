"""What the user is looking at, and the button that chooses the pages to present."""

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

    @property
    def on_show(self) -> list[str]:
        """In Present."""
        return list(self.spotlit or self.presented)

    def present(self, key: str, pages: Pages) -> None:
        """Add a page to those that are presented. Tables and controls stand left of the plots."""
        self.presented = [one for one in pages.offered if one in (*self.on_show, key)]


def plot_chooser(viewpoint: Viewpoint, pages: Pages, show: Callable[[], object]) -> QToolButton:
    def toggle(key: str) -> None:
        if key not in viewpoint.on_show:
            viewpoint.present(key, pages)
        elif others := [one for one in viewpoint.on_show if one != key]:
            viewpoint.presented = others
        show()

    def list_pages(menu: QMenu) -> None:
        for keys in (PLOTS, [key for key in pages.offered if key not in PLOTS]):
            menu.addSeparator()
            for key in pages.applicable(keys):
                title = pages.offered[key].title
                tick_in(menu, title, key in viewpoint.on_show, partial(toggle, key))

    teaching = tr("Choose the plots and pages to present.")
    button = menu_button(tr("Show") + " ▾", list_pages, teaching=teaching)
    button.setObjectName("plots_button")
    set_role(button, "framed")
    return button
