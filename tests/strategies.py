"""Random tables and edits for the property tests."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from core.importing.clipboard import Paste
from core.table import edits as e
from core.table.formula_edits import DeleteColumns
from core.table.stacking import Stack
from core.table.table import Table, unique_names

AWKWARD = [
    "",
    "007",
    "1,5",
    "1,250",
    "$3",
    "NA",
    "=1+1",
    "<b>$a$",
    "北京",
    "2021-03-25",
    "1/2/2021",
]
EXTREME = ["1e300", "-1e-300", "1e99", "1e-99", "1e15", "0"]
numbers = st.floats(-100, 100).map(lambda value: str(round(value, 2)))
cell_texts = st.one_of(
    numbers, numbers, numbers, st.sampled_from(AWKWARD + EXTREME), st.text(max_size=4)
)


@st.composite
def tables(draw, cells=cell_texts):
    names = unique_names(draw(st.lists(st.text(max_size=5), min_size=1, max_size=4)))
    rows = draw(st.lists(st.tuples(*[cells] * len(names)), max_size=7))
    included = np.array([draw(st.booleans()) for _ in rows], bool)
    return replace(Table.from_rows(names, rows), included=included)


def edits(table):
    def some(count):
        return st.sets(st.integers(0, count - 1), min_size=1).map(lambda s: np.array(sorted(s)))

    row, column = st.integers(0, table.row_count), st.integers(0, len(table.columns) - 1)
    block = st.lists(
        st.lists(cell_texts, min_size=1, max_size=3).map("\t".join), min_size=1, max_size=3
    )
    choices = [
        st.builds(e.SetText, row, column, cell_texts),
        st.builds(Paste, block.map("\n".join), row, column),
        st.builds(e.InsertRows, some(table.row_count + 1)),
        st.builds(e.Sort, column, st.booleans()),
        st.builds(e.InsertColumn, column),
        st.builds(DeleteColumns, st.tuples(column)),
        st.builds(Stack, st.tuples(column, column)),
        st.builds(e.RenameColumn, column, cell_texts),
    ]
    if table.row_count:
        rows = some(table.row_count)
        choices += [st.builds(e.DeleteRows, rows), st.builds(e.SetIncluded, rows, st.booleans())]
    return st.one_of(choices)
