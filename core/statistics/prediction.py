"""ŷ from the exact fit for x values that the user types or pastes."""

import re
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Mask
from core.errors import UserError
from core.formatting import listing, quoted
from core.i18n import tr
from core.model.terms import Feature, Inputs
from core.problem import Problem
from core.statistics.inference import margins
from core.table import arrow


@dataclass(frozen=True, eq=False)
class Prediction:
    """The arrays have a value for each entry that has no complaint."""

    entries: list[list[str]]  # as typed, one list per line
    complaints: dict[int, str]  # why an entry gives no prediction, by its place
    inputs: Inputs
    fitted: Floats
    margins: tuple[Floats, Floats] | None  # for the mean, and for one new row
    outside: Mask  # some x is beyond the range of the data
    level: float

    @property
    def answered(self) -> list[int]:
        return [at for at in range(len(self.entries)) if at not in self.complaints]


def predict(problem: Problem, text: str, level: float) -> Prediction | None:
    """`text` has a line per prediction, with a value for each x. None if it has no lines.

    A bad line spoils only itself; `UserError` is raised when there is no other.
    """
    features = problem.basis.features
    entries = [_split(line, len(features)) for line in text.splitlines() if line.strip()]
    if len(features) == 1:
        entries = [[value] for entry in entries for value in entry]
    if entries and entries[0] == [feature.name for feature in features]:
        del entries[0]
    if not entries:
        return None
    inputs, complaints = _read(problem, entries)
    with np.errstate(all="ignore"):
        fitted = problem.basis.predict(inputs, problem.exact.coordinates)
        widths = margins(problem.exact, inputs, level)
        is_sound = (np.abs([fitted, *(widths or ())]) < 1e150).all(axis=0)
    for at in np.flatnonzero(~is_sound).tolist():
        complaints.setdefault(at, tr("A value is too far from the data to compute with."))
    if len(complaints) == len(entries):
        raise UserError(complaints[0])
    good = np.array([at not in complaints for at in range(len(entries))])
    inputs = [x[good] for x in inputs]
    ranges = zip(inputs, problem.data.x_extents, strict=True)
    outside = np.any([(x < low) | (x > high) for x, (low, high) in ranges], axis=0)
    widths = widths and (widths[0][good], widths[1][good])
    return Prediction(entries, complaints, inputs, fitted[good], widths, outside, level)


def _split(line: str, wanted: int) -> list[str]:
    """Tabs and semicolons always separate; commas and spaces only when the count calls for it."""

    def at(separator: str) -> list[str]:
        return [value.strip() for value in re.split(separator, line) if value.strip()]

    if len(values := at(r"[\t;；]")) > 1 or len(values) == wanted:
        return values
    splits = map(at, (", |，", ",", r"\s+"))
    return next((values for values in splits if len(values) == wanted), [line.strip()])


def _read(problem: Problem, entries: list[list[str]]) -> tuple[list[Floats], dict[int, str]]:
    """An array for each x, and the complaints."""
    features = problem.basis.features
    complaints = {
        at: tr(
            "{line} needs one value for each of {names}, separated by semicolons.",
            line=quoted("; ".join(entry)),
            names=listing([quoted(feature.name) for feature in features]),
        )
        for at, entry in enumerate(entries)
        if len(entry) != len(features)
    }
    inputs = []
    for place, feature in enumerate(features):
        texts = ["" if len(entry) != len(features) else entry[place] for entry in entries]
        inputs.append(values := _values(problem, feature, texts))
        for at in np.flatnonzero(np.isnan(values)).tolist():
            complaints.setdefault(at, _complaint(feature, texts[at]))
    return inputs, complaints


def _values(problem: Problem, feature: Feature, texts: list[str]) -> Floats:
    if feature.levels:
        codes = {level: float(at) for at, level in enumerate(feature.levels)}
        return np.array([codes.get(text, np.nan) for text in texts])
    return problem.table[feature.name].style.parse(arrow.strings(texts))


def _complaint(feature: Feature, text: str) -> str:
    if feature.levels:
        return tr(
            "{name} has no value {cell}. Its values are: {levels}.",
            name=quoted(feature.name),
            cell=quoted(text),
            levels=listing(feature.levels, 12),
        )
    if feature.is_date:
        return tr("{cell} is not a date.", cell=quoted(text))
    return tr("{cell} is not a number.", cell=quoted(text))
