"""A sheet of a workbook as a grid."""

from dataclasses import replace

import numpy as np

from core.errors import Progress
from core.formatting import listing
from core.i18n import tr
from core.importing.grid import Grid
from core.importing.sheet_cells import spelled_columns
from core.importing.sheet_facts import SheetFacts
from core.importing.sheets import LoadedSheet, naming_faults
from core.table.source import ReadOptions


def sheet_grid(sheet: LoadedSheet, options: ReadOptions, progress: Progress) -> Grid:
    progress(0.4)
    with naming_faults():
        facts = sheet.facts()
        columns, decimals = spelled_columns(
            sheet.cells, facts, options.decimal, lambda share: progress(0.4 + 0.6 * share)
        )
    return Grid(
        columns,
        replace(options, sheet=sheet.name),
        sheet.all_names,
        decimals=decimals,
        hidden_rows=np.array(facts.hidden_rows, np.intp),
        left_out=_left_out(sheet, facts),
    )


def _left_out(sheet: LoadedSheet, facts: SheetFacts) -> tuple[str, ...]:
    notes = []
    if sheet.far_cells:
        cells = listing(sheet.far_cells)
        notes.append(tr("Left out as far from the table: cell {cells}.", cells=cells))
    if facts.uncomputed:
        count = f"{len(facts.uncomputed):,}"
        notes.append(tr("Formulas that were never computed: {count}.", count=count))
    return tuple(notes)
