"""The table as a project stores it: a description of it and its columns, and the cells as CSV."""

import zipfile
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from core.errors import Progress
from core.limits import check_size
from core.project.from_json import build, require
from core.table import arrow, dates, numbers
from core.table.arrow import Cells, pa
from core.table.column import Column
from core.table.formulas.column import FormulaColumn
from core.table.style import ANY_CURRENCY, Style
from core.table.table import ImportNotes, Table
from core.threads import each

_LONGEST_BLOCK = 2**31 - 1


def describe_table(table: Table) -> dict[str, Any]:
    """The keys of `project.json` that belong to the table."""
    return {
        "columns": [_describe_column(column) for column in table.columns],
        "origin": asdict(table.origin),
        "dismissed": table.dismissed,
        "filter": table.filter,
    }


def _describe_column(column: Column) -> dict[str, Any]:
    def made(style: Style) -> dict[str, Any]:
        return {key: value for key, value in asdict(style).items() if value}

    if column.formula:
        return {"name": column.name, "formula": column.formula}
    return {"name": column.name, "chosen": made(column.chosen), "imported": made(column.imported)}


def write_cells(table: Table, archive: zipfile.ZipFile, progress: Progress) -> None:
    import pyarrow.csv

    blanks = arrow.blanks(table.row_count)
    typed = (blanks if column.formula else column.stored for column in table.columns)
    arrays = [arrow.to_arrow(table.included.view(np.uint8)), *typed]
    cells = pa.Table.from_arrays(arrays, _member_names(len(table.columns)))
    with archive.open("table.csv", "w", force_zip64=True) as member:
        for start in range(0, max(table.row_count, 1), 2**17):
            block = pa.BufferOutputStream()
            options = pyarrow.csv.WriteOptions(include_header=start == 0)
            pyarrow.csv.write_csv(cells.slice(start, 2**17), block, options)
            member.write(block.getvalue())
            progress(start / (table.row_count + 1))


def _member_names(column_count: int) -> list[str]:
    return ["included", *map(str, range(1, column_count + 1))]


def read_saved_table(content: bytes, described: dict[str, Any], progress: Progress) -> Table:
    """From `table.csv` and `project.json`."""
    check_size(columns=len(described["columns"]))
    ticks, *texts = _read_cells(content, len(described["columns"]))
    progress(0.5)
    columns = tuple(each(_read_column, described["columns"], texts))
    require(columns and len({column.name for column in columns}) == len(columns))
    dismissed = tuple(described.get("dismissed", ()))
    require(all(isinstance(key, str) for key in dismissed))
    origin = build(ImportNotes, **described.get("origin", {}))
    row_filter = described.get("filter", "")
    require(isinstance(row_filter, str))
    test = FormulaColumn("", row_filter, is_test=True) if row_filter else None
    table = Table(columns, arrow.among(ticks, ["1"]), origin, dismissed, test)
    used = {name for column in filter(None, [*columns, test]) for name in column.uses}
    require(used.issubset(table.names))
    return table


def _read_cells(content: bytes, column_count: int) -> list[Cells]:
    import pyarrow.csv

    names = _member_names(column_count)
    cells = pyarrow.csv.read_csv(
        pa.BufferReader(content),
        # A row must fit in a block, and one cell can be as long as the file.
        pyarrow.csv.ReadOptions(block_size=min(len(content) + 1, _LONGEST_BLOCK)),
        pyarrow.csv.ParseOptions(newlines_in_values=True),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    require(cells.column_names == names)
    check_size(rows=cells.num_rows)
    return [arrow.whole(column) for column in cells.columns]


def _read_column(described: dict[str, Any], cells: Cells) -> Column:
    name = described["name"]
    require(isinstance(name, str))
    if "formula" in described:
        require(isinstance(described["formula"], str))
        return FormulaColumn(name, described["formula"])
    if "kind" in described:
        stored = {key: described[key] for key in ("kind", "decimal", "date_order")}
        return _as_version_1_read_it(name, cells, _read_style(stored))
    return Column(name, cells, _read_style(described["chosen"]), _read_style(described["imported"]))


def _read_style(described: dict[str, Any]) -> Style:
    style: Style = build(Style, **described)
    require(style.date_order in ("", *dates.ORDERS, *dates.NUMERALS))
    return style


def _as_version_1_read_it(name: str, cells: Cells, stored: Style) -> Column:
    """Version 1 stored one style. Where the cells now read otherwise, it counts as chosen."""
    column = Column(name, cells, imported=stored)

    def choose(**choices: Any) -> Column:
        return replace(column, chosen=replace(column.chosen, **choices))

    if column.kind != stored.kind:
        column = choose(kind=stored.kind)
    if stored.kind == "text":
        has_na_group = column.style.na_is_group and arrow.among(cells, ["NA"]).any()
        return choose(missing=("NA",)) if has_na_group else column
    if stored.kind == "date":
        order = stored.date_order or "mdy"
        if (column.style.date_order or "mdy") != order:
            return choose(kind="date", date_order=order)
        return column
    if column.style.decimal != (decimal := stored.decimal or "."):
        column = choose(decimal=decimal)
    # It mixed currencies, and it could not read 15k or 125 b.
    had_value = np.isfinite(numbers.parse_numbers(cells, decimal))
    if (had_value & column.style.in_other_currency(cells)).any():
        column = choose(currency=ANY_CURRENCY)
    unread = arrow.take(cells, ~had_value).unique()
    now_read = arrow.take(unread, np.isfinite(Style("number", decimal).parse(unread)))
    return choose(missing=tuple(now_read.to_pylist())) if len(now_read) else column
