"""A model written out: briefly for the screen, and in full for copying."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from core import formatting
from core.arrays import Floats
from core.i18n import tr
from core.least_squares.basis import Basis
from core.least_squares.exact import ExactFit
from core.least_squares.factor import row_norms


def term_names(basis: Basis) -> list[str]:
    """The terms as a table of results lists them."""
    names = [tr("Slope")] if basis.is_line else basis.terms[int(basis.intercept) :]
    return [tr("Intercept")] * basis.intercept + names


def r_squared_name(basis: Basis) -> str:
    return "R²" if basis.intercept else tr("R² (uncentred)")


def symbols(basis: Basis) -> list[str]:
    """The coefficients' names in the formulas."""
    if basis.is_line:
        return ["b", "a"][not basis.intercept :]
    subscripts = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    return [f"θ{at + (not basis.intercept)}".translate(subscripts) for at in range(basis.size)]


def _cancellation(exact: ExactFit) -> float:
    """How many times larger the terms are than the variation in y that they add up to."""
    sizes = row_norms((exact.factor @ exact.basis.from_terms).T) / math.sqrt(exact.row_count)
    return max(1.0, float(np.abs(exact.coefficients) @ sizes) / (exact.y_size or 1))


def _sum(
    coefficients: Sequence[float], factors: Sequence[str], spell: Callable[[float], str]
) -> str:
    parts = [
        f"{'-' if value < 0 else '+'} {spell(abs(value))}{factor}"
        for value, factor in zip(coefficients, factors, strict=True)
    ]
    text = " ".join(parts)
    return text[2:] if text[0] == "+" else "-" + text[2:]


def brief(exact: ExactFit, coefficients: Floats, most_terms: int = 6) -> str:
    """ŷ = …, with as many digits as it takes to trace the curve; cut short after `most_terms`."""
    basis = exact.basis
    digits = min(15, max(4, 2 + math.ceil(math.log10(_cancellation(exact)))))
    names = basis.terms[int(basis.intercept) :]
    factors = [f"·{formatting.shortened(name, 24)}" for name in names]
    if basis.is_curve:
        factors = [
            " x" + (formatting.superscript(p) if p > 1 else "") for p in range(1, len(names) + 1)
        ]
    pairs = list(zip(coefficients.tolist(), [""] * basis.intercept + factors, strict=True))
    values, factors_shown = zip(
        *(pairs[::-1] if basis.is_line else pairs[:most_terms]), strict=True
    )
    text = _sum(values, factors_shown, lambda value: formatting.number(value, digits))
    return f"ŷ = {text.replace(' - ', ' − ')}" + (" + …" if len(pairs) > max(most_terms, 2) else "")


def in_full(exact: ExactFit) -> str:
    """The exact fit with every digit, in centred form where plain powers would cancel too much."""
    basis, is_centred = exact.basis, _cancellation(exact) > 1e7
    factors = [""] * basis.intercept
    for feature in basis.features:
        x = feature.name if feature.name.isidentifier() else f"[{feature.name}]"
        if feature.levels:
            factors += [f" * ({term})" for term in feature.terms]
            continue
        scale = formatting.exact(feature.scale)
        u = f"(({x} - {formatting.exact(feature.centre)}) / {scale})".replace("- -", "+ ")
        for power in range(1, feature.degree + 1):
            if is_centred and not basis.intercept:
                factors.append(f" * ({x} / {scale}) * {u}^{power - 1}")
            else:
                factors.append(f" * {u if is_centred else x}" + (f"^{power}" if power > 1 else ""))
    values = exact.coordinates if is_centred else exact.coefficients
    return f"{exact.y_name} = {_sum(values.tolist(), factors, formatting.exact)}"
