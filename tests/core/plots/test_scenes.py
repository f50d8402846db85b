from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.descent.training import finish
from core.errors import UserError
from core.model.spec import Spec
from core.plots.axis import Axis
from core.plots.geometry import nearest
from core.plots.registry import PLOTS
from core.plots.scene import LABEL_GAP, Area, Box, Curve, Density, Points, Viewport
from core.problem import pose
from core.project import Display
from core.results.step import step_sheets
from core.table.selection import Selection
from tests.helpers import CITY_X, CITY_Y, problem_of, snapshot_showing, table_of, textbook, trained

SWITCHES = [
    "from_zero",
    "residuals",
    "trail",
    "confidence_band",
    "prediction_band",
    "log_epochs",
    "against_fitted",
    "log_cost",
]
MODELS = [
    {},
    {},
    {"intercept": False},
    {"degree": 2, "validation": 0.2},
    {"x": ("x", "team")},
    {"x": ("team",)},
    {"penalty": "ridge"},
    {"penalty": "lasso"},
    {"loss": "huber"},
]


def scene_of(kind, problem, run, epoch=None, zoom=None, **display):
    snapshot = snapshot_showing(problem, run, (), Display(**display), epoch)
    return PLOTS[kind].scene(snapshot, Viewport(400, 250, zoom=zoom))


@given(
    powers=st.tuples(*[st.sampled_from([-90, -9, 0, 0, 4, 12, 90])] * 2),
    offset=st.sampled_from([0, 1e6, 1e12]),
    rate=st.sampled_from([1e-300, 1e-9, 0.1, 2.1, 1e300]),
    y=st.sampled_from([CITY_Y, CITY_X, [5] * 5, [0] * 5]),
    optimizer=st.sampled_from(["plain", "momentum", "adam"]),
    scale=st.booleans(),
    batch_size=st.sampled_from([None, None, 2]),
    switches=st.sets(st.sampled_from(SWITCHES)),
    model=st.sampled_from(MODELS),
    size=st.sampled_from([(400, 250), (30, 30), (1, 1)]),
)
def test_every_plot_has_finite_axes_and_marks_near_them(
    powers, offset, rate, y, optimizer, scale, batch_size, switches, model, size
):
    x = (np.array(CITY_X) + offset) * 10.0 ** powers[0]
    table = table_of(x=x, team=list("ababa"), y=np.multiply(y, 10.0 ** powers[1]))
    try:
        problem = pose(table, Spec(**{"x": ("x",), "y": "y"} | model, penalise_scaled=scale))
    except UserError:
        return
    optimizer = "plain" if model.get("penalty") == "lasso" else optimizer
    run = trained(problem, 50, rate, scale=scale, optimizer=optimizer, batch_size=batch_size)
    snapshot = snapshot_showing(
        problem, run, (), Display(**{name: name in switches for name in SWITCHES}), None
    )
    assert "nan" not in "".join(sheet.as_text() for sheet in step_sheets(snapshot))
    for plot in PLOTS.values():
        try:
            scene = plot.scene(snapshot, Viewport(*size))
        except UserError:
            assert plot.place in ("diagnostics", "tuning") or not plot.applies(snapshot)
            continue
        box = scene.box
        assert 0 < box.width < np.inf and 0 < box.height < np.inf
        assert scene.x.ticks(400, 12, horizontal=True) and scene.y.ticks(250, 12, horizontal=False)
        for mark in scene.marks.values():
            if isinstance(mark, Curve | Points | Area):
                assert not (np.abs(mark.x - box.left) > 5 * box.width).any()
                assert not (np.abs(mark.y - box.bottom) > 5 * box.height).any()


@pytest.mark.parametrize("scale", [True, False])
def test_contours_are_lines_of_equal_cost_and_round_only_when_scaled(scale):
    problem, x, y = problem_of(CITY_Y, x=CITY_X), np.array(CITY_X), np.array(CITY_Y)
    scene = scene_of("surface", problem, trained(problem, scale=scale))
    ring, x = scene.marks["contours/1"], (x - x.mean()) / x.std() if scale else x
    costs = [np.mean((b + a * x - y) ** 2) / 2 for b, a in zip(ring.x, ring.y, strict=True)]
    assert costs == pytest.approx([costs[0]] * len(costs))
    pixels = Viewport(400, 250).pixels(scene.box, ring.x, ring.y)
    radii = np.hypot(*(along - (along.max() + along.min()) / 2 for along in pixels))
    assert (radii.max() / radii.min() < 1.01) == scale
    assert ("scaled" in scene.x.label) == scale


def test_a_lone_outlier_shows_among_many_rows_and_zooming_in_gives_dots():
    x, y = np.random.default_rng(0).normal(size=(2, 50_000))
    x[0] = y[0] = 100
    problem = problem_of(y, x=x)
    rows = scene_of("fit", problem, trained(problem)).marks["rows"]
    assert isinstance(rows, Density)
    assert rows.opacity[40:, 60:].max() > 100
    close = scene_of("fit", problem, trained(problem), zoom=Box(0, 0.1, 0, 0.1)).marks["rows"]
    assert len(close.x) == ((x >= 0) & (x <= 0.1) & (y >= 0) & (y <= 0.1)).sum()


