"""The table as a project stores it: a description of each column, and the cells as CSV."""

import zipfile
from dataclasses import asdict
from typing import Any

import numpy as np

from core.errors import Progress
from core.project.from_json import build, require
from core.table import arrow
from core.table.arrow import pa
from core.table.column import Column, Style
from core.table.table import Table, check_size
from core.threads import each


def describe_columns(table: Table) -> list[dict[str, Any]]:
    return [{"name": column.name, **asdict(column.style)} for column in table.columns]


def write_cells(table: Table, archive: zipfile.ZipFile, progress: Progress) -> None:
    import pyarrow.csv

    arrays = [arrow.to_arrow(table.included.view(np.uint8)), *(c.cells for c in table.columns)]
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


def read_cells(content: bytes, columns: list[dict[str, Any]], progress: Progress) -> Table:
    import pyarrow.csv

    check_size(columns=len(columns))
    names = _member_names(len(columns))
    cells = pyarrow.csv.read_csv(
        pa.BufferReader(content),
        pyarrow.csv.ReadOptions(block_size=2**24),
        pyarrow.csv.ParseOptions(newlines_in_values=True),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    require(cells.column_names == names and columns)
    check_size(rows=cells.num_rows)
    progress(0.5)
    ticks, *texts = each(lambda one: arrow.joined(arrow.blanks(0), *one.chunks), cells.columns)
    titles = [described.pop("name") for described in columns]
    styles = [build(Style, **described) for described in columns]
    require(all(isinstance(title, str) for title in titles) and len(set(titles)) == len(titles))
    require(all(style.decimal in ("", ".", ",") for style in styles))
    return Table(tuple(each(Column.read, titles, texts, styles)), arrow.among(ticks, ["1"]))
