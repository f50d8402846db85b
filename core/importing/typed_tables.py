"""Stata and Parquet files, whose columns come with names and types."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from core.errors import UserError
from core.formatting import listing, quoted
from core.i18n import tr
from core.importing.grid import Grid
from core.limits import check_size
from core.table import arrow, cell_bytes
from core.table.arrow import Cells, pa, pc
from core.table.numbers import Mark
from core.table.source import ReadOptions


def read_parquet(content: bytes, options: ReadOptions) -> Grid:
    import pyarrow.parquet

    with _unless_damaged("Parquet"):
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(content))
        described = file.metadata
        groups = map(described.row_group, range(described.num_row_groups))
        size = sum(group.total_byte_size for group in groups)
        check_size(described.num_rows, len(file.schema_arrow), size)
        table = file.read()
        return _grid(table.column_names, table.columns, options)


def read_stata(content: bytes, options: ReadOptions) -> Grid:
    import pandas as pd

    with _unless_damaged("Stata"), warnings.catch_warnings(action="ignore"):
        try:
            frame = pd.read_stata(io.BytesIO(content))
        except ValueError:  # pandas refuses two codes that share a label.
            frame = pd.read_stata(io.BytesIO(content), convert_categoricals=False)
        check_size(*frame.shape)
        # A variable may have labels for only some of its values, such as -9 for "refused".
        labelled = frame.select_dtypes("category").columns
        levels = {
            list(frame).index(name): tuple(str(one).strip() for one in frame[name].cat.categories)
            for name in labelled
        }
        frame = frame.astype(dict.fromkeys(labelled, "str"))
        grid = _grid(list(frame.columns), [pa.array(frame[name]) for name in frame], options)
        return replace(grid, levels=levels)


@contextmanager
def _unless_damaged(kind: str) -> Iterator[None]:
    try:
        yield
    except (UserError, MemoryError):
        raise
    except Exception as error:  # Damage can surface as nearly any error of pandas or Arrow.
        raise UserError(tr("The {kind} file is damaged.", kind=kind)) from error


def _grid(names: list[str], arrays: list[Any], options: ReadOptions) -> Grid:
    columns: list[Cells] = []
    decimals: dict[int, Mark] = {}
    skipped = []
    for name, array in zip(names, arrays, strict=True):
        try:
            cells = _spelled(array)
        except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
            skipped.append(quoted(name))
            continue
        if pa.types.is_floating(array.type) or pa.types.is_decimal(array.type):
            decimals[len(columns)] = "."
        columns.append(arrow.joined(arrow.strings([name]), cells))
    if not columns:
        raise UserError(tr("The file is empty: it has no rows of data."))
    left_out = []
    if skipped:
        left_out.append(
            tr("Left out because they hold lists or raw bytes: {names}.", names=listing(skipped))
        )
    options = replace(options, header_row=1)
    return Grid(columns, options, decimals=decimals, is_typed=True, left_out=tuple(left_out))


def _spelled(array: Any) -> Cells:
    if pa.types.is_floating(array.type):
        array = array.cast(pa.float64())  # the very value that the file's own program computes with
    has_zone = pa.types.is_timestamp(array.type) and array.type.tz is not None
    if has_zone:  # Spelled in UTC, since on Windows Arrow may have no list of zones.
        array = array.cast(pa.timestamp(array.type.unit))
    texts = pc.coalesce(array.cast(pa.large_string()), arrow.blanks(1)[0])
    cells = arrow.whole(texts)
    if has_zone:
        cells = arrow.rewritten(cells, (r"(\d)$", r"\1+00:00"))
    if pa.types.is_timestamp(array.type):
        cells = arrow.rewritten(cells, (r"\.0+($|[-+Z])", r"\1"), (" 00:00:00$", ""))
    return cell_bytes.trimmed(cells)