def test_a_thinned_cost_curve_keeps_its_peak():
    problem = problem_of(CITY_Y, x=CITY_X)
    run = trained(problem, 5000, 0.3, batch_size=1)
    curve = scene_of("cost", problem, run, log_cost=False, all_epochs=True).marks["runs/0"]
    assert len(curve.x) < 1000
    assert curve.y[curve.x > 20].max() >= run.trace.costs[40:].max()


def test_the_trail_is_where_the_classic_lesson_stopped():
    problem = problem_of(CITY_Y, x=CITY_X)
    run = trained(problem, 1, scale=False)
    for count in (5, 10, 100, 10_000):
        finish(run, problem, count)
    marks = scene_of("fit", problem, run, trail=True, from_zero=True).marks
    assert [label.text for label in marks["trail/epochs"].labels] == ["1", "6", "16 … 116"]


def test_this_step_agrees_with_arithmetic_by_hand():
    problem, x, y = problem_of(CITY_Y, x=CITY_X), np.array(CITY_X), np.array(CITY_Y)
    snapshot = snapshot_showing(problem, trained(problem, scale=False), (), Display(), 6)
    (b, a), following = (textbook([x], y, 0.1, epochs)[0] for epochs in (6, 7))
    errors, update = step_sheets(snapshot)
    assert [row[-1] for row in errors.rows] == pytest.approx(b + a * x - y)
    assert update.rows[1][1:] == pytest.approx([a, np.mean((b + a * x - y) * x), following[1]])
    assert step_sheets(replace(snapshot, shown=None))[1].rows[0][1:] == pytest.approx(
        [0, -y.mean(), 0.1 * y.mean()]
    )


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis("", 1988, 2022), ["1990", "2000", "2010", "2020"]),
        (Axis("", -50, 3100), ["0", "1,000", "2,000", "3,000"]),
        (Axis("", -1.1, 1.1), ["−1.0", "−0.5", "0.0", "0.5", "1.0"]),
        (Axis("", -6.5, 0.5, "log"), ["1e−6", "1e−4", "1e−2", "1"]),
        (Axis("", 18620, 18750, "date"), ["2021-01", "2021-03", "2021-05"]),
        (Axis("", -4.5, 0.5, "log"), ["0.0001", "0.01", "1"]),
        (Axis("", 2.84, 2.87, "log"), ["700", "710", "720", "730", "740"]),
    ],
)
def test_ticks_are_round_and_readable(axis, labels):
    assert [label for _, label in axis.ticks(220, 12, horizontal=True)] == labels


def test_points_and_rows_match_up_in_a_long_table_with_gaps():
    x = np.arange(150_000.0)
    problem = problem_of(np.where(x % 3 == 1, np.nan, x), x=x)
    scene = scene_of("fit", problem, trained(problem))
    assert next(iter(scene.marks)) == "rows"  # beneath the lines
    for row in (0, 65_537, 149_999):
        assert problem.data.row_of(nearest(*scene.observations, (row + 0.2, row), (9, 9))) == row
    assert nearest(*scene.observations, (100, 200), (9, 9)) is None
    runs = range(4), range(7, 8), range(70_000, 70_030)
    observations = np.asarray(problem.data.observations(Selection.of(*runs)))
    assert problem.data.y[observations].tolist() == [r for run in runs for r in run if r % 3 != 1]


@pytest.mark.parametrize("size", [(600, 400), (330, 220)])
def test_no_name_lies_on_the_line(size):
    table = table_of(
        city=["Beijing", "Shanghai", "Hangzhou", "Shenzhen", "Guangzhou"], x=CITY_X, y=CITY_Y
    )
    problem, view = pose(table, Spec(("x",), "y")), Viewport(*size)
    scene = PLOTS["fit"].scene(snapshot_showing(problem, trained(problem, 300)), view)
    x = np.linspace(scene.box.left, scene.box.right, 1000)
    line = view.pixels(scene.box, x, np.polyval(np.polyfit(CITY_X, CITY_Y, 1), x))
    assert len(scene.marks["names"].labels) == 5
    for text, *point, side in scene.marks["names"].labels:
        half = np.array([3.4 * len(text), 6])
        left, bottom = view.pixels(scene.box, *point) + np.multiply(side, half + LABEL_GAP) - half
        assert not Box(left, left + 2 * half[0], bottom, bottom + 12).holds(*line).any(), text


@pytest.mark.parametrize("size", [(400, 250), (500, 400)])
def test_no_value_of_the_cost_is_written_over_the_minimum(size):
    problem, view = problem_of(CITY_Y, x=CITY_X), Viewport(*size)
    scene = PLOTS["surface"].scene(snapshot_showing(problem, trained(problem, 1)), view)
    star = view.pixels(
        scene.box, np.mean(CITY_Y), np.polyfit(CITY_X, CITY_Y, 1)[0] * np.std(CITY_X)
    )
    for text, *point, _ in scene.marks["values"].labels:
        across, up = np.abs(np.subtract(view.pixels(scene.box, *point), star))
        assert across > 3 * len(text) + 5 or up > 11, text
