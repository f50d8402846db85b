"""The table as a project stores it: a description of it and its columns, and the cells as CSV."""

import zipfile
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from core.arrays import Mask, Rows
from core.errors import Progress
from core.limits import check_size
from core.project.from_json import build, require
from core.project.saved_source import describe_source, read_source
from core.table import arrow, dates, numbers
from core.table.arrow import Cells, Stored, pa
from core.table.column import Column
from core.table.corrections import corrected_ids
from core.table.formulas.column import FormulaColumn
from core.table.order import Order
from core.table.source import Source, own_identity
from core.table.style import ANY_CURRENCY, Style
from core.table.table import ImportNotes, Table
from core.threads import each

_LONGEST_BLOCK = 2**31 - 1


def describe_table(table: Table, folder: Path) -> dict[str, Any]:
    """The keys of `project.json` that belong to the table."""
    return {
        "columns": [_describe_column(column) for column in table.columns],
        # The last reload's account quotes cells, which may be of a column deleted since.
        "origin": asdict(replace(table.origin, changes=(), not_carried=())),
        "dismissed": table.dismissed,
        "filter": table.filter,
        "source": describe_source(table.source, folder),
    }


def _describe_column(column: Column) -> dict[str, Any]:
    def made(style: Style) -> dict[str, Any]:
        return {key: value for key, value in asdict(style).items() if value}

    described = {"name": column.name, "identity": column.identity}
    if column.formula:
        return described | {"formula": column.formula}
    styles = {"chosen": made(column.chosen), "imported": made(column.imported)}
    return described | styles | {"has_source": column.original is not None}


def write_cells(table: Table, archive: zipfile.ZipFile, progress: Progress) -> None:
    """The rows as they are, and the source's version of those that were changed or deleted."""
    blanks = arrow.blanks(table.row_count)
    typed = [blanks if column.formula else column.stored for column in table.columns]
    _write_rows(archive, "table", table.order.ids, table.included, typed, progress)

    source, places = table.source, table.order.places()[: table.source.row_count]
    is_changed = (places < 0) | (np.append(table.included, False)[places] != source.ticks)
    for column in table.columns:
        if column.original is not None:
            is_changed |= corrected_ids(column)
    ids = np.flatnonzero(is_changed)
    originals = [
        arrow.blanks(len(ids)) if column.original is None else arrow.take(column.original, ids)
        for column in table.columns
    ]
    _write_rows(archive, "originals", ids, source.ticks[ids], originals, lambda _: progress(1))


def _write_rows(
    archive: zipfile.ZipFile,
    name: str,
    ids: Rows,
    ticks: Mask,
    columns: list[Stored],
    progress: Progress,
) -> None:
    import pyarrow.csv

    archive.writestr(f"{name}.ids", ids.astype("<u4").tobytes())
    arrays = [arrow.to_arrow(ticks.view(np.uint8)), *columns]
    cells = pa.Table.from_arrays(arrays, _member_names(len(columns)))
    with archive.open(f"{name}.csv", "w", force_zip64=True) as member:
        for start in range(0, max(len(ids), 1), 2**17):
            block = pa.BufferOutputStream()
            options = pyarrow.csv.WriteOptions(include_header=start == 0)
            pyarrow.csv.write_csv(cells.slice(start, 2**17), block, options)
            member.write(block.getvalue())
            progress(start / (len(ids) + 1))


def _member_names(column_count: int) -> list[str]:
    return ["included", *map(str, range(1, column_count + 1))]


def read_saved_table(
    archive: zipfile.ZipFile, described: dict[str, Any], folder: Path, progress: Progress
) -> Table:
    check_size(columns=len(described["columns"]))
    ticks, texts = _read_cells(archive.read("table.csv"), len(described["columns"]))
    progress(0.5)
    columns = tuple(each(_read_column, described["columns"], texts))
    require(columns and len({column.name for column in columns}) == len(columns))
    require(len({column.identity for column in columns}) == len(columns))
    order, source = Order(len(ticks)), Source()
    if "source" in described:  # Before version 3, a row arrived at the place where it was saved.
        columns, order, source = _with_originals(archive, described, folder, columns, ticks)
    dismissed = tuple(described.get("dismissed", ()))
    require(all(isinstance(key, str) for key in dismissed))
    origin = build(ImportNotes, **described.get("origin", {}))
    row_filter = described.get("filter", "")
    require(isinstance(row_filter, str))
    test = FormulaColumn("", row_filter, is_test=True) if row_filter else None
    table = Table(columns, ticks, origin, dismissed, test, order, source)
    used = {name for column in filter(None, [*columns, test]) for name in column.uses}
    require(used.issubset(table.names))
    return table


def _with_originals(
    archive: zipfile.ZipFile,
    described: dict[str, Any],
    folder: Path,
    columns: tuple[Column, ...],
    ticks: Mask,
) -> tuple[tuple[Column, ...], Order, Source]:
    """A row that is not among the originals is still as the source has it."""
    ids, changed = (
        np.frombuffer(archive.read(f"{name}.ids"), "<u4").astype(np.intp)
        for name in ("table", "originals")
    )
    first_ticks, first_texts = _read_cells(archive.read("originals.csv"), len(columns))
    count = described["source"]["rows"]
    require(len(ids) == len(ticks) and len(changed) == len(first_ticks))
    require(0 <= count <= len(ids) + len(changed))
    # Rows that the user added and deleted again have left gaps among the ids.
    is_own = ids >= count
    ids[is_own] = count + np.argsort(np.argsort(ids[is_own]))
    order = Order.of(ids, count + int(is_own.sum()))

    # Each id's place among the table's rows followed by the originals.
    places = order.places()
    require(np.count_nonzero(places >= 0) == len(ids))
    as_read = places[:count].copy()
    as_read[changed] = len(ids) + np.arange(len(changed))
    require((as_read >= 0).all())
    by_id = np.where(places < 0, np.append(as_read, places[count:]), places)

    def restored(column: Column, first_cells: Cells, about: dict[str, Any]) -> Column:
        if column.formula:
            return column
        if not order.is_plain:
            arrived = arrow.take(arrow.joined(column.stored, first_cells), by_id)
            column = replace(column, arrived=arrived)
        if not about["has_source"]:
            return column
        original = column.by_id if count == order.id_count else column.by_id[:count]
        differs = arrow.differing(arrow.take(original, changed), first_cells)
        if differs.any():
            original = arrow.replaced(original, changed[differs], arrow.take(first_cells, differs))
        return replace(column, original=original)

    source = read_source(described["source"], np.append(ticks, first_ticks)[as_read], folder)
    return tuple(each(restored, columns, first_texts, described["columns"])), order, source


def _read_cells(content: bytes, column_count: int) -> tuple[Mask, list[Cells]]:
    """The ticks, and the cells of each column."""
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
    ticks, *texts = map(arrow.whole, cells.columns)
    return arrow.among(ticks, ["1"]), texts


def _read_column(described: dict[str, Any], cells: Cells) -> Column:
    name, identity = described["name"], described.get("identity") or own_identity()
    require(isinstance(name, str) and isinstance(identity, str))
    if "formula" in described:
        require(isinstance(described["formula"], str))
        return FormulaColumn(name, described["formula"], identity=identity)
    if "kind" in described:
        stored = {key: described[key] for key in ("kind", "decimal", "date_order")}
        return _as_version_1_read_it(name, cells, _read_style(stored))
    chosen, imported = (_read_style(described[key]) for key in ("chosen", "imported"))
    return Column(name, cells, chosen, imported, identity)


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
