"""The Edit menu: undo, and the commands on the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from core.i18n import tr
from core.project.history import Revision
from gui.central_area import CentralArea
from gui.commands.actions import Command, Keys, Menu
from gui.state.workspace import Workspace
from gui.widgets import literal

_Key = QKeySequence.StandardKey

CELL_MENU = (
    *("cut", "copy", "paste", "clear", "fill_down", "put_back", None),
    *("insert_rows", "delete_rows", "toggle_rows", None),
    *("column_left", "column_right", "rename_column", "delete_columns", None),
    *("sort_up", "sort_down"),
)


def edit_menu(workspace: Workspace, central: CentralArea, join: Callable[[], object]) -> Menu:
    document, data, editor = workspace.document, central.data, central.data.editor

    def copy() -> None:
        getattr(QApplication.focusWidget(), "copy", editor.copy)()

    def named(verb: str, steps: list[Revision]) -> str:
        return literal(f"{verb}: {steps[-1].name}" if steps else verb)

    def on_table(key: str, text: str, act: Callable[[], object], *shortcuts: Keys) -> Command:
        def run() -> None:
            central.show_page("data")  # No cell should change out of sight.
            act()

        return Command(key, text, run, shortcuts)

    columns = [
        on_table("column_menu", tr("This column's menu"), data.show_heading_menu, "Alt+Down"),
        None,
        on_table(
            "column_left", tr("Insert column to the left"), partial(editor.insert_column, False)
        ),
        on_table(
            "column_right", tr("Insert column to the right"), partial(editor.insert_column, True)
        ),
        on_table("rename_column", tr("Rename column"), editor.rename_column, "Shift+F2"),
        on_table("stack_columns", tr("Stack the selected columns"), editor.stack_columns),
        on_table("delete_columns", tr("Delete columns"), editor.delete_columns),
    ]
    return Menu(
        tr("&Edit"),
        [
            Command(
                "undo",
                lambda: named(tr("Undo"), document.history.undos),
                document.undo,
                (_Key.Undo,),
                enabled=lambda: document.history.undos or document.is_busy,
            ),
            Command(
                "redo",
                lambda: named(tr("Redo"), document.history.redos),
                document.redo,
                (_Key.Redo, "Ctrl+Y"),
                enabled=lambda: document.history.redos or document.is_busy,
            ),
            None,
            on_table("cut", tr("Cut"), editor.cut, _Key.Cut),
            Command("copy", tr("Copy"), copy, (_Key.Copy,)),
            on_table("paste", tr("Paste"), editor.paste, _Key.Paste),
            on_table("clear", tr("Clear cells"), editor.clear_cells),
            on_table("fill_down", tr("Fill down"), editor.fill_down, "Ctrl+D"),
            replace(
                on_table("put_back", tr("Put back the source's value"), editor.put_back),
                enabled=editor.has_selected_corrections,
            ),
            on_table(
                "find", tr("Find and replace…"), data.find_and_replace, _Key.Find, _Key.Replace
            ),
            None,
            on_table("insert_rows", tr("Insert rows"), editor.insert_rows, "Ctrl++", "Ctrl+="),
            on_table("delete_rows", tr("Delete rows"), editor.delete_rows, "Ctrl+-"),
            on_table("toggle_rows", tr("Tick or untick rows"), editor.toggle_rows, "Ctrl+T"),
            on_table("filter", tr("Filter rows…"), data.write_filter, "Ctrl+Shift+L"),
            None,
            on_table("formula", tr("New formula column…"), data.write_new_column, "Ctrl+Shift+F"),
            on_table("join", tr("Join another sheet or file…"), join),
            Menu(tr("Columns"), columns),
            on_table("sort_up", tr("Sort ascending"), partial(editor.sort, False)),
            on_table("sort_down", tr("Sort descending"), partial(editor.sort, True)),
        ],
    )
