"""Finding a term that the terms before it already determine, and naming the cause."""

import math

import numpy as np

from core.arrays import Floats, Mask, row_norms
from core.errors import UserError
from core.formatting import listing, quoted
from core.i18n import tr
from core.least_squares.basis import Basis
from core.least_squares.factor import EPSILON
from core.model.dataset import Dataset


def first_collinear(basis: Basis, full: Floats, row_count: int, among: Mask) -> int | None:
    """`full` is the factor of [basis, y]. Its diagonal holds what each term adds of its own."""
    factor = full[:-1, :-1]
    # A column far from zero carries rounding that is large beside its spread.
    rounding = max(8 * EPSILON * abs(f.centre) / f.scale for f in basis.features)
    tolerance = min(max(1e-13 * math.sqrt(row_count), 1e-12, rounding), 1e-4)
    found = np.flatnonzero(among & (np.diag(factor) <= tolerance * row_norms(factor.T)))
    return int(found[0]) if len(found) else None


def refusal(basis: Basis, data: Dataset, factor: Floats, at: int) -> UserError:
    term, norms = basis.terms[at], row_norms(factor.T)
    if len(term.features) > 1:
        return UserError(_why_no_interaction(basis, data, *term.features))
    shares = np.abs(np.linalg.solve(factor[:at, :at], factor[:at, at])) * norms[:at]
    involved = (basis.terms[other].features for other in np.flatnonzero(shares > 1e-6 * norms[at]))
    others = [one for one in dict.fromkeys(involved) if one not in ((), term.features)]
    if others:
        return UserError(
            tr(
                "{name} is determined by {others}, so their effects cannot be told apart. "
                "Leave one of them out, or choose ridge.",
                name=quoted(term.name),
                others=listing([quoted(basis.effect_name(one)) for one in others]),
            )
        )
    return UserError(
        tr(
            "{name} has too few different values for this degree. Choose a lower degree.",
            name=quoted(basis.effect_name(term.features)),
        )
    )


def _why_no_interaction(basis: Basis, data: Dataset, first: int, second: int) -> str:
    name = quoted(basis.effect_name((first, second)))
    if not basis.features[first].levels:
        first, second = second, first
    groups, other = basis.features[first], basis.features[second]
    for code, level in enumerate(groups.levels):
        values, group = data.inputs[second][data.inputs[first] == code], f"{groups.name} = {level}"
        if lacking := [text for at, text in enumerate(other.levels) if at not in values]:
            return tr(
                "No row in use has {group} with {other}, so {name} cannot be fitted. Leave this "
                "interaction out, or merge some groups.",
                group=quoted(group),
                other=quoted(f"{other.name} = {lacking[0]}"),
                name=name,
            )
        if not other.levels and np.ptp(values) == 0:
            return tr(
                "{other} is the same in every row with {group}, so that group has no slope of its "
                "own. Leave the interaction {name} out.",
                other=quoted(other.name),
                group=quoted(group),
                name=name,
            )
    return tr(
        "The rows cannot tell the effect of {name} from the other terms. Leave this interaction "
        "out.",
        name=name,
    )
