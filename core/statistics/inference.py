"""Tests and intervals for the exact fit. What is undefined is None."""

import math
from dataclasses import dataclass, field

import numpy as np

from core.arrays import Floats, row_norms
from core.i18n import tr
from core.least_squares.exact import ExactFit
from core.model.terms import Inputs


@dataclass(frozen=True)
class JointTest:
    """Wald's test that several coefficients are all 0."""

    name: str
    df: int
    f_value: float | None = None
    p_value: float | None = None


@dataclass(frozen=True)
class Inference:
    level: float
    vifs: list[float | None]
    whole_model: JointTest  # of every term but the intercept
    why_undefined: str
    joint_tests: list[JointTest] = field(default_factory=list)  # each x, then each interaction
    adjusted_r_squared: float | None = None
    t_values: Floats | None = None
    p_values: Floats | None = None
    lower: Floats | None = None
    upper: Floats | None = None


def critical_t(df: int, level: float) -> float:
    from scipy import special

    return float(special.stdtrit(df, (1 + level) / 2))


def two_sided_p(df: int, t_values: Floats) -> Floats:
    from scipy import special

    return np.asarray(2 * special.stdtr(df, -np.abs(t_values)))


def f_test(name: str, f_value: float, df: int, test_df: int) -> JointTest:
    from scipy import special

    return JointTest(name, df, f_value, float(special.fdtrc(df, test_df, f_value)))


def infer(exact: ExactFit, level: float) -> Inference:
    basis, errors = exact.basis, exact.std_errors
    t_values = p_values = lower = upper = None
    if errors is not None:
        margins = critical_t(exact.test_df, level) * errors
        lower, upper = exact.coefficients - margins, exact.coefficients + margins
        if exact.sse:
            t_values = exact.coefficients / np.where(errors > 0, errors, np.nan)
            p_values = two_sided_p(exact.test_df, t_values)
    return Inference(
        level=level,
        vifs=_vifs(exact),
        whole_model=_whole_model(exact),
        why_undefined=why_undefined(exact),
        joint_tests=[
            wald_test(exact, basis.effect_name(features), terms)
            for features, terms in basis.effects.items()
        ],
        adjusted_r_squared=adjusted_r_squared(exact),
        t_values=t_values,
        p_values=p_values,
        lower=lower,
        upper=upper,
    )


def adjusted_r_squared(exact: ExactFit) -> float | None:
    if exact.residual_sd is None or not exact.sst:
        return None
    total_df = exact.row_count - exact.basis.intercept
    return 1 - exact.sse / exact.residual_df / (exact.sst / total_df)


def why_undefined(exact: ExactFit) -> str:
    if not exact.sst:
        return tr("y is the same in every row, so R² and the tests are undefined.")
    if exact.penalty.strength:
        return tr(
            "A penalty pulls the coefficients toward 0 on purpose, so the usual standard errors, "
            "tests and intervals do not apply."
        )
    if not exact.loss.is_squared:
        return tr("Standard errors, tests and intervals are worked out only for the squared error.")
    if not exact.residual_df:
        return tr(
            "There are as many terms as rows, which leaves no residual degrees of freedom to "
            "estimate the error from."
        )
    if exact.covariance_factor is None:
        return exact.error_kind.why_undefined()
    return "" if exact.sse else tr("The fit is perfect, so there is no error to test against.")


def _whole_model(exact: ExactFit) -> JointTest:
    name, terms = tr("All terms"), list(range(int(exact.basis.intercept), exact.basis.size))
    if not exact.error_kind.assumes_equal_variance or not exact.residual_sd:
        return wald_test(exact, name, terms)
    f_value = exact.ssr / len(terms) / exact.residual_sd**2  # the same, with every digit
    return f_test(name, f_value, len(terms), exact.test_df)


def wald_test(exact: ExactFit, name: str, terms: list[int]) -> JointTest:
    """That the coefficients at these positions are all 0."""
    # The same hypothesis in the basis, where high powers are not nearly parallel.
    to_terms = exact.basis.to_terms[terms]
    hypothesis = np.linalg.solve(to_terms[:, terms], to_terms)
    hypothesis[:, terms] = np.eye(len(terms))
    return _wald(exact, name, hypothesis)


def wald_test_of(exact: ExactFit, name: str, contrasts: Floats) -> JointTest:
    """That each row of `contrasts`, times the coordinates, is 0. Rows may repeat each other."""
    fit = exact.least_squares
    if not np.isfinite(contrasts).all():
        return JointTest(name, len(contrasts))
    _, sizes, directions = np.linalg.svd(contrasts @ fit.inverse_factor, full_matrices=False)
    return _wald(exact, name, directions[sizes > 1e-9 * sizes[0]] @ fit.factor)


def _wald(exact: ExactFit, name: str, hypothesis: Floats) -> JointTest:
    df = len(hypothesis)
    if exact.covariance_factor is None or not exact.residual_sd or not df:
        return JointTest(name, df)
    factor = np.linalg.qr((hypothesis @ exact.covariance_factor).T).R
    classical = (
        exact.residual_sd * np.linalg.qr((hypothesis @ exact.least_squares.inverse_factor).T).R
    )
    if (np.abs(np.diag(factor)) <= 1e-9 * np.abs(np.diag(classical))).any():
        return JointTest(name, df)  # The covariance is singular, as with more terms than clusters.
    scores = np.linalg.solve(factor.T, hypothesis @ exact.coordinates)
    return f_test(name, math.hypot(*scores) ** 2 / df, df, exact.test_df)


def _vifs(exact: ExactFit) -> list[float | None]:
    """Each term's variance over the part of it that the others leave unexplained."""
    fit, skipped = exact.least_squares, int(exact.basis.intercept)
    if fit.rank < fit.basis.size:  # Some are infinite.
        return [None] * fit.basis.size
    sizes = row_norms((fit.factor @ fit.basis.from_terms)[skipped:].T)
    inflation = ((sizes * fit.error_scales) ** 2).tolist()
    return [None, *inflation[1:]] if exact.basis.intercept else inflation


def squared_lengths(exact: ExactFit, inputs: Inputs, matrix: Floats) -> Floats:
    """‖b·matrix‖² for the basis b at each row of `inputs`."""
    result = np.empty(len(inputs[0]))
    for rows in exact.basis.blocks(len(result)):
        turned = matrix.T @ exact.basis.evaluate(inputs, rows)
        result[rows] = np.einsum("ij,ij->j", turned, turned)
    return result


def margins(exact: ExactFit, block: Floats, level: float) -> tuple[Floats, Floats] | None:
    """Half the width of the confidence interval, and of the prediction interval, for each column
    of `block`: the basis at a row, or a mean of such."""
    if exact.covariance_factor is None or (row_sd := exact.row_sd) is None:
        return None
    errors, t = row_norms(block.T @ exact.covariance_factor), critical_t(exact.test_df, level)
    return t * errors, t * np.hypot(errors, row_sd)
