"""The stray cells of an xlsx sheet, which calamine must not be shown."""

import re
import zipfile

import numpy as np

from core.errors import UserError
from core.i18n import tr
from core.importing.sheet_facts import repacked
from core.importing.xlsx import is_costly, member_of, place_of
from core.limits import check_size

_LARGEST_AREA = 100_000_000  # cells; calamine refuses more
_FAR_ROWS, _FAR_COLUMNS = 1_000, 50
_CELL = rb'<(?:\w+:)?c (?=[^>]*?\br="([A-Z]+)(\d+)")[^>]*(?<!/)>'
_CELL_END = rb"</(?:\w+:)?c>"


def without_far_cells(archive: zipfile.ZipFile, name: str) -> tuple[bytes, list[str]] | None:
    """A copy of the workbook less a sheet's few cells that lie far from the rest, and their names.

    calamine holds a sheet as one rectangle, so a single such cell could take gigabytes.
    """
    member = member_of(archive, name)
    sheet = archive.read(member)
    found = re.findall(_CELL, sheet)
    if not found:
        return None
    places = np.array([place_of(*one) for one in found])
    if not is_costly(places.max(axis=0).tolist(), len(sheet)):
        return None
    is_far = _are_far(places[:, 0], _FAR_ROWS) | _are_far(places[:, 1], _FAR_COLUMNS)
    last_row, last_column = places[~is_far].max(axis=0, initial=0).tolist()
    check_size(columns=last_column + 1)
    if (last_row + 1) * (last_column + 1) > _LARGEST_AREA:
        raise UserError(tr("The sheet is past the limit of 100 million cells."))
    far = dict.fromkeys(found[at] for at in np.flatnonzero(is_far))
    whole_cell = re.compile(_CELL + b".*?" + _CELL_END, re.DOTALL)
    sheet = whole_cell.sub(lambda cell: b"" if cell.groups() in far else cell[0], sheet)
    return repacked(archive, member, sheet), [b"".join(one).decode() for one in far]


def _are_far(positions: np.ndarray, gap: int) -> np.ndarray:
    """The cells past the first wide gap that most of the cells come before."""
    used = np.unique(positions)
    for end in used[:-1][np.diff(used) > gap]:
        if np.mean(positions <= end) >= 0.5:
            return positions > end
    return np.zeros(len(positions), bool)
