import io
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from core.errors import UserError
from core.export.figure import draw, lay_out, render
from core.export.lettering import escaped, pieces, typeset
from core.export.presets import FIGURE_PRESETS
from core.export.styling import RUNS
from core.plots.registry import PLOTS, drawable
from core.project.display import Display
from core.project.figures import AxisStyle, Figure, MarkStyle, PlotStyle
from tests.core.export.samples import NASTY, pdf_fonts, pdf_text, pixels_of, snapshot_of, svg_texts
from tests.helpers import CITY_X, CITY_Y, problem_of, snapshot_showing, trained

LONG = "years of service with the company, counting every earlier contract and all leave"


def cities(**display):
    return snapshot_of(problem_of(CITY_Y, x=CITY_X), **display)


def with_runs(count, name="x"):
    problem = problem_of(CITY_Y, **{name: CITY_X})
    runs = [trained(problem, 30, 0.02 * (at + 1)) for at in range(count)]
    for at, run in enumerate(runs):
        run.pinned, run.colour, run.name = True, at, f"{name} {at}"
    return snapshot_showing(problem, runs[0], runs, Display(confidence_band=True))


def with_groups(count):
    random, groups = np.random.default_rng(0), [f"group {at}" for at in range(count)] * 6
    x = random.normal(size=len(groups))
    problem = problem_of(x + np.arange(len(x)) % count, **{LONG: x}, city=groups)
    return snapshot_of(problem, layout="analyse")


def fit_styled(**style):
    return Figure(plots=(PlotStyle("fit", **style),))


def count_of(colour, content):
    return int((pixels_of(content) == tuple(bytes.fromhex(colour[1:]))).all(axis=2).sum())


@pytest.mark.parametrize("file_format", ["svg", "pdf"])
def test_every_plot_keeps_any_name_as_text(file_format):
    snapshot = with_runs(2, NASTY)
    figure = Figure(kinds=drawable(snapshot, PLOTS), width=14, letters=True)
    content = render(snapshot, figure, file_format)
    if file_format == "svg":
        assert {NASTY, f"{NASTY} 1", "(a)", "(f)"} <= set(svg_texts(content))
        assert not any("script" in one.tag for one in ElementTree.fromstring(content).iter())
    else:
        assert "$\\bad{$" in pdf_text(content)[0]
        assert all(kind == "/Type0" and file for kind, file in pdf_fonts(content))


@pytest.mark.parametrize(
    ("preset", "inches", "dpi", "points"),
    [("two-column", 6.3, 300, 9), ("one-column", 8.5 / 2.54, 600, 7), ("slide", 40 / 3, 144, 18)],
)
def test_each_format_has_the_size_of_its_preset(preset, inches, dpi, points):
    page = lay_out(cities(), figure := FIGURE_PRESETS[preset].applied(Figure()))
    with Image.open(io.BytesIO(draw(page, "png", figure.dpi))) as image:
        assert (image.width, round(image.info["dpi"][0])) == (int(round(inches * dpi, 6)), dpi)
        assert image.getpixel((0, 0))[:3] == (255, 255, 255)
        shape = image.height / image.width
    box = PdfReader(io.BytesIO(draw(page, "pdf", dpi))).pages[0].mediabox
    assert (box.width, box.height / box.width) == pytest.approx((72 * inches, shape), rel=2e-3)
    svg = ElementTree.fromstring(draw(page, "svg", dpi))
    assert float(svg.get("width").removesuffix("pt")) == pytest.approx(72 * inches)
    (label,) = (one for one in svg.iterfind(".//{*}text") if one.text == "x")
    assert f"font-size: {points}px" in label.get("style")


@pytest.mark.parametrize("preset", ["two-column", "one-column", "slide"])
@pytest.mark.parametrize("legend", ["above", "below"])
def test_no_text_meets_another_or_a_plot_or_the_edge(preset, legend):
    def meet(a, b):
        return (
            min(a.right, b.right) - max(a.left, b.left)
            > 0.01
            < min(a.top, b.top) - max(a.bottom, b.bottom)
        )

    styles = (PlotStyle("fit", LONG, y=AxisStyle(LONG, column="y"), legend=legend),)
    figure = Figure(kinds=("fit", "residuals"), letters=True, title=LONG, plots=styles)
    for snapshot in (with_groups(8), with_runs(5, LONG)):
        page = lay_out(snapshot, FIGURE_PRESETS[preset].applied(figure))
        boxes = [*(spot.box for spot in page.spots), *(plot.area for plot in page.plots)]
        assert not [pair for pair in combinations(boxes, 2) if meet(*pair)]
        pixels = pixels_of(draw(page, "png", 96))
        assert (pixels[[0, -1]] == 255).all() and (pixels[:, [0, -1]] == 255).all()


