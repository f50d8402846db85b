"""Clustered standard errors against statsmodels, and the doubt that offers them."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

from core.doubts import doubts_about
from core.model.spec import Spec
from core.problem import pose
from core.statistics.inference import infer
from core.table.formula_edits import SetFilter
from core.table.stacking import Stack
from tests.helpers import after, table_of

SPEC = Spec(("x", "z"), "y", errors="clustered", cluster="city")


def panel(cities=9, rows=60):
    random = np.random.default_rng(0)
    city = random.integers(0, cities, rows)
    x, z, noise = random.normal(size=(3, rows)) + random.normal(size=(3, cities))[:, city]
    columns = {"city": [f"c{one}" for one in city], "code": city, "x": x, "z": z, "y": x + noise}
    return pd.DataFrame(columns | {"n": random.integers(1, 9, rows)})


@pytest.mark.parametrize("weights", [None, "n"])
@pytest.mark.parametrize("cluster", ["city", "code"])
@pytest.mark.parametrize("rows", [60, 40_000])
def test_errors_tests_and_intervals_are_statas(weights, cluster, rows):
    frame = panel(rows=rows)
    exact = pose(table_of(**frame), replace(SPEC, weights=weights, cluster=cluster)).exact
    model = smf.wls("y ~ x + z", frame, weights=frame.n if weights else 1)
    peer = model.fit(cov_type="cluster", cov_kwds={"groups": frame.code}, use_t=True)
    found = infer(exact, 0.95)
    assert exact.std_errors == pytest.approx(peer.bse.values)
    assert found.p_values == pytest.approx(peer.pvalues.values)
    assert found.lower == pytest.approx(peer.conf_int()[0].values)
    assert found.whole_model.p_value == pytest.approx(stats.f.sf(peer.fvalue, 2, 9 - 1))


def test_a_row_with_no_cluster_is_left_out_only_while_errors_are_clustered():
    frame = panel()
    frame.loc[0, "city"] = ""
    table = table_of(**frame)
    counts = [pose(table, replace(SPEC, errors=e)).exact.row_count for e in ("clustered", "hc1")]
    assert counts == [59, 60]


def test_more_terms_than_clusters_have_no_joint_test():
    found = infer(pose(table_of(**panel(cities=2)), SPEC).exact, 0.95)
    assert (found.whole_model.p_value, np.isfinite(found.p_values).all()) == (None, True)


@pytest.mark.parametrize(
    ("cities", "changes"), [(1, {}), (9, {"cluster": None}), (9, {"x": ("city",)})]
)
def test_where_clusters_say_nothing_there_are_no_errors_and_a_reason(cities, changes):
    exact = pose(table_of(**panel(cities)), replace(SPEC, **changes)).exact
    assert (exact.std_errors, "cluster" in infer(exact, 0.95).why_undefined) == (None, True)


def test_a_stacked_table_raises_a_doubt_that_clustering_settles():
    years = {"2022": [5, 7, 9, 4], "2023": [6, 9, 9, 5], "2024": [8, 9, 12, 5]}
    wide = table_of(region=list("NNSS"), city=list("abcd"), rent=[1, 2, 4, 3], **years)
    table, spec = Stack((3, 4, 5), ("year", "pay")).apply(wide), Spec(("rent",), "pay")
    (doubt,) = doubts_about(table, spec)
    assert "12 rows come from only 4 values of “city”" in doubt.text
    assert doubts_about(table, replace(spec, **doubt.remedy.changes)) == ()
    assert doubts_about(after(table, SetFilter("year = 2023")), spec) == ()
    assert doubts_about(wide, Spec(("rent",), "2022")) == ()
