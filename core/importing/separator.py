"""Which character separates a text file's cells."""

import re

_MARKS = ("\t", ";", "；", "|", "，", ",")  # the least likely to stand inside a cell first
_FIGURE_WITH_COMMAS = re.compile(r"[^\w,]*(\d+,\d+|\d{1,3}([,.]\d{3})+([.,]\d+)?)[^\w,]*")


def find_separator(sample: str) -> str:
    """A single space stands for any run of white space."""
    if declared := re.match(r'"?sep=(.)"?\r?\n', sample):  # Excel's own hint
        return declared[1]
    lines = [line[:2000] for line in sample.splitlines() if line.strip() and line[0] != "#"][:200]
    bare = [re.sub(r'"[^"]*"', "q", line) for line in lines]
    # Rows of figures say most: titles and footnotes are prose, full of spaces and commas.
    rows = [line for line in bare if re.search(r"(^|\W)\d", line)][-60:] or bare
    offered = [mark for mark in _MARKS if 2 * sum(mark in row for row in rows) >= max(len(rows), 1)]
    if "\t" in offered and _are_spaced([row for row in rows if "\t" not in row], rows):
        return " "
    if offered in ([], [","]):
        is_spaced = not offered or (
            _are_spaced(rows, rows) and not _has_heading_with(",", bare, rows)
        )
        return " " if is_spaced and any(len(row.split()) > 1 for row in rows) else ","
    if len(offered) == 1 or _has_heading_with(offered[0], bare, rows):
        return offered[0]
    import clevercsv  # Slow to load, and most files leave no choice.

    dialect = clevercsv.Detector().detect("\n".join(lines[-60:]), delimiters=offered)
    return dialect.delimiter if dialect and dialect.delimiter in offered else offered[0]


def _has_heading_with(mark: str, lines: list[str], rows: list[str]) -> bool:
    """Whether the line above the rows has `mark` too, and not as prose has its commas."""
    above = [line for line in lines if line not in rows and not re.search(r"(^|\W)\d", line)]
    return any(
        re.search(rf"{re.escape(mark)}\S" if mark == "," else re.escape(mark), line)
        for line in above[:5]
    )


def _are_spaced(some: list[str], rows: list[str]) -> bool:
    """Whether `some` split at spaces as the other rows do, leaving commas only inside numbers."""
    widths = {len(row.split()) for row in rows}
    words = [word for row in some for word in row.split()]
    is_even = len(widths) == 1 or all("  " in row.strip() for row in some)
    is_clean = all("," not in word or _FIGURE_WITH_COMMAS.fullmatch(word) for word in words)
    return bool(some) and min(widths) > 1 and is_even and is_clean
