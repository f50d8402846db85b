"""Text into a grid: CSV, TSV and space-aligned columns."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any, TypeAlias

import numpy as np

from core.arrays import Rows
from core.errors import UserError
from core.i18n import tr
from core.importing.aligned import realigned, spaced_lines, split_at_wide_gaps, squeezed
from core.importing.decoding import LEGACY_ENCODINGS, decoded
from core.importing.grid import Grid
from core.importing.separator import find_separator
from core.importing.splitting import SAMPLE_BYTES, WIDE, Split, may_have_too_many_rows, split_rows
from core.limits import MAX_COLUMNS, check_size
from core.table import arrow, cell_bytes
from core.table.arrow import Stored, pa
from core.table.source import ReadOptions
from core.table.writer import without_formula_guard
from core.threads import each

_SPARE_CELLS = 500_000  # that a few long rows may add to a table
_SPARE_LINES = 1_000  # for titles and footnotes, beyond the limit on rows
# What a spreadsheet saves when a CSV file has been opened into a single column.
_WHOLLY_QUOTED = re.compile(rb'"[^"\d\n]+[,;][^"\n]+"\r?\n("[^"\n]*[,;][^"\n]*"\r?\n)+')

Splitter: TypeAlias = Callable[[bytes, str, int], Split]


def read_text(content: bytes, options: ReadOptions, split: Splitter) -> Grid:
    content = content.removesuffix(b"\x1a")  # the end-of-file mark of DOS
    content, encoding = decoded(content, options.encoding)
    grid = split_utf8(content, replace(options, encoding=encoding), split)
    is_guess = not options.encoding and encoding in LEGACY_ENCODINGS
    return replace(grid, guessed_encoding=encoding if is_guess else "")


def split_text(text: str, options: ReadOptions) -> Grid:
    return split_utf8(text.encode(errors="replace"), options, split_rows)


def split_utf8(content: bytes, options: ReadOptions, split: Splitter) -> Grid:
    content = content.removeprefix(codecs.BOM_UTF8)
    if may_have_too_many_rows(content):
        lines = sum(piece.count(b"\n") for piece in cell_bytes.pieces(content))
        check_size(rows=lines - _SPARE_LINES)
    if options.delimiter is None and _WHOLLY_QUOTED.fullmatch(
        content[: content.rfind(b"\n", 0, 4096) + 1]
    ):
        content = content.replace(b'"', b"")
    delimiter = options.delimiter or find_separator(_sample(content))
    if options.delimiter is None and delimiter == "\t" and _is_lined_up_with_tabs(_sample(content)):
        content = re.sub(b"\t+", b"\t", content)
    grid = _grid(delimiter, content, replace(options, delimiter=delimiter), split)
    if b"'" in content:
        return replace(grid, columns=list(map(without_formula_guard, grid.columns)))
    return grid


def _grid(delimiter: str, content: bytes, options: ReadOptions, split: Splitter) -> Grid:
    if not delimiter.isascii():  # The fast reader splits on one byte.
        plain = unicodedata.normalize("NFKC", delimiter).encode("ascii", "ignore") or b"\x1f"
        content, delimiter = content.replace(delimiter.encode(), plain), plain.decode()
    try:
        if delimiter == " ":
            lines = spaced_lines(content)
            grid = split_at_wide_gaps(lines, options)
            grid = grid or _split_on(" ", squeezed(lines), options, split)
            return realigned(grid, lines) if grid.usual_width and content[:1] != b'"' else grid
        return _split_on(delimiter, content, options, split)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise UserError(
            tr("The text does not split into rows: a line is too long or a quote is never closed.")
        ) from error


def _is_lined_up_with_tabs(sample: str) -> bool:
    """Whether the rows differ in their tabs, but not in their runs of tabs."""
    lines = [line for line in sample.splitlines()[:200] if "\t" in line.strip()]
    tabs, runs = ({len(re.findall(gap, line)) for line in lines} for gap in ("\t", "\t+"))
    return len(runs) == 1 < len(tabs)


def _sample(content: bytes) -> str:
    return content[:SAMPLE_BYTES].decode(errors="ignore")


def _rows_of(text: str, delimiter: str, *, strict: bool = False) -> Any:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _usual_width(rows: Sequence[Sequence[str]]) -> int:
    counts = Counter(len(row) for row in rows if len(row) > 1)
    return max(counts, key=lambda width: (counts[width], -width), default=1)


def _split_on(delimiter: str, content: bytes, options: ReadOptions, split: Splitter) -> Grid:
    sample, mark = _sample(content), re.escape(delimiter)
    width = _usual_width(list(islice(_rows_of(sample, delimiter), 500)))
    check_size(columns=width)
    if delimiter != " " and f'{delimiter} "' in sample and '""' not in sample:
        # People type a space after the comma, which would hide the quote from the reader.
        content = re.sub(rf'({mark}) +("[^"\n]*")(?=[{mark}\r\n]|$)'.encode(), rb"\1\2", content)
    if re.match(rf'("[^"\n]*"{mark}){{{width - 2}}}"[^"\n]*"\r?\n"', sample):
        content = f'""{delimiter}'.encode() + content  # R gives its row names no heading.

    regular, odd_lines = split(content, delimiter, width)
    columns = regular.columns
    if width > WIDE:
        columns = each(arrow.whole, columns, is_large=len(regular) > 50_000)
    del regular  # It would keep a second copy of any column that is changed.
    odd_rows = [_odd_row(line, delimiter, width) for line in odd_lines.values()]
    odd_rows = _narrowed(odd_rows, width, len(columns[0]), delimiter)
    numbers = np.array(list(odd_lines), np.intp)
    columns = _with_rows(columns, numbers, odd_rows)
    quotable = columns if b'"' in content else []
    spanning = [cells for cells in quotable if cell_bytes.has_byte(cells, b"\r\n")]
    if spanning:
        _check_quotes(spanning, content, delimiter)
    short = numbers[np.array([len(cells) < width for cells in odd_rows], bool)]
    return Grid(
        each(cell_bytes.trimmed, columns, is_large=len(columns[0]) > 50_000),
        options,
        usual_width=width,
        short_rows=short,
        spanning_rows=tuple(sorted({int(arrow.matches(c, "[\r\n]").argmax()) for c in spanning})),
    )


def _narrowed(
    rows: list[list[str]], width: int, other_rows: int, delimiter: str
) -> list[list[str]]:
    """A few very long rows keep their ends in one cell: a column costs memory in every row."""
    affordable = (_SPARE_CELLS + 4 * sum(map(len, rows))) // (other_rows + len(rows) + 1)
    last = min(width + max(affordable, 3), MAX_COLUMNS) - 1
    return [
        [*row[:last], delimiter.join(row[last:])] if len(row) > last + 1 else row for row in rows
    ]


def _odd_row(line: str, delimiter: str, width: int) -> list[str]:
    """With a Chinese keyboard, some of a typed file's commas come out full-width."""
    mended, as_it_is = (
        list(next(_rows_of(text, delimiter), ())) for text in (line.replace("，", ","), line)
    )
    if as_it_is[:1] == ["#"] and len(as_it_is) == width + 1:  # a header that is commented out
        return as_it_is[1:]
    return mended if len(mended) == width else as_it_is


