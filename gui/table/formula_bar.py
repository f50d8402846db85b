"""The bar above the table in which a column's formula, or the row filter, is written."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit

from core import formatting
from core.errors import UserError
from core.i18n import tr
from core.project import Project, new_names
from core.table import cell_bytes
from core.table.column import Column
from core.table.edits import Edit
from core.table.formula_edits import AddFormula, SetFilter, SetFormula
from core.table.formulas.syntax import FormulaError, Place
from core.table.table import Table
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.table.editor import TableEditor
from gui.table.formula_line import FormulaLine
from gui.table.inline_bar import InlineBar
from gui.table.model import shown_text
from gui.widgets import column, describe, label, row, set_role, tool_button

_PREVIEWED_ROWS = 4


@dataclass(frozen=True)
class _Preview:
    text: str
    is_problem: bool = False
    mistake: Place | None = None


class FormulaBar(InlineBar):
    def __init__(self, workspace: Workspace, editor: TableEditor) -> None:
        super().__init__(editor)
        self._document = document = workspace.document
        self._is_filter = False
        self._column_name = ""  # whose formula is being changed; empty for a new column
        self._is_submitted = False  # Enter waits for the preview, which finds any mistake.
        self._title = label(role="muted")
        self._title.setMinimumWidth(1)
        self.name_box = QLineEdit(placeholderText=tr("Column name"))
        self.name_box.setObjectName("formula_name")
        self.formula_box = FormulaLine(lambda: document.table.names)
        self.formula_box.setObjectName("formula_box")
        self.preview_label = label(role="muted", wrap=True)
        self.preview_label.setObjectName("formula_preview")
        describe(self.name_box, tr("Column name"))
        describe(self.formula_box, tr("Formula"))
        apply = tool_button(tr("Apply"), self._submit)
        set_role(apply, "framed")
        head = row(self._title, self.name_box, None, self.close_button)
        self.setLayout(column(head, row(self.formula_box, apply), self.preview_label, margin=5))

        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._show_preview)
        self.formula_box.textChanged.connect(self._retyped)
        self.name_box.textChanged.connect(self._retyped)
        self.formula_box.returnPressed.connect(self._submit)
        self.name_box.returnPressed.connect(self.formula_box.setFocus)
        document.edited.connect(self._refresher.refresh)
        document.changed.connect(self._follow_name)
        document.loaded.connect(self.hide)

    def write_new_column(self, formula: str = "") -> None:
        self._open(tr("New column"), formula, is_filter=False)

    def write_column(self, at: int, formula: str) -> None:
        """A column with typed cells in it keeps them, and the formula gets a new one."""
        column = self._document.table.columns[at]
        if column.formula or cell_bytes.is_blank(column.stored):
            self._open(f"{column.name} =", formula, is_filter=False, name=column.name)
        else:
            self.write_new_column(formula)

    def write_filter(self) -> None:
        self._open(tr("Use only the rows where"), self._document.table.filter, is_filter=True)

    def _open(self, title: str, formula: str, is_filter: bool, name: str = "") -> None:
        self._is_filter, self._column_name = is_filter, name
        self._title.setText(formatting.shortened(title))
        self.name_box.setVisible(not (is_filter or name))
        self.name_box.clear()
        self.formula_box.setText(formula)
        self.show()
        self.formula_box.setFocus()
        self._retyped()

    def _follow_name(self, before: Project) -> None:
        if self._column_name in new_names(before.table, self._document.table):
            self.hide()

    def _retyped(self) -> None:
        self._is_submitted = False
        self._refresher.refresh()

    def _submit(self) -> None:
        self._is_submitted = True
        self._refresher.refresh()

    def _wanted(self) -> tuple[str, Edit]:
        """The edit that the bar describes, with its name for Undo."""
        formula, names = self.formula_box.text(), self._document.table.names
        if self._is_filter:
            return tr("Filter rows"), SetFilter(formula)
        if self._column_name in names:
            return tr("Edit formula"), SetFormula(names.index(self._column_name), formula)
        name = self._column_name or self.name_box.text()
        return tr("New formula column"), AddFormula(name, formula)

    def _prepare(self) -> Work | None:
        if self.isHidden():
            return None
        edit, table = self._wanted()[1], self._document.table
        return lambda: (edit, _preview(edit, table))

    def _show_preview(self, outcome: tuple[Edit, _Preview]) -> None:
        previewed, preview = outcome
        step_name, edit = self._wanted()
        if self.isHidden() or previewed != edit:
            return
        if self._is_submitted and not preview.is_problem:
            self._document.edit(step_name, edit, partial(self._show_result, edit))
            self.dismiss()
            return
        # Half-typed is no fault, so a problem is quiet until Enter.
        set_role(self.preview_label, "bad" if self._is_submitted else "muted")
        self.preview_label.setText(preview.text)
        self.formula_box.point_at(preview.mistake)

    def _show_result(self, edit: Edit) -> None:
        if isinstance(edit, AddFormula):
            self._editor.go_to(max(self._editor.rowAt(0), 0), len(self._document.table.columns) - 1)


def _preview(edit: Edit, table: Table) -> _Preview:
    if isinstance(edit, SetFilter) and not edit.formula.strip():
        return _Preview(tr('For example: year = 2024 and city <> "Beijing"'))
    if isinstance(edit, AddFormula | SetFormula) and not edit.formula.strip():
        return _Preview(tr('For example: ln(pay), or if(years >= 10, "senior", "junior")'), True)
    try:
        changed = edit.apply(table)
    except FormulaError as error:
        return _Preview(error.reason, True, error.place)
    except UserError as error:
        return _Preview(str(error), True)
    if isinstance(edit, SetFilter):
        passing, count = np.count_nonzero(changed.passes_filter), changed.row_count
        return _Preview(
            tr("{passing} of {count} rows pass.", passing=f"{passing:,}", count=f"{count:,}")
        )
    index = edit.index if isinstance(edit, SetFormula) else -1
    return _Preview(_first_values(changed.columns[index]))


def _first_values(column: Column) -> str:
    rows = range(min(len(column.present), _PREVIEWED_ROWS + 1))
    texts = [formatting.shortened(shown_text(column, row), 20) or formatting.DASH for row in rows]
    values = formatting.listing(texts, _PREVIEWED_ROWS)
    if column.present.all():
        return values
    first = int(column.present.argmin())
    gaps = tr(
        "Rows with no value: {count}. Row {row}: {reason}",
        count=f"{np.count_nonzero(~column.present):,}",
        row=f"{first + 1:,}",
        reason=column.complaint(first),
    )
    return f"{values}\n{gaps}"
