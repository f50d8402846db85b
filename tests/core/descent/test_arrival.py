"""With the default settings, Train reaches every least-squares and ridge fit that exists."""

import numpy as np
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from core.descent.settings import Settings
from core.descent.training import finish
from core.descent.verdict import judge
from core.errors import UserError
from core.model.spec import Spec
from core.planning import make_plan
from tests.helpers import table_of


def arrived(plan):
    finish(run := plan.new_run(), plan.problem, plan.settings.iterations)
    assert plan.settings.iterations <= 20_000
    assert judge(run).converged_at is not None
    return run


@st.composite
def models(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    rows, unit = draw(st.sampled_from([14, 60])), draw(st.sampled_from([1e-6, 1, 1e5]))
    u = random.uniform(-1, 1, rows)
    x = (draw(st.sampled_from([0, 2, 200, 1e5])) + u) * unit
    z = u + draw(st.sampled_from([1, 1e-3, 1e-7])) * random.normal(size=rows)
    y = draw(st.sampled_from([0, 1e4, 1e7])) + np.sin(3 * u) + random.normal(0, 0.1, rows)
    table = table_of(x=x, z=z, city=list("ab") * (rows // 2), n=random.lognormal(0, 2, rows), y=y)
    spec = Spec(
        x=("x", *draw(st.sampled_from([(), ("z",), ("city",), ("z", "city")]))),
        y="y",
        degrees=(("x", draw(st.integers(1, 10))),),
        intercept=draw(st.sampled_from([True, True, False])),
        interactions=draw(st.sampled_from([(), (("x", "city"),)])),
        weights=draw(st.sampled_from([None, "n"])),
        penalty=draw(st.sampled_from(["none", "ridge"])),
        strength=draw(st.sampled_from([1e-9, 1e-3, 1, 1e9])),
        penalise_scaled=draw(st.booleans()),
    )
    return table, spec


@given(models())
def test_every_model_with_an_exact_fit_converges_within_20_000_epochs(model):
    try:
        plan = make_plan(*model, Settings())
    except UserError:
        reject()
    arrived(plan)


def test_degree_ten_far_from_zero_arrives_at_numpys_curve():
    """NIST's Filip is such a model."""
    random = np.random.default_rng(0)
    x = random.uniform(-9, -3, 82)
    y = 0.85 + 0.07 * np.tanh(x + 6) + random.normal(0, 0.003, 82)
    plan = make_plan(table_of(x=x, y=y), Spec(("x",), "y", 10), Settings())
    run = arrived(plan)
    fitted = plan.problem.basis.predict([x], run.objective.to_basis @ run.position.theta)
    assert fitted == pytest.approx(np.polynomial.Chebyshev.fit(x, y, 10)(x), abs=2e-5)
    assert "decorrelated" in plan.scaling_note


@pytest.mark.parametrize(
    ("degree", "chosen"),
    [(2, {}), (9, {"auto_rate": False}), (9, {"auto_iterations": False}), (9, {"scale": False})],
)
def test_auto_decorrelates_only_when_it_must_and_may(degree, chosen):
    x = np.linspace(0, 1, 30)
    plan = make_plan(table_of(x=x, y=np.sin(6 * x)), Spec(("x",), "y", degree), Settings(**chosen))
    assert (plan.settings.decorrelate, plan.scaling_note) == (False, "")
