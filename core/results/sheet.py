"""A small table of results, and its forms for the terminal, the clipboard and HTML."""

import html
import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from core import formatting
from core.arrays import Floats
from core.table import arrow
from core.table.arrow import Cells
from core.table.writer import delimited_lines, with_formula_guard

_AS_TEXT = " style=\"mso-number-format:'\\@'\""  # or Excel reads (0.5) as −0.5


class PValue(float):
    """Shown with few digits, and never as a flat 0."""


class Brief(float):
    """Shown with three digits, which leaves room for the figures that need more."""


class Bracketed(float):
    """A standard error, shown in brackets beneath its estimate."""


Cell: TypeAlias = str | float | int | None


def cells_of(values: Floats | None, count: int, kind: type[float] = float) -> list[Cell]:
    """None for each value that does not exist."""
    if values is None:
        return [None] * count
    return [kind(value) if math.isfinite(value) else None for value in values.tolist()]


def _terminal_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


@dataclass(frozen=True)
class Sheet:
    title: str
    header: list[str]
    rows: list[list[Cell]]
    note: str = ""
    digits: int = 5

    def shown(self, cell: Cell) -> str:
        if isinstance(cell, PValue):
            return formatting.number(cell, 2) if cell > 1e-300 else "< 1e−300"
        if isinstance(cell, Bracketed):
            return f"({formatting.number(cell, 3)})"
        digits = 3 if isinstance(cell, Brief) else self.digits
        return cell if isinstance(cell, str) else formatting.number(cell, digits)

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
