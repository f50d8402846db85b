"""Hide the answers holds in every page, plot and export, and on the command line."""

import re

import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLabel, QWidget

from core.cli.fit import fit
from core.export.registry import EXPORTS
from core.plots.registry import PLOTS
from gui.plots.canvas import Canvas

X = np.array([1.0, 2, 3, 5, 8, 9, 13])
Y = np.array([41.3, 52.9, 50.2, 71.7, 88.1, 103.9, 119.4])
DESIGN = np.column_stack([np.ones_like(X), X])
BEST, (SSE,), *_ = np.linalg.lstsq(DESIGN, Y, rcond=None)
ANSWERS = {
    "intercept": BEST[0],
    "slope": BEST[1],
    "minimum": SSE / (2 * len(X)),
    "R²": 1 - SSE / (len(Y) * Y.var()),
    "stable limit": 2 / np.linalg.eigvalsh(DESIGN.T @ DESIGN / len(X)).max(),
    "prediction": BEST @ [1, 11],
}


def answers_in(text):
    """Those that `text` gives to three digits or more, rounded or cut."""
    figures = re.findall(r"\d+\.\d+", text.replace(",", ""))
    precise = [float(one) for one in figures if len(one.replace(".", "").lstrip("0")) >= 3]
    found = {
        name
        for name, answer in ANSWERS.items()
        if any(abs(figure / answer - 1) < 0.0025 for figure in precise)
    }
    return found | {"forecast"} if re.search(r"needs about|converges in", text) else found


def cells_of(view):
    model = view.model()
    places = ((r, c) for r in range(model.rowCount()) for c in range(model.columnCount()))
    return [str(model.index(*place).data()) for place in places]


def words_of(scene):
    keys = [f"{key.text} {key.detail}" for key in scene.legend]
    labels = [one.text for mark in scene.marks.values() for one in getattr(mark, "labels", ())]
    return [scene.remark, *keys, *labels]


def on_screen(user):
    texts = []
    for widget in filter(QWidget.isVisible, user.window.findChildren(QWidget)):
        texts += [widget.toolTip(), widget.accessibleName()]
        if isinstance(widget, QLabel | QAbstractButton):
            texts.append(widget.text())
        elif isinstance(widget, Canvas) and widget.shown:
            texts += words_of(widget.shown)
        elif isinstance(widget, QAbstractItemView) and not widget.inherits("QHeaderView"):
            texts += cells_of(widget)
    return " ".join(texts)


def on_every_page(user):
    texts = []
    for layout in ("layout_train", "layout_analyse"):
        for key, page in user.central.pages.offered.items():
            user.choose(layout)
            if page.applies():
                user.show(key)
                texts.append(on_screen(user))
    user.choose("layout_train")
    return " ".join(texts)


@pytest.fixture
def table_file(tmp_path):
    rows = (f"{x:g},{y}" for x, y in zip(X, Y, strict=True))
    (path := tmp_path / "pay.csv").write_text("\n".join(["x,y", *rows]))
    return path


@pytest.fixture
def student(user, table_file):
    user.choose("open", table_file)
    user.pick("scaling_box", "No")
    user.fill("alpha_spinbox", "0.001")
    user.fill("iterations_spinbox", "3")
    user.workspace.set_display(predict="11", residuals=True, confidence_band=True)
    user.workspace.models.keep("mine")
    return user


def test_no_page_gives_an_answer_until_asked(student):
    student.choose("hide_answers")
    assert answers_in(on_screen(student)) == set()
    student.click("train_button")
    assert student.verdict == "Not converged after 3 epochs."
    assert answers_in(on_every_page(student)) == set()
    student.choose("hide_answers")
    assert answers_in(on_every_page(student)) == {*ANSWERS, "forecast"}


def test_a_diverged_run_keeps_the_limit_to_itself(student):
    student.choose("hide_answers")
    student.fill("alpha_spinbox", "0.5")
    student.click("train_button")
    assert student.verdict.startswith("Diverged: α = 0.5 is too large")
    assert (answers_in(student.verdict), student.central.verdict.buttons[0].isVisible()) == (
        set(),
        False,
    )


def test_no_plot_draws_the_exact_fit_or_the_minimum(student):
    def layers():
        found = set()
        for kind in PLOTS:
            if student.central.pages.offered[kind].applies() and student.show(kind).canvas.shown:
                found |= {name.partition("/")[0] for name in student.scene(kind).marks}
        return found

    student.click("train_button")
    giveaways = {"exact", "minimum"}
    assert giveaways <= layers()
    student.choose("hide_answers")
    assert not giveaways & layers()


@pytest.mark.parametrize(("kind", "name"), [("report", "a.html"), ("script", "a.py")])
def test_no_export_gives_an_answer_until_asked(student, tmp_path, kind, name):
    def exported():
        student.choose(kind, tmp_path / name)
        # What is inside a tag is a drawing's coordinates, and not for reading.
        return re.sub(
            r"(?s)<style.*?</style>|<[a-z/][^>]*>", " ", (tmp_path / name).read_text("utf-8")
        )

    student.click("train_button")
    assert answers_in(exported()) or "lstsq" in exported()
    student.choose("hide_answers")
    assert (answers_in(exported()), "lstsq" in exported()) == (set(), False)
    assert EXPORTS["fitted"].needs_answers
    assert not student.window.commands.by_key["fitted"].isEnabled()


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_homework_stays_hidden_on_the_command_line_until_asked(table_file, tmp_path, capsys, form):
    def printed(*arguments):
        assert fit([*map(str, arguments), *form]) == 0
        return capsys.readouterr().out

    homework, report = tmp_path / "homework.slopelab", tmp_path / "report.html"
    settings = ["--no-scale", "--alpha", "0.001", "--iterations", "3", "--predict", "11"]
    printed(table_file, *settings, "--hide-answers", "--notes", "Find α.", "--save", homework)
    assert answers_in(printed(homework, "--report", report)) == set()
    assert "Find α." in report.read_text("utf-8")
    assert answers_in(printed(homework, "--no-hide-answers")) >= {"slope", "minimum", "forecast"}


def test_analyse_says_why_it_shows_no_fit(user):
    user.show("statistics")
    user.choose("hide_answers")
    assert user.verdict == "The answers are hidden."
