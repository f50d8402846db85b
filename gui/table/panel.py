"""The data panel: the table, the bars that open above it, and how many of its rows are in use."""

from functools import cached_property

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QWidget

from core.i18n import tr
from gui.as_if import as_if_field
from gui.state.workspace import Workspace
from gui.table.editor import TableEditor
from gui.table.find_bar import FindBar
from gui.table.fitted_columns import FittedColumns
from gui.table.formula_bar import FormulaBar
from gui.table.heading_menu import HeadingMenu
from gui.table.inline_bar import InlineBar
from gui.table.rows_in_use import RowsInUse
from gui.table.totals import Totals
from gui.widgets import column, holding, row, tool_button


class DataPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.editor = editor = TableEditor(workspace.document)
        self.rows_in_use = RowsInUse(workspace, editor, self.write_filter)
        formula = tool_button(tr("New formula column…"), self.write_new_column, "formula")
        formula.setObjectName("formula_button")
        row_filter = tool_button(tr("Filter rows…"), self.write_filter, "filter")
        row_filter.setObjectName("filter_button")
        add = tool_button(tr("Add a row"), editor.add_row, "add")
        remove = tool_button(tr("Delete the selected rows"), editor.delete_rows, "remove")
        self._beside = QWidget()
        self._shows_fit = False
        self._beside.setLayout(column())
        self._for_analysis = (formula, row_filter)
        self._as_if = as_if_field(workspace, "as_if_box")
        self._as_if.connect(workspace)
        self._as_if_line = holding(self._as_if.make_label(), self._as_if.control, spacing=6)
        self.totals = Totals(workspace, editor)
        self._head = row(None, self._as_if_line, formula, row_filter, add, remove, spacing=0)
        self._head.setContentsMargins(2, 0, 0, 1)
        self._bars = column(spacing=0)
        cells = row(editor, self._beside, spacing=0)
        cells.setStretch(0, 1)
        self.setLayout(
            column(
                self._head, self._bars, cells, self.totals, self.rows_in_use, margin=3, spacing=0
            )
        )

        header = editor.column_header
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._show_menu_at)
        header.menu_requested.connect(self._show_menu_at)
        editor.formula_wanted.connect(self.write_column)
        workspace.changed.connect(self._follow_layout)
        workspace.document.loaded.connect(self._show_y_soon)
        self._follow_layout()

    def set_heading(self, tabs: QWidget) -> None:
        self._head.insertWidget(0, tabs)

    @cached_property
    def formula_bar(self) -> FormulaBar:
        self._bars.addWidget(bar := FormulaBar(self._workspace, self.editor))
        return bar

    @cached_property
    def find_bar(self) -> FindBar:
        self._bars.addWidget(bar := FindBar(self._workspace, self.editor))
        return bar

    def write_new_column(self) -> None:
        self._close_bars()
        self.formula_bar.write_new_column()

    def write_column(self, at: int, formula: str) -> None:
        self._close_bars()
        self.formula_bar.write_column(at, formula)

    def write_filter(self) -> None:
        self._close_bars()
        self.formula_bar.write_filter()

    def find_and_replace(self) -> None:
        self._close_bars()
        self.find_bar.open()

    def show_heading_menu(self) -> None:
        """For the column that the cursor is in."""
        header = self.editor.column_header
        left = max(header.sectionViewportPosition(self.editor.place[1]), 0)
        menu = HeadingMenu(self._workspace, self.editor)
        menu.filter_wanted.connect(self.write_filter)
        menu.new_formula_wanted.connect(self.write_new_column)
        menu.popup(header.viewport().mapToGlobal(QPoint(left, header.height())))

    def _show_menu_at(self, at: QPoint) -> None:
        if self.editor.columnAt(at.x()) >= 0:
            self.editor.finish_typing()
            self.editor.select_section(self.editor.column_header, at)
            self.show_heading_menu()

    def _show_y_soon(self) -> None:
        """In a wide table y is often the last column. The table must be laid out first."""
        QTimer.singleShot(0, self, self._show_y)

    def _show_y(self) -> None:
        names, y = self.editor.cells.table.names, self._workspace.analysis.spec.y
        if y in names:
            top = max(self.editor.rowAt(0), 0)
            self.editor.scrollTo(self.editor.cells.index(top, names.index(y)))

    def _close_bars(self) -> None:
        for bar in self.findChildren(InlineBar):
            bar.hide()

    def _follow_layout(self) -> None:
        display, policy = self._workspace.display, Qt.ScrollBarPolicy
        for button in self._for_analysis:
            button.setVisible(display.layout == "analyse")
        shows_fit = display.layout == "analyse" and not display.hide_answers
        if shows_fit and not self.findChild(FittedColumns) and (layout := self._beside.layout()):
            layout.addWidget(beside := FittedColumns(self._workspace, self.editor))
            self.totals.follow(beside)
            # These columns take their room from the table's only once they have their figures.
            beside.refreshed.connect(self._show_y_soon, Qt.ConnectionType.SingleShotConnection)
        if shows_fit and not self._shows_fit:
            self._show_y_soon()
        self._shows_fit = shows_fit
        self._as_if_line.setVisible(shows_fit and bool(self._as_if.applies()))
        if shows_fit:
            self._as_if.control.show_value(self._as_if.read())
        self._beside.setVisible(shows_fit)
        self.editor.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOff if shows_fit else policy.ScrollBarAsNeeded
        )
