from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

from core.errors import UserError
from core.problem import pose
from core.statistics.diagnostics import diagnose
from core.statistics.inference import infer
from core.statistics.prediction import predict
from core.table.edits import Sort
from tests.helpers import in_fractions, problem_of


def assert_digits(problem, rows, y, digits):
    exact, expected = problem.exact, in_fractions(rows, y)
    found = (exact.coefficients, exact.std_errors, exact.residual_sd, exact.r_squared)
    for got, wanted in list(zip(found, expected, strict=True))[: 3 + problem.spec.intercept]:
        assert got == pytest.approx(wanted, rel=10.0**-digits, abs=0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("degree", "offset", "spread", "noise"),
    [
        (10, -6, 3, 1e-3),
        (10, 2000, 20, 1),
        (5, 10, 10, 1e4),
        (3, 1e9, 1e3, 1e-9),
        (1, 1.7e12, 1e3, 1),
    ],
)
@pytest.mark.parametrize("skewed", [False, True])
def test_ill_conditioned_polynomials_have_13_digits(
    seed, intercept, degree, offset, spread, noise, skewed
):
    random = np.random.default_rng(seed)
    u = random.exponential(0.5, 50) if skewed else random.uniform(-1, 1, 50)
    x, y = offset + spread * u, 5 + u + noise * random.normal(size=50)
    rows = [[Fraction(value) ** power for power in range(1 - intercept, degree + 1)] for value in x]
    assert_digits(problem_of(y, degree, intercept, x=x), rows, y, 13)


@pytest.mark.parametrize("gap", [1e-3, 1e-8])
def test_nearly_collinear_columns_have_13_digits(gap):
    random = np.random.default_rng(0)
    a = random.normal(1000, 1, 40)
    b, y = 3 * a + gap * random.normal(size=40), a + random.normal(size=40)
    rows = [[Fraction(1), Fraction(p), Fraction(q)] for p, q in zip(a, b, strict=True)]
    assert_digits(problem_of(y, a=a, b=b), rows, y, 13)


@pytest.mark.parametrize(("degree", "noise"), [(1, 1), (1, 1e-3), (1, 1e-9), (4, 0.1)])
def test_large_tables_keep_11_digits_on_every_route(degree, noise):
    random = np.random.default_rng(0)
    x = random.integers(1000, 2000, 12_000)
    y = 0.5 + x / 300 + noise * random.normal(size=len(x))
    rows = [[Fraction(int(value) ** power) for power in range(degree + 1)] for value in x]
    assert_digits(problem_of(y, degree, x=x), rows, y, 11)


