"""ŷ from the exact fit for x values that the user types or pastes."""

import re
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Mask
from core.errors import UserError
from core.formatting import listing, quoted
from core.i18n import tr
from core.least_squares.inference import margins
from core.model.terms import Feature, Inputs
from core.problem import Problem
from core.table import arrow


@dataclass(frozen=True, eq=False)
class Prediction:
    entries: list[list[str]]  # as typed, one list per row
    inputs: Inputs
    fitted: Floats
    margins: tuple[Floats, Floats] | None  # for the mean, and for one new row
    outside: Mask  # some x is beyond the range of the data
    level: float


def predict(problem: Problem, text: str, level: float) -> Prediction | None:
    """`text` has a line per prediction, with a value for each x. None if it has no lines."""
    features = problem.basis.features
    entries = [_split(line, len(features)) for line in text.splitlines() if line.strip()]
    if len(features) == 1:
        entries = [[value] for entry in entries for value in entry]
    if entries and entries[0] == [feature.name for feature in features]:
        del entries[0]
    if not entries:
        return None
    for entry in entries:
        if len(entry) != len(features):
            raise UserError(
                tr(
                    "{line} needs one value for each of {names}, separated by semicolons.",
                    line=quoted("; ".join(entry)),
                    names=listing([quoted(feature.name) for feature in features]),
                )
            )
    columns = zip(features, zip(*entries, strict=True), strict=True)
    inputs = [_read(problem, feature, texts) for feature, texts in columns]
    outside = np.any(
        [
            (x < low) | (x > high)
            for x, (low, high) in zip(inputs, problem.data.x_extents, strict=True)
        ],
        axis=0,
    )
    with np.errstate(all="ignore"):
        fitted = problem.basis.predict(inputs, problem.exact.coordinates)
        widths = margins(problem.exact, inputs, level)
    if not (np.abs([fitted, *(widths or ())]) < 1e150).all():
        raise UserError(tr("A value is too far from the data to compute with."))
    return Prediction(entries, inputs, fitted, widths, outside, level)


def _split(line: str, wanted: int) -> list[str]:
    """Tabs and semicolons always separate; commas and spaces only when the count calls for it."""
    for separator in (r"[\t;；]", r", |，", ",", r"\s+"):
        values = [value.strip() for value in re.split(separator, line.strip()) if value.strip()]
        if len(values) == wanted or (len(values) > 1 and "\\t" in separator):
            return values
    return [line.strip()]


def _read(problem: Problem, feature: Feature, texts: tuple[str, ...]) -> np.ndarray:
    if feature.levels:
        for text in set(texts) - set(feature.levels):
            raise UserError(
                tr(
                    "{name} has no value {cell}. Its values are: {levels}.",
                    name=quoted(feature.name),
                    cell=quoted(text),
                    levels=listing(feature.levels, 12),
                )
            )
        return np.array([feature.levels.index(text) for text in texts])
    values = problem.table[feature.name].style.parse(arrow.strings(texts))
    if np.isnan(values).any():
        cell = quoted(texts[int(np.isnan(values).argmax())])
        raise UserError(
            tr("{cell} is not a date.", cell=cell)
            if feature.is_date
            else tr("{cell} is not a number.", cell=cell)
        )
    return values