def _with_rows(columns: list[Stored], numbers: Rows, rows: list[list[str]]) -> list[Stored]:
    """`columns` with `rows` put back in their places."""
    if not rows:
        return columns
    count = len(columns[0])
    added = np.arange(len(rows))
    order = np.insert(np.arange(count), numbers - added, count + added)
    return [
        arrow.take(
            arrow.joined(
                arrow.blanks(count) if regular is None else arrow.whole(regular),
                arrow.blanks(len(rows)) if odd is None else arrow.strings(odd),
            ),
            order,
        )
        for regular, odd in zip_longest(columns, zip_longest(*rows, fillvalue=""))
    ]


def _check_quotes(spanning: list[Stored], content: bytes, delimiter: str) -> None:
    """Refuse a stray quote, which would swallow the rows after it into one cell."""
    # Ditto marks pair up into valid quoting, but then a cell starts with the separator.
    dittos = (arrow.matches(cells, rf"^\{ord(delimiter):03o}.*[\r\n]") for cells in spanning)
    faults = [int(found.argmax()) for found in dittos if found.any()]
    sound_rows = 0
    try:
        for _ in _rows_of(content.decode(), delimiter, strict=True):
            sound_rows += 1
    except csv.Error:
        faults.append(sound_rows)
    if faults:
        raise UserError(
            tr("A quote opens in row {row} and is not closed there.", row=min(faults) + 1)
        )