@pytest.mark.parametrize("snapshot", [with_groups(8), with_runs(7)], ids=["groups", "runs"])
def test_groups_and_runs_differ_in_greyscale(snapshot):
    kind = "cost" if snapshot.pinned else "fit"
    page = lay_out(snapshot, Figure(kinds=(kind,), greyscale=True))
    lines = [mark for sample in page.samples for mark in sample.marks if hasattr(mark, "dash")]
    assert len(lines) >= 7
    for one, other in combinations(lines, 2):
        contrast = abs(int(one.colour[-2:], 16) - int(other.colour[-2:], 16))
        assert one.dash != other.dash or contrast > 80
    assert np.ptp(pixels_of(draw(page, "png", 100)), axis=2).max() == 0


def test_a_layer_is_hidden_or_recoloured_in_the_picture():
    red = MarkStyle("exact", colour="#ff0000", dash="solid")
    solid = count_of("#ff0000", render(cities(), fit_styled(marks=(red,)), "png"))
    dotted = replace(red, dash="dotted")
    assert 0 < count_of("#ff0000", render(cities(), fit_styled(marks=(dotted,)), "png")) < solid / 2
    hidden = fit_styled(marks=(replace(red, hidden=True),))
    assert count_of("#ff0000", render(cities(), hidden, "png")) == 0


def test_a_run_is_restyled_in_every_plot_and_in_its_key():
    style = PlotStyle(RUNS, marks=(MarkStyle("run1", colour="#ff0000", label="slow"),))
    page = lay_out(with_runs(3), Figure(kinds=("fit", "cost"), plots=(style,)))
    for marks in (*(plot.scene.marks.values() for plot in page.plots), page.samples[-2].marks):
        assert "#ff0000" in {mark.colour for mark in marks}
    assert "slow" in page.texts() and "x 1" not in page.texts()


def test_the_grid_and_the_legend_go_where_they_are_told():
    assert count_of("#eceff3", render(cities(), fit_styled(), "png")) > 5000
    assert count_of("#eceff3", render(cities(), fit_styled(grid=False), "png")) < 50
    page = lay_out(cities(), fit_styled(legend="bottom right", equations=False))
    area, keys = page.plots[0].area, [spot.box for spot in page.spots if spot.role == "key"]
    assert len(keys) == 2 and "Exact fit" in page.texts()
    for box in keys:
        assert area.left + area.width / 2 < box.left < box.right < area.right
        assert area.bottom < box.bottom < box.top < area.bottom + area.height / 2
    assert not lay_out(cities(), fit_styled(legend="none")).samples


def test_a_label_and_a_range_apply_only_to_the_column_they_were_made_for():
    figure = fit_styled(x=AxisStyle("Years", 0, 5, column="x"))
    scene = lay_out(cities(), figure).plots[0].scene
    assert (scene.x.label, scene.x.low, scene.x.high) == ("Years", 0, 5)
    scene = lay_out(snapshot_of(problem_of(CITY_Y, age=CITY_X)), figure).plots[0].scene
    assert scene.x.label == "age" and scene.x.high < 2


def test_typed_labels_take_greek_and_subscripts_but_column_names_do_not():
    name = r"net_pay_1 \alpha"
    figure = fit_styled(y=AxisStyle(r"\Delta y_{pred} m^2", column="y"))
    svg = ElementTree.fromstring(
        render(snapshot_of(problem_of(CITY_Y, **{name: CITY_X})), figure, "svg")
    )
    styles = {one.text: one.get("style") for one in svg.iterfind(".//{*}text")}
    assert "font-size: 9px" in styles[name] and "font-size: 9px" in styles["Δ y"]
    assert "font-size: 6.48px" in styles["pred"]
    rises = [np.sign(piece.rise) for piece in pieces(typeset("y_{pred} m^2 net_pay"))]
    assert rises == [0, -1, 0, 1, 0]


@given(st.lists(st.sampled_from([*"\\_^{}1a ", "alpha"])).map("".join))
def test_any_text_can_be_typed_as_it_is(text):
    assert typeset(escaped(text)) == text


def test_a_named_figure_never_brings_back_hidden_answers():
    figure = Figure("Figure 1", display=Display(confidence_band=True))
    assert any("Exact" in text for text in lay_out(cities(), figure).texts())
    assert not any("Exact" in text for text in lay_out(cities(hide_answers=True), figure).texts())


def test_a_figure_of_large_data_stays_small():
    x, y = np.random.default_rng(0).normal(size=(2, 100_000))
    assert len(render(snapshot_of(problem_of(y, x=x)), Figure(), "svg")) < 300_000


@pytest.mark.parametrize(
    ("figure", "cause"),
    [
        (Figure(width=100, dpi=1200), "100 million pixels"),
        (Figure(width=0.5), "too small"),
        (Figure(kinds=("cost",), plots=(PlotStyle("cost", y=AxisStyle(low=0)),)), "above 0"),
    ],
)
def test_an_impossible_figure_is_refused(figure, cause):
    with pytest.raises(UserError, match=cause):
        render(cities(), figure, "png")
