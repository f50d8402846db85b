"""A model written out: briefly for the screen, and in full for copying."""

import math
from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np

from core import formatting, notation
from core.arrays import Floats, row_norms
from core.i18n import tr
from core.least_squares.basis import Basis
from core.least_squares.exact import ExactFit
from core.model.terms import Factor, Feature, Term

_MOST_CANCELLATION = 1e7


def term_names(basis: Basis) -> list[str]:
    """The terms as a table of results lists them."""
    names = basis.names
    if basis.is_line:
        names[-1] = tr("Slope")
    if basis.intercept:
        names[0] = tr("Intercept")
    return names


def r_squared_name(basis: Basis) -> str:
    return "R²" if basis.intercept else tr("R² (uncentred)")


def symbols(basis: Basis, *, scaled: bool = False) -> list[str]:
    """The coefficients' names in the formulas; with `scaled`, those of θ."""
    return notation.symbols(basis.size, basis.intercept, scaled=scaled)


def brief(exact: ExactFit, coefficients: Floats, most_terms: int = 6) -> str:
    """ŷ = …, with as many digits as it takes to trace the curve; cut short after `most_terms`."""
    basis = exact.basis
    digits = min(15, max(4, 2 + math.ceil(math.log10(_cancellation(exact)))))
    parts = [
        (value, _brief_term(basis, term))
        for value, term in zip(coefficients.tolist(), basis.terms, strict=True)
    ]
    shown = parts[::-1] if basis.is_line else parts[:most_terms]
    text = _sum(shown, lambda value: formatting.number(value, digits), "−")
    return f"ŷ = {text}" if len(shown) == len(parts) else f"ŷ = {text} + …"


def in_full(exact: ExactFit) -> str:
    """The exact fit with every digit, in centred form where plain powers would cancel too much."""
    basis = exact.basis
    if _cancellation(exact) > _MOST_CANCELLATION:
        values, terms = exact.coordinates, [_centred_term(basis, term) for term in basis.terms]
    else:
        values, terms = exact.coefficients, [_plain_term(basis, term) for term in basis.terms]
    parts = zip(values.tolist(), terms, strict=True)
    return f"{exact.y_name} = {_sum(parts, formatting.exact, '-')}"


def _cancellation(exact: ExactFit) -> float:
    """How many times larger the terms are than the variation in y that they add up to."""
    fit = exact.least_squares
    sizes = row_norms((fit.factor @ fit.basis.from_terms).T) / math.sqrt(fit.total_weight)
    return max(1.0, float(np.abs(exact.coefficients) @ sizes) / (exact.y_size or 1))


def _sum(parts: Iterable[tuple[float, str]], spell: Callable[[float], str], minus: str) -> str:
    text = " ".join(f"{minus if v < 0 else '+'} {spell(abs(v))}{term}" for v, term in parts)
    return text[2:] if text[0] == "+" else minus + text[2:]


def _brief_term(basis: Basis, term: Term) -> str:
    """What follows the coefficient: `·years²`, or ` (if city is Shanghai)`."""
    numbers, conditions = "", []
    for factor, power in Counter(term.factors).items():
        feature = basis.features[factor.feature]
        name = formatting.shortened(feature.name, 24)
        if factor.level is None:
            numbers += " x" if basis.is_curve else f"·{name}"
            numbers += formatting.superscript(power) if power > 1 else ""
        else:
            level = formatting.shortened(feature.levels[factor.level], 24)
            conditions.append(tr("{name} is {level}", name=name, level=level))
    if not conditions:
        return numbers
    return numbers + " " + tr("(if {conditions})", conditions=", ".join(conditions))


def _plain_term(basis: Basis, term: Term) -> str:
    return _product(_plain(basis.features[factor.feature], factor) for factor in term.factors)


def _centred_term(basis: Basis, term: Term) -> str:
    texts = []
    for at, factor in enumerate(term.factors):
        feature = basis.features[factor.feature]
        text = _plain(feature, factor)
        if factor.level is None:
            if at or basis.intercept:  # as in `Basis`
                text = f"({text} - {formatting.exact(feature.centre)})".replace("- -", "+ ")
            text = f"({text} / {formatting.exact(feature.scale)})"
        texts.append(text)
    return _product(texts)


def _plain(feature: Feature, factor: Factor) -> str:
    if factor.level is not None:
        return f"({feature.name} = {feature.levels[factor.level]})"
    return feature.name if feature.name.isidentifier() else f"[{feature.name}]"


def _product(texts: Iterable[str]) -> str:
    powers = Counter(texts).items()
    return "".join(f" * {text}^{power}" if power > 1 else f" * {text}" for text, power in powers)
