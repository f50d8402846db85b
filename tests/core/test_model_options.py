"""The command line's options for the model and for descent."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import Lasso

from core.cli.fit import fit

RANDOM = np.random.default_rng(7)
STAFF = pd.DataFrame({"t": RANDOM.uniform(0, 9, 60), "g": [*"ABC"] * 20, "w": range(1, 61)})
STAFF["y"] = 3 + STAFF.t + (STAFF.g == "B") + RANDOM.normal(size=60)


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    STAFF.to_csv("staff.csv", index=False)

    def run(line, status=0, file="staff.csv"):
        assert fit([file, "--y", "y", "--x", "t", *line.split(), "--json"]) == status
        out, err = capsys.readouterr()
        return err or json.loads(out)

    return run


def test_degrees_references_interactions_weights_and_errors(run):
    exact = run("--x g --degree t=2 --reference g=C --interact t g --weights w --errors hc1")[
        "exact"
    ]
    formula = "y ~ t + I(t**2) + A + B + t:A + t:B"
    frame = STAFF.assign(A=1.0 * (STAFF.g == "A"), B=1.0 * (STAFF.g == "B"))
    peer = smf.wls(formula, frame, weights=frame.w).fit(cov_type="HC1")
    assert exact["coefficients"] == pytest.approx(peer.params.tolist())
    assert exact["std_errors"] == pytest.approx(peer.bse.tolist())
    assert [(test["name"], test["df"]) for test in exact["joint_tests"]] == [
        ("t", 2), ("g", 2), ("t × g", 2),
    ]  # fmt: skip


def test_a_penalty_has_a_minimum_and_no_standard_errors(run):
    exact = run("--penalty lasso --lambda 2 --no-scale")["exact"]
    peer = Lasso(2).fit(STAFF[["t"]], STAFF.y)
    assert exact["coefficients"] == pytest.approx([peer.intercept_, *peer.coef_])
    assert exact["std_errors"] is None


def test_validation_scores_the_run_apart_from_the_exact_fit(run):
    result = run("--validation 0.2 --split-seed 5 --iterations 3")
    held = STAFF.iloc[np.random.default_rng(5).permutation(60)[:12]]
    assert (result["rows_used"], result["rows_skipped"], result["validation"]["rows"]) == (
        48,
        0,
        12,
    )
    for kind in ("exact", "descent"):
        errors = np.polyval(result[kind]["coefficients"][::-1], held.t) - held.y
        assert result["validation"][f"{kind}_rmse"] == pytest.approx(np.mean(errors**2) ** 0.5)


def test_an_optimisers_own_parameter_is_an_option(run):
    descent = run("--optimizer momentum --momentum 0.5")["descent"]
    assert descent["stable_below"] == pytest.approx(2 * (1 + 0.5))


def test_kept_models_are_saved_and_tested_against_each_other(run):
    run("--keep-model small --save p.slopelab")
    small, large = run("--x g --keep-model large", file="p.slopelab")["models"]
    peers = [smf.ols(formula, STAFF).fit() for formula in ("y ~ t + g", "y ~ t")]
    assert (small["name"], small["against_previous"]) == ("small", None)
    assert large["against_previous"]["f_value"] == pytest.approx(
        peers[0].compare_f_test(peers[1])[0]
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--degree w=2", "“w” is not an x"),
        ("--x g --degree g=2", "holds text"),
        ("--reference t=1", "--kind"),
        ("--interact t t", "two different"),
        ("--lambda 1", "--penalty"),
        ("--delta 1", "--loss huber"),
        ("--weights g", "column of numbers"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(run, line, cause):
    assert cause in run(line, status=1)
