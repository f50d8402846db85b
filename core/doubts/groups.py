"""Doubts about the groups that a text column makes."""

import re
import unicodedata
from collections import defaultdict

import numpy as np

from core.doubts.doubt import Doubt, choosing
from core.formatting import listing, quoted
from core.i18n import tr
from core.table import arrow
from core.table.edits import ReplaceTexts
from core.table.table import Table

_MOST_GROUPS = 2_000  # With more, they are names.


def several_spellings(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if not column.is_text or len(column.categories[0]) > _MOST_GROUPS:
        return None
    texts, index = column.categories
    counts = np.bincount(index[table.included & column.present], minlength=len(texts))
    commonest_first = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    spellings = defaultdict(list)
    for text in arrow.take(texts, commonest_first).to_pylist():
        spellings[_essence(text)].append(text)
    for initial, word in _initials(list(spellings)).items():
        spellings[word] += spellings.pop(initial)
    alike = [found for found in spellings.values() if len(found) > 1]
    if not alike:
        return None
    text = tr(
        "{name} seems to spell one group in several ways, and each counts as a group of its own: "
        "{cells}.",
        name=quoted(column.name),
        cells=listing([" / ".join(map(quoted, found[:3])) for found in alike], 3),
    )
    merging = ReplaceTexts(at, {other: found[0] for found in alike for other in found[1:]})
    return Doubt(f"spellings:{column.name}", text, tr("Merge them"), merging)


def _essence(text: str) -> str:
    """What Full-time, full time and Fulltime share; or Zürich and Zurich; or 北京 and 北京市."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    letters = re.sub(r"(?<=[^\W\d])[-_.'’](?=[^\W\d])|\.$|\s", "", letters)
    return re.sub(r"(?<=..)[市省]$|(?<=^[男女])性$", "", letters)


def _initials(essences: list[str]) -> dict[str, str]:
    """F and M beside Female and Male, if every single letter starts just one word."""
    letters = [one for one in essences if len(one) == 1 and one.isascii() and one.isalpha()]
    words = {
        letter: [one for one in essences if one.startswith(letter) and one[1:].isalpha()]
        for letter in letters
    }
    if any(len(found) != 1 or len(found[0]) < 3 for found in words.values()):
        return {}
    return {letter: found[0] for letter, found in words.items()}


def na_as_a_group(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if not column.is_text or not column.style.na_is_group:
        return None
    if not (arrow.among(column.cells, ["NA"]) & table.included).any():
        return None
    text = tr(
        "“NA” in {name} is taken as a group, such as North America, since the others are codes.",
        name=quoted(column.name),
    )
    remedy = choosing(table, at, missing=(*column.chosen.missing, "NA"))
    return Doubt(f"NA:{column.name}", text, tr("Treat it as missing"), remedy)
