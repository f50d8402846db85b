"""A small table of results, and its forms for the terminal, the clipboard and HTML."""

import html
import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from core import formatting
from core.table import arrow
from core.table.arrow import Cells
from core.table.writer import delimited_lines, with_formula_guard

_AS_TEXT = " style=\"mso-number-format:'\\@'\""  # or Excel reads (0.5) as −0.5
_MOST_DECIMALS = 7


class PValue(float):
    """Shown with three decimals, and never as a flat 0."""


class Rounded(float):
    """Shown with so many decimals; with None, as any other number is. It keeps every digit."""

    decimals: int | None = None


class Bracketed(Rounded):
    """A standard error, shown in brackets beneath its estimate."""


Cell: TypeAlias = str | float | int | None


def decimals_for(values: ArrayLike, std_errors: ArrayLike = ()) -> int | None:
    """For a column: enough for two digits of the smallest standard error. Without any, enough for
    four of the largest value and two of the smallest. None where no number of decimals suits."""
    sizes, errors = (np.abs(np.ravel(np.asarray(one, float))) for one in (values, std_errors))
    sizes, errors = (one[np.isfinite(one) & (one > 0)] for one in (sizes, errors))
    if not len(sizes):
        return 0
    finest = min(sizes.max() / 100, sizes[sizes > 1e-12 * sizes.max()].min())
    decimals = max(1 - math.floor(math.log10(errors.min() if len(errors) else finest) + 1e-9), 0)
    return (
        decimals if decimals <= _MOST_DECIMALS and sizes.max() < 10.0 ** (15 - decimals) else None
    )


def rounded(values: ArrayLike, decimals: int | None, kind: type[Rounded] = Rounded) -> list[Cell]:
    """None for each value that does not exist."""
    cells: list[Cell] = []
    for value in np.asarray(values, float).tolist():
        cell = kind(value)
        cell.decimals = decimals
        cells.append(cell if math.isfinite(value) else None)
    return cells


def aligned(values: ArrayLike) -> list[Cell]:
    return rounded(values, decimals_for(values))


def p_values(values: ArrayLike) -> list[Cell]:
    return [PValue(p) if math.isfinite(p) else None for p in np.asarray(values, float).tolist()]


def shown(cell: Cell, digits: int = 4) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, PValue):
        return formatting.p_value(cell)
    if isinstance(cell, Rounded) and cell.decimals is not None:
        text = formatting.fixed(cell, cell.decimals)
    else:
        text = formatting.number(cell, digits)
    return f"({text})" if isinstance(cell, Bracketed) else text


def _terminal_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


@dataclass(frozen=True)
class Sheet:
    title: str
    header: list[str]
    rows: list[list[Cell]]
    note: str = ""
    digits: int = 5

    @classmethod
    def of_columns(
        cls, title: str, columns: Iterable[tuple[str, Sequence[Cell]]], note: str = ""
    ) -> "Sheet":
        header, cells = zip(*columns, strict=True)
        return cls(title, list(header), [list(row) for row in zip(*cells, strict=True)], note)

    def shown(self, cell: Cell) -> str:
        return shown(cell, self.digits)

    def as_text(self) -> str:
        cells = ([formatting.hyphenated(self.shown(cell)) for cell in row] for row in self.rows)
        lines = [self.header, *cells]
        lengths = [[_terminal_width(cell) for cell in line] for line in lines]
        widths = [max(column) for column in zip(*lengths, strict=True)]
        padded = (
            "  ".join(
                cell + " " * (width - length) if at == 0 else " " * (width - length) + cell
                for at, (cell, length, width) in enumerate(zip(line, sizes, widths, strict=True))
            )
            for line, sizes in zip(lines, lengths, strict=True)
        )
        return "\n".join(part.rstrip() for part in (self.title, *padded, self.note) if part.strip())

    def _in_full(self) -> list[Cells]:
        """The columns with every digit, under the header if there is one."""

        def spelled(cell: Cell) -> str:
            return "" if cell is None else cell if isinstance(cell, str) else formatting.exact(cell)

        lines = [*[self.header] * any(self.header), *(map(spelled, row) for row in self.rows)]
        return [arrow.strings(column) for column in zip(*lines, strict=True)]

    def as_tsv(self) -> str:
        return delimited_lines(self._in_full(), "\t", "\n").decode()

    def as_html(self, *, for_spreadsheet: bool = False) -> str:
        """Rounded as on screen. The clipboard's goes to word processors and spreadsheets alike."""
        sides = [
            "left" if all(isinstance(cell, str) for cell in column) else "right"
            for column in zip(*self.rows, strict=True)
        ]

        def line(tag: str, cells: Sequence[Cell]) -> str:
            parts = []
            for cell, side in zip(cells, sides, strict=True):
                text = self._pasteable(cell) if for_spreadsheet else self.shown(cell)
                style = _AS_TEXT if for_spreadsheet and isinstance(cell, Bracketed) else ""
                parts.append(f'<{tag} align="{side}"{style}>{html.escape(text)}</{tag}>')
            return f"<tr>{''.join(parts)}</tr>"

        head = line("th", self.header) if any(self.header) else ""
        return f"<table>{head}{''.join(line('td', row) for row in self.rows)}</table>"

    def _pasteable(self, cell: Cell) -> str:
        """A spreadsheet must not run a name as a formula, nor take a number for text."""
        if isinstance(cell, str):
            return str(with_formula_guard(arrow.strings([cell]))[0])
        return formatting.hyphenated(self.shown(cell))
