"""Random models of every kind, held to statsmodels."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

from core.errors import UserError
from core.model.spec import Spec
from core.problem import pose
from core.results.equation import brief, in_full
from core.statistics.diagnostics import diagnose
from core.statistics.inference import infer, margins
from core.statistics.nesting import aic
from core.table.edits import SetIncluded
from tests.helpers import table_of

COUNT = 150
TEXTS = {"city": ["A", "B", "C"], "sex": ["F", "M"]}
NAMES = ["years", "rent", *TEXTS]


def staff(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({name: random.choice(levels, COUNT) for name, levels in TEXTS.items()})
    frame["years"], frame["rent"] = random.uniform(0, 9, COUNT), random.normal(2, 1, COUNT)
    frame["staff"] = random.integers(1, 40, COUNT)
    noise = random.normal(size=COUNT) * (1 + frame.years)
    frame["pay"] = 5 + frame.years + 2 * (frame.sex == "M") + noise
    return frame


@st.composite
def specs(draw):
    x = tuple(draw(st.lists(st.sampled_from(NAMES), min_size=1, unique=True)))
    pairs = [(a, b) for a in x for b in x if a != b]
    return Spec(
        x,
        "pay",
        intercept=draw(st.booleans()),
        degrees=tuple((name, draw(st.integers(1, 3))) for name in x if name not in TEXTS),
        references=tuple((name, draw(st.sampled_from(TEXTS[name]))) for name in x if name in TEXTS),
        interactions=tuple(
            draw(st.lists(st.sampled_from(pairs), max_size=2, unique_by=frozenset)) if pairs else ()
        ),
        weights=draw(st.sampled_from([None, "staff"])),
        errors=draw(st.sampled_from(["classical", "hc1", "hc3"])),
    )


def design(frame, spec):
    """The columns of each x and then of each interaction, written out by hand."""
    references, degrees = dict(spec.references), dict(spec.degrees)
    whole = None if spec.intercept else next((name for name in spec.x if name in TEXTS), None)

    def columns(name, degree, keeps=False):
        if name not in TEXTS:
            return [frame[name] ** power for power in range(1, degree + 1)]
        return [1.0 * (frame[name] == v) for v in TEXTS[name] if keeps or v != references[name]]

    groups = [columns(name, degrees.get(name), name == whole) for name in spec.x]
    for first, second in spec.interactions:
        groups.append([a * b for a in columns(first, 1) for b in columns(second, 1)])
    constant = [np.ones(len(frame))] if spec.intercept else []
    return np.column_stack(constant + [one for group in groups for one in group]), groups


@given(st.integers(0, 10**6), specs())
def test_any_model_matches_statsmodels(seed, spec):
    frame = staff(seed)
    X, groups = design(frame, spec)
    root = np.sqrt(frame.staff.to_numpy()) if spec.weights else np.ones(COUNT)
    y, kind = frame.pay.to_numpy(), {"classical": "nonrobust"}.get(spec.errors, spec.errors.upper())
    peer = sm.WLS(y, X, root**2, hasconst=spec.intercept).fit("qr", cov_type=kind, use_t=True)
    problem = pose(table_of(**frame), spec)
    exact, found = problem.exact, infer(problem.exact, 0.95)

    ends = spec.intercept + np.cumsum([0, *map(len, groups)])
    tests = [peer.f_test(np.eye(X.shape[1])[a:b]) for a, b in pairwise(ends)]
    influence, rows = sm.OLS(root * y, root[:, None] * X).fit().get_influence(), diagnose(problem)
    spread = np.sqrt(np.einsum("ij,jk,ik->i", X, peer.cov_params(), X))
    t = (peer.conf_int()[0, 1] - peer.params[0]) / peer.bse[0]
    for ours, theirs in [
        (exact.coefficients, peer.params), (exact.std_errors, peer.bse),
        (found.p_values, peer.pvalues), (found.lower, peer.conf_int()[:, 0]),
        (exact.r_squared, peer.rsquared), (found.adjusted_r_squared, peer.rsquared_adj),
        (exact.cost, peer.ssr / 2 / (root**2).sum()), (problem.fitted, peer.fittedvalues),
        (found.whole_model.f_value, peer.fvalue),
        ([test.f_value for test in found.joint_tests], [test.fvalue for test in tests]),
        ([test.p_value for test in found.joint_tests], [test.pvalue for test in tests]),
        (rows.cooks, influence.cooks_distance[0]),
        (rows.standardized, influence.resid_studentized_internal),
        (margins(exact, exact.basis.evaluate(problem.data.inputs), 0.95)[0], t * spread),
    ]:  # fmt: skip
        np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-12)
    assert np.column_stack(
        [t.values(problem.data.inputs) for t in exact.basis.terms]
    ) == pytest.approx(X)


def test_without_an_intercept_each_group_gets_its_own_mean():
    table = table_of(sex=list("FFMM"), pay=[100, 102, 114, 116])
    exact = pose(table, Spec(("sex",), "pay", intercept=False)).exact
    assert (exact.basis.names, exact.coefficients.tolist()) == (["sex = F", "sex = M"], [101, 115])


def test_the_whole_models_degree_passes_over_a_column_with_two_values():
    table = table_of(a=[0, 1, 0, 1, 1], b=[1, 2, 3, 4, 6], y=[3, 1, 4, 1, 5])
    assert pose(table, Spec(("a", "b"), "y", 2)).basis.names == ["intercept", "a", "b", "b²"]


def test_a_zero_or_missing_weight_leaves_its_row_out_and_a_negative_one_is_refused():
    columns, spec = {"x": [1, 2, 3, 4, 5], "y": [2, 4, 6, 50, 60]}, Spec(("x",), "y", weights="w")
    assert pose(table_of(**columns, w=[1, 2, 3, 0, ""]), spec).exact.coefficients.tolist() == [0, 2]
    with pytest.raises(UserError, match=r"negative.*row 4"):
        pose(table_of(**columns, w=[1, 2, 3, -1, 1]), spec)


def test_hc3_says_why_it_is_undefined_for_a_group_of_one():
    table = table_of(g=list("AAABBBC"), y=[1, 2, 4, 3, 5, 9, 7])
    found = infer(pose(table, Spec(("g",), "y", errors="hc3")).exact, 0.95)
    assert (found.p_values, "HC1" in found.why_undefined) == (None, True)


def test_every_row_with_its_x_gets_a_fitted_value_whether_in_use_or_not():
    table = table_of(x=[1, 2, 3, 4, 10, "", 1], g=list("AABBABC"), y=[2, 4, 7, 9, "", 1, 5])
    table = SetIncluded(np.array([6]), False).apply(table)
    fitted = pose(table, Spec(("x", "g"), "y")).fitted_by_row
    np.testing.assert_allclose(fitted, [2, 4, 7, 9, 20, np.nan, np.nan])


@pytest.mark.parametrize(("share", "count"), [(0.26, 39), (0.14, 21)])
def test_the_fit_never_sees_the_held_out_rows(share, count):
    frame = staff(0)
    spec = Spec(("years",), "pay", 2, validation=share, split_seed=3)
    held = frame.index.isin(np.random.default_rng(3).permutation(COUNT)[:count])
    curve = np.polyfit(frame.years[~held], frame.pay[~held], 2)
    errors = np.polyval(curve, frame.years[held]) - frame.pay[held]
    problem = pose(table_of(**frame), spec)
    assert problem.exact.coefficients == pytest.approx(curve[::-1])
    assert problem.validation.rmse(problem.exact.coordinates) == pytest.approx(
        np.sqrt(np.mean(errors**2))
    )


def test_groups_and_interactions_read_well():
    table = table_of(x=[0, 1, 0, 1], g=list("AABB"), y=[1, 3, 4, 5])
    spec = Spec(("x", "g"), "y", interactions=(("x", "g"),))
    exact = pose(table, spec).exact
    assert brief(exact, exact.coefficients) == "ŷ = 1 + 2·x + 3 (if g is B) − 1·x (if g is B)"
    assert in_full(exact) == "y = 1 + 2 * x + 3 * (g = B) - 1 * x * (g = B)"
    with pytest.raises(UserError, match="reference “Z”"):
        pose(table, replace(spec, references=(("g", "Z"),)))


def test_under_weights_a_new_row_has_the_mean_weight_and_aic_is_rs():
    frame = staff(4)
    peer = sm.WLS(frame.pay, sm.add_constant(frame.years), frame.staff).fit()
    ends = peer.get_prediction([1, 3], weights=frame.staff.mean()).conf_int(obs=True)[0]
    problem = pose(table_of(**frame), Spec(("years",), "pay", weights="staff"))
    block = problem.basis.evaluate([np.array([3.0])])
    assert margins(problem.exact, block, 0.95)[1] == pytest.approx(np.diff(ends) / 2)
    assert aic(problem) == pytest.approx(peer.aic + 2)  # R counts σ too.


def test_a_model_follows_a_renamed_column_in_every_role():
    def spec(name):
        pairs = {
            "degrees": ((name, 2),),
            "references": ((name, "A"),),
            "interactions": (("b", name),),
        }
        return Spec((name, "b"), name, weights=name, **pairs)

    assert spec("old").renamed({"old": "new"}) == spec("new")
