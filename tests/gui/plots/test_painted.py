"""What each plot paints where. The places come from NumPy, statsmodels and the textbook loop."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from core.model.spec import Spec
from core.plots.registry import PLOTS
from core.problem import pose
from core.project import Display
from gui.plots.canvas import Canvas
from tests.helpers import problem_of, snapshot_showing, table_of, textbook, trained

X = np.array([1.0, 2, 3, 4, 5, 7, 8])
Z = np.array([3.0, 1, 4, 1, 5, 2, 2])
Y = np.array([2.0, 1, 4, 3, 8, 6, 11])
BETWEEN = np.linspace(1.3, 7.7, 12)
OLS = sm.OLS(Y, sm.add_constant(X)).fit()


def at_epoch(epoch, problem=None, rate=0.01, scale=False, **display):
    problem = problem or problem_of(Y, x=X)
    run = trained(problem, 40, rate, scale=scale)
    return snapshot_showing(problem, run, (), Display(**display), epoch)


def test_the_fit_plot_has_the_rows_the_exact_line_and_the_epochs_line(paint):
    picture = paint("fit", at_epoch(3))
    (intercept, slope), _ = textbook([X], Y, 0.01, 3)
    assert picture.has("point", X, Y).all()
    assert picture.has("accent", BETWEEN, intercept + slope * BETWEEN).all()
    assert not picture.has("accent", BETWEEN, intercept + slope * BETWEEN + 0.3).any()
    assert picture.has_dashes("ink", BETWEEN, np.polyval(np.polyfit(X, Y, 1), BETWEEN))
    assert (picture.scene.x.label, picture.scene.y.label) == ("x", "y")


def test_a_polynomial_is_painted_as_a_curve(paint):
    picture = paint("fit", at_epoch(0, problem_of(Y, degree=3, x=X), 0.1, scale=True))
    assert picture.has_dashes("ink", BETWEEN, np.polyval(np.polyfit(X, Y, 3), BETWEEN))


def test_residuals_join_each_row_to_the_epochs_line(paint):
    picture = paint("fit", at_epoch(1, residuals=True))
    (intercept, slope), _ = textbook([X], Y, 0.01, 1)
    line, look = intercept + slope * X, {"opacity": 0.55, "tolerance": 50}
    assert picture.has("bad", X, (Y + line) / 2, **look).all()
    assert not picture.has("bad", X, Y + 0.5, **look).any()


def test_the_bands_end_where_statsmodels_puts_them(paint):
    picture = paint("fit", at_epoch(0, confidence_band=True, prediction_band=True))
    frame = OLS.get_prediction([[1, 4.6]])
    mean, row = frame.conf_int()[0, 1], frame.conf_int(obs=True)[0, 1]
    heights = mean - 0.25, mean + 0.25, row - 0.25, row + 0.25
    inner, outer, still_outer, paper = (picture.colour_at(4.6, y).sum() for y in heights)
    assert inner < outer - 30 and outer == still_outer < paper - 20


def test_many_rows_are_shaded_where_they_lie(paint):
    x = np.random.default_rng(0).uniform(0, 10, 20_000)
    y = np.where(x < 3, 9.0, 1.0) + x % 1
    picture = paint("fit", at_epoch(0, problem_of(y, x=x)))
    assert picture.colour_at(1.5, 9.5).sum() < 500 > picture.colour_at(8.5, 1.5).sum()
    assert picture.colour_at(1.5, 1.5).sum() > 700 < picture.colour_at(8.5, 9.5).sum()


def test_with_several_x_the_rows_stand_at_their_fitted_values(paint):
    picture = paint("fit", at_epoch(8, problem_of(Y, x=X, z=Z)))
    terms = np.column_stack([X**0, X, Z])
    assert picture.has("point", sm.OLS(Y, terms).fit().fittedvalues, Y).all()
    assert picture.has_dashes("ink", BETWEEN + 1, BETWEEN + 1)
    so_far = terms @ textbook([X, Z], Y, 0.01, 8)[0]
    assert picture.has("accent", so_far, Y, reach=5, opacity=0.7, tolerance=45).all()


@pytest.mark.parametrize("log_cost", [False, True])
def test_the_cost_curve_passes_through_each_epochs_cost(paint, log_cost):
    picture = paint("cost", at_epoch(5, log_cost=log_cost))
    drawn = np.log10 if log_cost else np.array
    costs = drawn([textbook([X], Y, 0.01, epoch)[1] for epoch in range(8)])
    assert picture.has("accent", range(6), costs[:6]).all()
    assert not picture.has("accent", 7, costs[7]).any()  # still to come, so faint
    assert picture.has_dashes("ink", np.linspace(0, 4, 12), drawn(OLS.ssr / 2 / len(Y)))


def test_the_contours_have_the_path_from_the_start_and_darken_to_the_minimum(paint):
    picture = paint("surface", at_epoch(4))
    intercepts, slopes = np.transpose([textbook([X], Y, 0.01, k)[0] for k in range(1, 7)])
    assert picture.has("accent", intercepts[:4], slopes[:4]).all()
    assert picture.has("accent", intercepts[:2].mean(), slopes[:2].mean()).all()
    assert not picture.has("accent", intercepts[5], slopes[5]).any()
    assert picture.has("ink", *OLS.params, reach=1).all()
    assert picture.has("ink", 0, 0, reach=6).all()
    along_the_valley, up_its_side = OLS.params + np.array([[-0.43, 0.08], [-0.1, 0.5]])
    assert picture.colour_at(*along_the_valley).sum() < picture.colour_at(*up_its_side).sum() - 30


def test_the_diagnostic_plots_agree_with_statsmodels(paint):
    influence = OLS.get_influence()
    standardized = influence.resid_studentized_internal
    quantiles = sm.ProbPlot(standardized).theoretical_quantiles[standardized.argsort().argsort()]
    places = {
        "residuals": (OLS.fittedvalues, OLS.resid),
        "qq": (quantiles, standardized),
        "influence": (influence.hat_matrix_diag, influence.cooks_distance[0]),
    }
    for kind, (x, y) in places.items():
        assert paint(kind, at_epoch(0)).has("point", x, y).all(), kind


def test_each_tick_stands_at_the_value_that_it_names(paint):
    picture = paint("fit", at_epoch(0))
    box = picture.scene.box
    for x in (2, 4, 6):
        assert picture.has("grid", x, 10.5, reach=1, tolerance=12).all()
    assert not picture.has("grid", 2.5, 10.5, reach=1, tolerance=12).any()
    for y in (4, 8, 10):
        assert picture.has("grid", 1.5, y, reach=1, tolerance=12).all()
    for axis in (picture.scene.x, picture.scene.y):
        ticks = axis.ticks(600, 12, horizontal=False)
        assert [float(label) for _, label in ticks] == [place for place, _ in ticks]
    assert box.holds(X, Y).all()


def test_by_hand_each_error_is_a_square_on_the_screen(paint):
    problem = problem_of(Y, x=X)
    run = trained(problem, 1, start=(8.0, 0.0))
    picture = paint("fit", replace(snapshot_showing(problem, run), shown=None, by_hand=True))
    corner, on_line = picture.pixel(8, 11), picture.pixel(8, 8)
    side, row = on_line[1] - corner[1], int(corner[1] + 12)
    inside, outside = (picture.pixels[row, int(corner[0] - side + shift)] for shift in (5, -5))
    assert inside[0] > inside[2] + 12 and outside[0] <= outside[2]


def test_the_legend_is_painted_above_the_plot_where_it_can_hide_no_point(paint):
    picture = paint("fit", at_epoch(3))
    strip = slice(int(picture.pixel(0, picture.scene.box.top)[1]) - 1)
    assert picture.mask("accent")[strip].sum() > 25  # the sample of the descent's line
    assert picture.mask("ink", tolerance=70)[strip].sum() > 200


@pytest.mark.parametrize("width", [300, 340, 380, 420])
def test_no_contour_is_labelled_under_a_remark_of_two_lines(qtbot, width):
    x = np.linspace(0, 10, 20_001).round(3)
    spec = Spec(("x",), "y", loss="huber", loss_parameters=(("delta", 3.0),))
    snapshot = at_epoch(3, pose(table_of(x=x, y=(5 + x + np.sin(9 * x)).round(3)), spec), 0.1, True)
    qtbot.addWidget(canvas := Canvas())
    canvas.resize(width, 260)
    canvas.show()
    for _ in range(3):  # The margins follow the first drawing's labels.
        qtbot.wait(1)
        canvas.draw(scene := PLOTS["surface"].scene(snapshot, view := canvas.measure()))
    patch, labels = canvas.remark.boundingRect(), scene.marks["values"].labels
    assert labels
    for label in labels:
        across, up = view.pixels(scene.box, label.x, label.y)
        is_below = up + view.text_size / 2 < view.height - patch.height()
        assert is_below or across < view.width - patch.width()
