"""The menu under a column's heading: sorting, filtering, how it is read, and its formula."""

from dataclasses import replace
from functools import partial
from typing import Any

import shiboken6
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget, QWidgetAction

from core.errors import UserError
from core.i18n import tr
from core.table import dates
from core.table.edits import ChooseStyle
from core.table.formula_edits import KeepValues, SetFilter
from core.table.formulas.ticks import Tick, ticks_of, with_ticks
from core.table.style import Style, missing_marks
from gui.state.workspace import Workspace
from gui.table.editor import TableEditor
from gui.table.value_ticks import ValueTicks
from gui.widgets import column, describe, tick_in


class HeadingMenu(QMenu):
    """For the editor's current column."""

    filter_wanted = Signal()
    new_formula_wanted = Signal()

    def __init__(self, workspace: Workspace, editor: TableEditor) -> None:
        super().__init__(editor)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._document = workspace, workspace.document
        self._at = editor.place[1]
        self._column = self._document.table.columns[self._at]

        self.addAction(tr("Sort ascending"), partial(editor.sort, False))
        self.addAction(tr("Sort descending"), partial(editor.sort, True))
        self._add_filter()
        self.addSeparator()
        if self._column.formula:
            self.addAction(tr("Edit formula…"), editor.ask_for_formula)
            plain = tr("Turn into plain values")
            self.addAction(plain, partial(self._document.edit, plain, KeepValues(self._at)))
        else:
            self._add_reading()
        self.addSeparator()
        self.addAction(tr("New formula column…"), self.new_formula_wanted.emit)
        self.addAction(tr("Insert column to the left"), partial(editor.insert_column, False))
        self.addAction(tr("Insert column to the right"), partial(editor.insert_column, True))
        self.addAction(tr("Rename column"), lambda: editor.rename_column())
        stack = self.addAction(tr("Stack the selected columns"), editor.stack_columns)
        stack.setEnabled(len(editor.selected_columns()) > 1)
        self.addAction(tr("Delete columns"), editor.delete_columns)

    def _add_filter(self) -> None:
        menu, row_filter = self.addMenu(tr("Filter")), self._document.table.filter
        by_formula = menu.addAction(tr("Filter rows by a formula…"), self.filter_wanted.emit)
        if row_filter:
            clear = tr("Clear the filter")
            menu.addAction(clear, partial(self._document.edit, clear, SetFilter("")))

        def show_values(ticks: list[Tick]) -> None:
            if ticks and shiboken6.isValid(menu):
                menu.insertAction(by_formula, _holding(ValueTicks(ticks, self._filter_by), menu))

        listing = partial(ticks_of, self._column, row_filter)
        self._workspace.jobs.start("values", lambda _: listing(), show_values, awaited=True)

    def _filter_by(self, ticks: list[Tick]) -> None:
        self._close_all()
        try:
            formula = with_ticks(self._document.table.filter, self._column, ticks)
        except UserError as error:
            self._workspace.notices.complain(str(error))
            return
        if formula != self._document.table.filter:
            self._document.edit(tr("Filter rows"), SetFilter(formula))

    def _add_reading(self) -> None:
        style = self._column.style
        kinds = {"number": tr("Numbers"), "date": tr("Dates"), "text": tr("Text, as groups")}
        self._add_choices(tr("Read as"), "kind", kinds)
        if style.kind == "number":
            marks = {".": tr("Point, as in 1,234.5"), ",": tr("Comma, as in 1.234,5")}
            self._add_choices(tr("Decimal mark"), "decimal", marks)
        if style.kind == "date" and style.date_order not in dates.NUMERALS:
            self._add_choices(tr("Date order"), "date_order", dates.order_names())
        self._add_missing_marks()
        if self._column.chosen != Style():
            again = tr("Read it automatically again")
            self.addAction(
                again, partial(self._document.edit, again, ChooseStyle(self._at, Style()))
            )

    def _add_choices(self, title: str, field: str, titles: dict[str, str]) -> None:
        menu = self.addMenu(title)
        group = QActionGroup(menu)
        for value, text in titles.items():
            is_in_force = getattr(self._column.style, field) == value
            choose = partial(self._choose, title, **{field: value})
            group.addAction(tick_in(menu, text, is_in_force, choose))

    def _add_missing_marks(self) -> None:
        title = tr("Missing marks")
        box = QLineEdit("; ".join(self._column.style.missing))
        box.setPlaceholderText(tr("such as -99; n.s."))
        describe(box, title, tr("Cells that mean no value, separated by ;. Enter applies them."))

        def apply() -> None:
            self._close_all()
            self._choose(title, missing=missing_marks(box.text()))

        box.returnPressed.connect(apply)
        holder = QWidget()
        holder.setLayout(column(box, margin=6))
        holder.setFocusProxy(box)
        holder.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        menu = self.addMenu(title)
        menu.addAction(_holding(holder, menu))
        menu.aboutToShow.connect(box.setFocus)

    def _choose(self, step_name: str, **choice: Any) -> None:
        chosen = replace(self._column.chosen, **choice)
        if chosen != self._column.chosen:
            self._document.edit(step_name, ChooseStyle(self._at, chosen))

    def _close_all(self) -> None:
        for menu in self.findChildren(QMenu):
            menu.close()
        self.close()


def _holding(widget: QWidget, menu: QMenu) -> QWidgetAction:
    action = QWidgetAction(menu)
    action.setDefaultWidget(widget)
    return action
