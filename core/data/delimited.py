"""Text into a grid: CSV, TSV and space-aligned columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.data import arrow
from core.data.arrow import Cells
from core.data.grid import Grid, ReadOptions
from core.data.table import check_size
from core.errors import Progress, UserError, no_progress
from core.i18n import tr

DELIMITERS = (",", ";", "\t", "|", "，", " ")
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")

_SAMPLE_BYTES = 2**17
_BLOCK_BYTES = 2**22


def read_text(content: bytes, options: ReadOptions, progress: Progress = no_progress) -> Grid:
    import chardet

    encoding = options.encoding or chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=ENCODINGS, compat_names=False
    ).get("encoding")
    if encoding is None:
        raise UserError(tr("This is not a text file or a workbook, so there is no table to read."))
    try:
        text = content.decode(encoding)
    except (LookupError, UnicodeError) as error:
        message = tr("The file is not {encoding} text. Choose another encoding.", encoding=encoding)
        raise UserError(message) from error
    return split_text(text, replace(options, encoding=encoding), progress)


def split_text(text: str, options: ReadOptions, progress: Progress = no_progress) -> Grid:
    text = text.removeprefix("\ufeff")
    delimiter = options.delimiter or _find_delimiter(text[:_SAMPLE_BYTES])
    options = replace(options, delimiter=delimiter)
    if not delimiter.isascii():  # The fast reader splits on one byte.
        text, delimiter = text.replace(delimiter, ","), ","
    try:
        if delimiter == " ":
            return _split_on_spaces(text, options, progress)
        return _split_on(delimiter, text, options, progress)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise UserError(
            tr("The text does not split into rows: a line is too long or a quote is never closed.")
        ) from error


def _find_delimiter(sample: str) -> str:
    import clevercsv

    if declared := re.match(r'"?sep=(.)"?\r?\n', sample):  # Excel's own hint
        return declared[1]
    lines = [line for line in sample.splitlines() if line.strip() and line[0] != "#"][:60]
    if not lines:
        return ","
    # Space comes last: titles and names are full of it, and it is never quoted.
    offered = [
        mark for mark in DELIMITERS[:-1] if 2 * sum(mark in line for line in lines) >= len(lines)
    ]
    spaced = [re.sub(" +", " ", line[:2000].strip(" ")) for line in lines]
    if not offered or (offered == [","] and any(re.search(r"\d,\d+ -?\d+,\d", s) for s in spaced)):
        offered.append(" ")
    if len(offered) == 1:
        return offered[0]
    dialect = clevercsv.Detector().detect("\n".join(spaced), delimiters=offered)
    return dialect.delimiter if dialect and dialect.delimiter in offered else offered[-1]


def _rows_of(text: str, delimiter: str) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _usual_width(rows: Sequence[Sequence[str]]) -> int:
    counts = Counter(len(row) for row in rows if len(row) > 1)
    return max(counts, key=lambda width: (counts[width], -width), default=1)


def _split_on(delimiter: str, text: str, options: ReadOptions, progress: Progress) -> Grid:
    import pyarrow.csv

    if f'{delimiter} "' in text[:_SAMPLE_BYTES] and text[:_SAMPLE_BYTES].count('""') == 0:
        # People type a space after the comma, which would hide the quote from the reader.
        text = re.sub(
            f'({re.escape(delimiter)}) +("[^"\n]*")(?=[{re.escape(delimiter)}\r\n]|$)',
            r"\1\2",
            text,
        )
    head = list(islice(_rows_of(text[:_SAMPLE_BYTES], delimiter), 500))
    width = _usual_width(head)
    if re.match(rf'("[^"\n]*"{re.escape(delimiter)}){{{width - 2}}}"[^"\n]*"\r?\n"', text):
        text = f'""{delimiter}{text}'  # R quotes its row names, and gives them no heading.
    check_size(columns=width)
    content = text.encode(errors="replace")
    if len(content) > 2**25:
        check_size(rows=content.count(b"\n") - 1)
    odd_rows: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        odd_rows[row.number - 1] = row.text
        return "skip"

    names = [str(index) for index in range(width)]
    reader = pyarrow.csv.open_csv(
        pa.BufferReader(content if content.endswith(b"\n") else content + b"\n"),
        # Threads would leave the odd rows without their numbers.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=_BLOCK_BYTES),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values='"' in text,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False
        ),
    )
    batches = []
    for batch in reader:
        batches.append(batch)
        progress(min(1.0, len(batches) * _BLOCK_BYTES / (len(content) + 1)))
    columns = [arrow.joined(arrow.blanks(0), *(batch[name] for batch in batches)) for name in names]
    odd_cells: list[list[str]] = [next(_rows_of(line, delimiter), []) for line in odd_rows.values()]
    numbers = np.array(list(odd_rows), np.intp)
    columns = _with_rows(columns, numbers, odd_cells)
    _check_quotes(columns, text, delimiter)
    short = numbers[np.array([len(cells) < width for cells in odd_cells], bool)]
    return Grid(list(map(arrow.trimmed, columns)), options, short_rows=short, usual_width=width)


def _with_rows(columns: list[Cells], numbers: arrow.Rows, rows: list[list[str]]) -> list[Cells]:
    """`columns` with `rows` put back in their places."""
    if not rows:
        return columns
    check_size(columns=max(map(len, rows)))
    count = len(columns[0])
    added = np.arange(len(rows))
    order = np.insert(np.arange(count), numbers - added, count + added)
    return [
        arrow.take(
            arrow.joined(
                arrow.blanks(count) if regular is None else regular,
                arrow.blanks(len(rows)) if odd is None else arrow.strings(odd),
            ),
            order,
        )
        for regular, odd in zip_longest(columns, zip_longest(*rows, fillvalue=""))
    ]


def _check_quotes(columns: list[Cells], text: str, delimiter: str) -> None:
    """Refuse a stray quote, which would swallow the rows after it into one cell."""
    if '"' not in text:
        return
    mark = re.escape(delimiter)
    # A line inside a cell that has as many separators as a row, and a figure in its last cell.
    whole_row = rf"\n([^\n{mark}]*{mark}){{{min(max(len(columns) - 1, 1), 100)}}}"
    for cells in columns:
        broken = np.flatnonzero(arrow.to_numpy(pc.match_substring(cells, "\n")))
        suspects = arrow.take(cells, broken)
        swallowing = arrow.matches(suspects, whole_row) & arrow.matches(
            suspects, rf"(?m)(^|{mark})[-\d.]+{mark}[-\d.]+\r?({mark}|$)"
        )
        if swallowing.any():
            row = broken[swallowing][0] + 1
            raise UserError(tr("A quote opens in row {row} and is not closed there.", row=row))


def _split_on_spaces(text: str, options: ReadOptions, progress: Progress) -> Grid:
    lines = pc.split_pattern_regex(arrow.strings([text.expandtabs()]), r"\r\n?|\n").flatten()
    lines = arrow.rewritten(lines, ("^# ", "  "))  # Such files often comment out their header.
    check_size(rows=len(lines) - 2)
    squeezed = arrow.rewritten(arrow.trimmed(lines), (r"[ \x{3000}]{2,}|\x{3000}", " "))
    grid = _split_on(" ", "\n".join(squeezed.to_pylist()), options, progress)
    counts = np.sum([arrow.filled(cells) for cells in grid.columns], axis=0)
    has_figures = arrow.matches(squeezed, r"(^| )[-+]?[.,]?\d")[: len(counts)]
    if len(set(counts[counts > 0])) <= 1:
        return grid
    # Rows differ, so a cell is empty or holds a space: only its position says where it belongs.
    body = np.flatnonzero(has_figures & (2 * counts > grid.usual_width - 1))
    if len(body) and (spans := _aligned_spans(lines, body)):
        columns = [arrow.trimmed(pc.utf8_slice_codeunits(lines, *span)) for span in spans]
        return Grid(columns, options)
    return grid


def _aligned_spans(lines: Cells, body: arrow.Rows) -> list[tuple[int, int]]:
    """Where each column starts and ends, if the rows and the line above them line up."""
    sampled: list[str] = arrow.sample(arrow.take(lines, body), 2000).to_pylist()
    above = [line for line in lines[: body[0]].to_pylist() if re.search(r"\w", line)][-1:]
    for rows in (above + sampled, sampled):
        ink = "".join(" " if set(at) == {" "} else "x" for at in zip_longest(*rows, fillvalue=" "))
        starts = [run.start() for run in re.finditer("x+", ink)]
        spans = list(zip([0, *starts[1:]], [*starts[1:], 2**31], strict=True))
        # The second word of a title has nothing beneath it, and belongs with the first.
        for index in range(len(spans) - 1, 0, -1):
            if not any(row[slice(*spans[index])].strip() for row in sampled):
                spans[index - 1 : index + 1] = [(spans[index - 1][0], spans[index][1])]
        merged = (re.search(r"\d +[-+]?\d", row[a:b]) for row in sampled for a, b in spans)
        if len(spans) > 1 and not any(merged):
            return spans
    return []
