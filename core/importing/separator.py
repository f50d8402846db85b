"""Which character separates a text file's cells."""

import re

_MARKS = ("\t", ";", "；", "|", ",", "，", " ")  # the least likely to stand inside a cell first
_FIGURE = re.compile(r"(^|\W)\d")
_FIGURES_IN_A_ROW = re.compile(r"(^|\t) *[-+]?[\d.]+ *(?:  | (?!\d{3}\b))[-+]?[\d.]+( |\t|$)")


def find_separator(sample: str) -> str:
    """A single space stands for any run of white space."""
    if declared := re.match(r'"?sep=(.)"?\r?\n', sample):  # Excel's own hint
        return declared[1]
    lines = _telling_lines(sample)
    # Eurostat's keys, as in A,EUR,AT, would outvote the tabs between its figures.
    is_tabbed = all(re.search(r"[^,;]\t[^,;]", line) for line in lines if "," in line)
    text = "\n".join(lines)
    marks = [mark for mark in _MARKS if mark in text and not (mark == "," and is_tabbed)]
    if len(marks) < 2:
        return marks[0] if marks else ","
    if _has_no_rival(marks, lines):
        return marks[0]
    import clevercsv  # Loading it takes as long as reading a million rows.

    dialect = clevercsv.Detector().detect(text, delimiters=marks)
    return dialect.delimiter if dialect and dialect.delimiter in marks else marks[0]


def _has_no_rival(marks: list[str], lines: list[str]) -> bool:
    """Whether the likeliest mark, and no other, makes every row as wide as a header above them."""
    even = [mark for mark in marks if len({line.count(mark) for line in lines}) == 1]
    return even == marks[:1] and not _FIGURE.search(lines[0])


def _telling_lines(sample: str) -> list[str]:
    """The rows of figures and the line above them: titles and footnotes are prose.

    What is quoted, and the spaces that pad a cell, say nothing about the separator.
    """
    lines = re.sub(r'"[^"]*"', "q", sample).splitlines()
    lines = [line[:500] for line in lines[:200] if line.strip() and not line.startswith("#")]
    with_figures = [at for at, line in enumerate(lines) if _FIGURE.search(line)]
    if with_figures:
        lines = lines[max(with_figures[0] - 1, 0) : with_figures[-1] + 1]
    lines = lines[:8] + lines[8:][-40:]
    if _has_a_stray_tab(lines):
        lines = [line.replace("\t", " ") for line in lines]
    squeezed = (
        re.sub(r"[ \u3000\u00a0]+", " ", re.sub(r"""["'\\~\x00]""", "", line)) for line in lines
    )
    return [re.sub(r" ?([\t;|,]) ?", r"\1", line.strip(" ")) for line in squeezed]


def _has_a_stray_tab(lines: list[str]) -> bool:
    """1  31.5  1→sedan; figures apart by spaces, and a tab that is only more space."""
    spaced = [line for line in lines if _FIGURES_IN_A_ROW.search(line) and line.count("\t") == 1]
    is_named_by_tabs = bool(lines) and lines[0] not in spaced and " " not in lines[0]
    return 2 * len(spaced) > len(lines) and not is_named_by_tabs