@pytest.mark.parametrize("intercept", [True, False])
def test_every_statistic_interval_and_diagnostic_matches_statsmodels(intercept):
    random = np.random.default_rng(3)
    a, b, group = random.normal(2, 1, 40), random.normal(0, 3, 40), random.choice(list("CAB"), 40)
    y = 1 + a - 0.2 * b**2 + (group == "B") + random.normal(size=40)

    def design(a, group, b):
        levels = [group == level for level in "ABC"[intercept:]]
        return np.column_stack([a**0] * intercept + [a, a**2, *levels, b, b**2])

    problem, X = problem_of(y, 2, intercept, a=a, group=group, b=b), design(a, group, b)
    exact, found, peer = (
        problem.exact,
        infer(problem.exact, 0.9),
        sm.OLS(y, X, hasconst=intercept).fit(),
    )
    rows, influence = diagnose(problem), peer.get_influence()
    prediction = predict(problem, "2; B; 1\n9\tA\t0", 0.9)
    frame = peer.get_prediction(
        design(np.array([2, 9]), np.array(["B", "A"]), np.array([1, 0]))
    ).summary_frame(0.1)
    quantiles = sm.ProbPlot(influence.resid_studentized_internal).theoretical_quantiles
    for ours, theirs in [
        (exact.coefficients, peer.params), (exact.std_errors, peer.bse),
        (found.t_values, peer.tvalues), (found.p_values, peer.pvalues),
        (np.column_stack([found.lower, found.upper]), peer.conf_int(0.1)),
        (exact.r_squared, peer.rsquared), (found.adjusted_r_squared, peer.rsquared_adj),
        (exact.residual_sd, peer.scale**0.5), (exact.sse, peer.ssr), (exact.ssr, peer.ess),
        (found.whole_model.f_value, peer.fvalue), (found.whole_model.p_value, peer.f_pvalue),
        (rows.residuals, peer.resid), (rows.leverages, influence.hat_matrix_diag),
        (rows.standardized, influence.resid_studentized_internal),
        (rows.cooks, influence.cooks_distance[0]), (np.sort(rows.normal_quantiles), quantiles),
        (prediction.fitted, frame["mean"]),
        (prediction.fitted - prediction.margins[0], frame["mean_ci_lower"]),
        (prediction.fitted + prediction.margins[1], frame["obs_ci_upper"]),
    ]:  # fmt: skip
        np.testing.assert_allclose(ours, theirs, rtol=1e-9)
    if intercept:
        assert found.vifs[1:] == pytest.approx(
            [variance_inflation_factor(X, at) for at in range(1, 7)]
        )
    assert prediction.outside.tolist() == [False, True]
    assert exact.basis.names[-4:] == ["group = B", "group = C", "b", "b²"]


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [
        ([1, 2], [3, 7], "degrees of freedom"),
        ([1, 2, 3], [0.1] * 3, "same"),
        ([1, 2, 3], [0.1, 0.2, 0.3], "perfect"),
    ],
)
def test_what_is_undefined_is_none_with_a_reason(x, y, reason):
    found = infer(problem_of(y, x=x).exact, 0.95)
    assert (found.t_values, found.whole_model.f_value) == (None, None)
    assert reason in found.why_undefined


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"x": [1], "y": [2]}, "at least 2 rows"),
        ({"x": [1, "oops"], "y": [2, 3]}, "“oops” is not a number"),
        ({"x": [0.1] * 3, "y": [1, 2, 3]}, "“x” is the same"),
        ({"x": [1, 2, 3], "y": list("abc")}, "y must be numbers"),
        ({"x": list("abc"), "y": [1, 2, 3]}, "names, not groups"),
        ({"x": [f"g{at}" for at in range(51)] * 2, "y": range(102)}, "50 at most"),
        ({"x": [1, 2, 3] * 2, "y": range(6), "degree": 3}, "lower degree"),
        (
            {"c": [0.1, 7.3, 20, 31], "f": [32.18, 45.14, 68, 87.8], "y": range(4)},
            "“f” is determined by “c”",
        ),
        ({"x": [1e300, 2e300], "y": [1, 2]}, "Change its units"),
        ({"x": [1, 2], "y": [1e-300, 2e-300]}, "Change its units"),
        ({**{f"x{at}": [1, 2, 3] for at in range(20)}, "y": [1, 2, 3], "degree": 10}, "201 terms"),
    ],
)
def test_a_model_that_cannot_be_fitted_names_the_cause(columns, cause):
    with pytest.raises(UserError, match=cause):
        problem_of(**columns)


def test_sorting_leaves_the_problem_the_same_and_editing_does_not():
    random = np.random.default_rng(0)
    x, y = random.normal(size=(2, 200))
    problem = problem_of(y, x=x)
    assert problem.exact.same_problem(pose(Sort(1).apply(problem.table), problem.spec).exact)
    y[7] += 1e-6
    assert not problem.exact.same_problem(problem_of(y, x=x).exact)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1", "one value for each"), ("x; A", "not a number"), ("1; Z", "no value “Z”")],
)
def test_a_bad_prediction_names_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        predict(problem_of([1, 2, 4, 3], x=[1, 2, 3, 5], g=list("AABB")), text, 0.95)
