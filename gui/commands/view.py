"""The View menu: the layouts, and the preferences for how things look."""

from collections.abc import Callable
from functools import partial

from core.i18n import LANGUAGES, tr
from gui import preferences
from gui.central_area import CentralArea
from gui.commands.actions import Command, Menu
from gui.keys import maximise_key
from gui.state.workspace import Workspace

Prefer = Callable[[str, object], None]

LAYOUTS = ("layout_train", "layout_analyse", "layout_present")
_NOTATIONS = {"ab": "ŷ = a·x + b", "wb": "ŷ = w·x + b", "theta": "ŷ = θ₀ + θ₁·x"}


def view_menu(workspace: Workspace, central: CentralArea, prefer: Prefer) -> Menu:
    system = {"system": tr("Follow the system")}
    themes = system | {"light": tr("Light"), "dark": tr("Dark")}
    is_large = preferences.recall("projector", False)
    return Menu(
        tr("&View"),
        [
            *_layouts(central),
            None,
            Command(
                "hide_answers",
                tr("Hide the answers"),
                lambda: workspace.set_display(hide_answers=not workspace.display.hide_answers),
                ("Ctrl+Shift+H",),
                teaching=tr("Put away the exact fit, the minimum and what is foretold."),
                checked=lambda: workspace.display.hide_answers,
            ),
            None,
            Menu(tr("Notation"), _one_of("notation", _NOTATIONS, prefer)),
            Menu(tr("Theme"), _one_of("theme", themes, prefer)),
            Menu("Language / 语言", _one_of("language", system | LANGUAGES, prefer)),
            Command(
                "projector",
                tr("Larger text for a projector"),
                partial(prefer, "projector", not is_large),
                ("Ctrl+Shift+P",),
                checked=lambda: is_large,
            ),
            None,
            Command(
                "maximise",
                tr("Maximise or restore the plot"),
                central.toggle_maximised,
                (maximise_key(),),
            ),
            Command("next_panel", tr("Go to the next panel"), central.focus_next_panel, ("F4",)),
            Command("reset_layout", tr("Reset the layout"), central.reset_layout),
        ],
    )


def _layouts(central: CentralArea) -> list[Command]:
    def is_chosen(name: str) -> bool:
        return central.layout_name == name

    layouts = {
        "train": (tr("Train"), tr("Watch gradient descent fit the model.")),
        "analyse": (tr("Analyse"), tr("The exact fit, with its tests and predictions.")),
        "present": (tr("Present"), tr("Any pages, on the whole screen and in large text.")),
    }
    return [
        Command(
            f"layout_{name}",
            title,
            partial(central.choose_layout, name),
            (f"Ctrl+{digit}",),
            teaching=teaching,
            checked=partial(is_chosen, name),
        )
        for digit, (name, (title, teaching)) in enumerate(layouts.items(), 1)
    ]


def _one_of(key: str, titles: dict[str, str], prefer: Prefer) -> list[Command]:
    """A command for each value of a preference, of which the first is the default."""
    chosen = preferences.recall(key, next(iter(titles)))

    def choose(value: str) -> None:
        nonlocal chosen
        chosen = value
        prefer(key, value)

    def is_chosen(value: str) -> bool:
        return bool(chosen == value)

    return [
        Command(f"{key}_{value}", title, partial(choose, value), checked=partial(is_chosen, value))
        for value, title in titles.items()
    ]
