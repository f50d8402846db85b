from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from core.cli.fit import fit
from core.export.presets import USUAL_ANIMATION, in_pixels
from core.export.registry import EXPORTS
from core.project.archive import load_project, save_project
from core.project.figures import AxisStyle, Figure, PlotStyle
from tests.core.export.samples import pixels_of, svg_texts
from tests.helpers import CITY_CSV


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text(CITY_CSV)

    def run(line, status=0):
        assert fit(line.split()) == status
        return capsys.readouterr().err

    return run


def project_with(run, *figures, **display):
    run("a.csv --iterations 40 --epoch 7 --save p.slopelab")
    project = load_project(Path("p.slopelab"))
    project = replace(project, figures=figures, display=replace(project.display, **display))
    save_project(project, Path("p.slopelab"))


@pytest.mark.parametrize("kind", EXPORTS)
def test_no_export_replaces_the_file_that_was_read(run, kind):
    target = "one=a.csv" if kind == "figure" else "a.csv"
    assert "file being read" in run(f"a.csv --{kind} {target}", status=1)
    assert Path("a.csv").read_text() == CITY_CSV


def test_presets_combine_and_analyse_leaves_the_descent_out(run):
    run("a.csv --plot fit=a.png --preset slide --preset greyscale")
    pixels = pixels_of(Path("a.png").read_bytes())
    assert pixels.shape == (1080, 1920, 3) and (pixels[..., 0] == pixels[..., 2]).all()
    for layout, has_descent in (("train", True), ("analyse", False)):
        run(f"a.csv --plot fit=a.svg --layout {layout}")
        assert ("Epoch" in "".join(svg_texts(Path("a.svg").read_bytes()))) == has_descent


def test_an_animation_takes_its_plots_size_and_length(run):
    run("a.csv --iterations 1 --animation cost=a=b.gif --pixels 400x300 --seconds 1")
    with Image.open("a=b.gif") as gif:
        assert (gif.size, gif.n_frames) == ((400, 300), 2) and gif.info["duration"] < 500


def test_a_named_figure_shows_the_saved_epoch_and_follows_the_data(run):
    style = PlotStyle("fit", x=AxisStyle("Size", column="x"))
    movie = replace(USUAL_ANIMATION, name="two", kinds=("cost",), **in_pixels(400, 300), seconds=1)
    project_with(run, Figure("one", plots=(style,)), movie)
    run("p.slopelab --figure one=a.svg --figure two=a.gif")
    texts = svg_texts(Path("a.svg").read_bytes())
    assert "Size" in texts and any(text.startswith("Epoch 7") for text in texts)
    assert Path("a.gif").read_bytes().startswith(b"GIF")
    run("p.slopelab --filter x>1 --figure one=a.svg")
    assert not any("0.7885" in text for text in svg_texts(Path("a.svg").read_bytes()))

    assert "“one”, “two”" in run("p.slopelab --figure three=a.svg", status=1)
    assert "saved as .gif" in run("p.slopelab --figure two=a.svg", status=1)


def test_fitted_values_are_refused_while_the_answers_are_hidden(run):
    project_with(run, hide_answers=True)
    assert "hides the answers" in run("p.slopelab --fitted f.csv", status=1)
