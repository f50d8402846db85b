"""Tests and intervals for the exact fit. What is undefined is None."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.i18n import tr
from core.least_squares.basis import Inputs
from core.least_squares.exact import ExactFit
from core.least_squares.factor import row_norms


@dataclass(frozen=True)
class Inference:
    level: float
    t_values: Floats | None
    p_values: Floats | None
    lower: Floats | None
    upper: Floats | None
    vifs: list[float | None]
    model_df: int
    adjusted_r_squared: float | None
    f_value: float | None
    f_p_value: float | None
    why_undefined: str


def critical_t(exact: ExactFit, level: float) -> float:
    from scipy import special

    return float(special.stdtrit(exact.residual_df, (1 + level) / 2))


def infer(exact: ExactFit, level: float) -> Inference:
    from scipy import special

    df, errors = exact.residual_df, exact.std_errors
    model_df = exact.basis.size - exact.basis.intercept
    t_values = p_values = lower = upper = adjusted = f_value = f_p_value = None
    if errors is not None:
        margins = critical_t(exact, level) * errors
        lower, upper = exact.coefficients - margins, exact.coefficients + margins
        if exact.sst:
            adjusted = 1 - exact.sse / df / (exact.sst / (df + model_df))
        if exact.sse:
            t_values = exact.coefficients / errors
            p_values = 2 * special.stdtr(df, -np.abs(t_values))
            f_value = exact.ssr / model_df / (exact.sse / df)
            f_p_value = float(special.fdtrc(model_df, df, f_value))
    return Inference(
        level,
        t_values,
        p_values,
        lower,
        upper,
        _vifs(exact),
        model_df,
        adjusted,
        f_value,
        f_p_value,
        why_undefined(exact),
    )


def why_undefined(exact: ExactFit) -> str:
    if not exact.sst:
        return tr("y is the same in every row, so R² and the tests are undefined.")
    if not exact.residual_df:
        return tr(
            "There are as many terms as rows, which leaves no residual degrees of freedom to "
            "estimate the error from."
        )
    return "" if exact.sse else tr("The fit is perfect, so there is no error to test against.")


def _vifs(exact: ExactFit) -> list[float | None]:
    """Each term's spread over the part of it that the others leave unexplained."""
    basis, skipped = exact.basis, int(exact.basis.intercept)
    spreads = row_norms((exact.factor @ basis.from_terms)[skipped:].T)
    inflation = (spreads * exact.error_scales) ** 2
    return [None] * skipped + inflation[skipped:].tolist()


def leverages(exact: ExactFit, inputs: Inputs) -> Floats:
    """xᵀ(XᵀX)⁻¹x for each row of `inputs`."""
    result = np.empty(len(inputs[0]))
    for rows in exact.basis.blocks(len(result)):
        whitened = exact.inverse_factor.T @ exact.basis.evaluate(inputs, rows)
        result[rows] = np.einsum("ij,ij->j", whitened, whitened)
    return result


def margins(exact: ExactFit, inputs: Inputs, level: float) -> tuple[Floats, Floats] | None:
    """Half the width of the confidence interval, and of the prediction interval, at each row."""
    if exact.residual_sd is None:
        return None
    leverage, unit = leverages(exact, inputs), critical_t(exact, level) * exact.residual_sd
    return unit * np.sqrt(leverage), unit * np.sqrt(1 + leverage)
