import subprocess
import sys

import pytest
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QInputDialog, QScrollArea

from core.i18n import set_language
from core.plots.scene import Box
from core.table.edits import RenameColumn
from gui import preferences
from tests.core.export.samples import svg_texts
from tests.gui.user import LEFT, Key
from tests.helpers import CITY_CSV, ROOT


class Editor:
    """The figure editor under a user's hands."""

    def __init__(self, user, dialog):
        self.user, self.dialog = user, dialog
        dialog.activateWindow()
        user.qtbot.waitUntil(dialog.isActiveWindow)
        self.settle()

    def settle(self):
        QApplication.processEvents()
        self.user.qtbot.waitUntil(lambda: not self.dialog.is_drawing, timeout=60_000)

    @property
    def texts(self):
        return self.dialog.draft.page.texts()

    def click(self, button):
        button.click()
        self.settle()

    def pick(self, box, title):
        box.setCurrentIndex(box.findText(title))
        box.activated.emit(box.currentIndex())
        self.settle()

    def click_preview(self, box):
        canvas = self.dialog.canvas
        QTest.mouseClick(canvas, LEFT, pos=canvas.place_of(box).center().toPoint())

    def retype(self, kind, role, text, end=Key.Key_Return):
        spots = self.dialog.draft.page.spots
        self.click_preview(next(s for s in spots if (s.kind, s.role) == (kind, role)).box)
        self.type(text, end)

    def fill(self, tab, entry, text):
        self.dialog.tabs.setCurrentIndex(tab)
        entry.setFocus()
        entry.selectAll()
        self.type(text, Key.Key_Return)

    def type(self, *parts):
        self.user.type(*parts)
        self.settle()


def edit(user, act, file=None, command="figure"):
    """Do `act` in the editor, then save to `file` or close."""
    failures = []

    def visit():
        dialog = QApplication.activeModalWidget()
        try:
            act(Editor(user, dialog))
        except BaseException as error:
            failures.append(error)
        if dialog.isVisible():
            (dialog.save_button if file and not failures else dialog.close_button).click()

    QTimer.singleShot(0, visit)
    user.choose(command, file)
    if failures:
        raise failures[0]


def test_a_preset_is_saved_copied_and_remembered(user, tmp_path):
    def as_slide(editor):
        editor.click(editor.dialog.figure_tab.kinds["cost"])
        editor.pick(editor.dialog.figure_tab.preset, "Slide, 16:9")

    def copy_again(editor):
        assert editor.dialog.draft.figure.kinds == ("fit", "cost")
        editor.dialog.copy_button.click()

    user.click("train_button")
    edit(user, as_slide, tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (1920, 1080)
    edit(user, copy_again)
    assert QApplication.clipboard().image().width() == 1920


def test_the_sizes_that_the_first_release_remembered_still_apply(user, tmp_path):
    for key, value in {"width": 4.0, "height": 3.0, "dpi": 50.0, "text_points": 8.0}.items():
        preferences.remember(f"export/{key}", value)
    edit(user, lambda _: None, tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (200, 150)


def test_text_is_changed_by_clicking_it_and_stays_with_its_plot(user, tmp_path):
    def relabel(editor):
        ticks = editor.dialog.figure_tab.kinds
        editor.click(ticks["surface"])
        editor.click(ticks["fit"])
        editor.retype("surface", "x", r"\theta here")
        editor.retype("surface", "y", "thought better of", Key.Key_Escape)
        editor.click(ticks["fit"])
        editor.retype("fit", "key", "OLS")

    edit(user, relabel, tmp_path / "a.svg")
    texts = svg_texts((tmp_path / "a.svg").read_bytes())
    assert texts.count("θ here") == 1 and "Programmer" in texts
    assert "thought better of" not in texts
    assert any(text.startswith("OLS: ŷ = 0.") for text in texts)


def test_the_preview_is_edited_from_the_keyboard_too(user):
    def relabel(editor):
        editor.dialog.canvas.setFocus()
        editor.type(Key.Key_Right, Key.Key_Return, "Pay", Key.Key_Return)
        assert "Pay" in editor.texts and "Programmer" not in editor.texts

    edit(user, relabel)


def test_a_click_selects_the_plot_whose_range_and_layers_are_set(user):
    def restyle(editor):
        dialog, tab = editor.dialog, editor.dialog.plot_tab
        editor.click(dialog.figure_tab.kinds["cost"])
        editor.click_preview(dialog.draft.page.plots[1].area)
        assert tab.isVisible() and tab.plot.currentText() == "Cost"
        editor.fill(1, tab.ends["x", "high"], "20")
        assert dialog.draft.page.plots[1].scene.x.high == 20
        editor.fill(1, tab.ends["x", "low"], "30")
        assert "lower to higher" in dialog.message.text() and not dialog.save_button.isEnabled()
        editor.fill(1, tab.ends["x", "low"], "soon")
        assert "“soon” is not a number" in dialog.message.text()
        editor.click(tab.reset)
        assert dialog.save_button.isEnabled()

        editor.click_preview(dialog.draft.page.plots[0].area)
        line = tab.layers.rows["fit", "descent"]
        line.fill_menu()
        for action in line.menu.actions():
            if action.text() in ("Green", "Dotted"):
                action.trigger()
        editor.click(tab.layers.rows["fit", "exact"].tick)
        marks = dialog.draft.page.plots[0].scene.marks
        assert (marks["descent"].colour, marks["descent"].dash) == ("#009e73", "dotted")
        assert "exact" not in marks and not any("Exact" in text for text in editor.texts)

    user.click("train_button")
    edit(user, restyle)


def test_a_figure_takes_the_zoom_on_screen_but_does_not_keep_it(user):
    boxes = []

    def look(editor):
        editor.click(editor.dialog.figure_tab.letters)
        boxes.append(editor.dialog.draft.page.plots[0].scene.box)

    user.workspace.view.set_zoom("fit", Box(1, 1.2, 1.5, 2))
    edit(user, look)
    user.workspace.view.set_zoom("fit", None)
    edit(user, look)
    assert boxes[0] == Box(1, 1.2, 1.5, 2) and boxes[1].right > 1.38


def test_a_named_figure_is_saved_and_is_the_same_from_the_command_line(user, tmp_path, monkeypatch):
    def keep(editor):
        editor.click(editor.dialog.figure_tab.kinds["cost"])
        editor.retype("fit", "y", "Pay_{net}")
        editor.click(editor.dialog.figure_tab.name_button)

    def reopen(editor):
        editor.pick(editor.dialog.figure_tab.names, "Figure 1")
        assert editor.dialog.figure_tab.view_button.isVisible()
        assert any("confidence band" in text for text in editor.texts)

    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("Figure 1", True))
    user.workspace.set_display(confidence_band=True)
    user.click("step_button")
    edit(user, keep)
    assert user.workspace.is_modified
    user.workspace.set_display(confidence_band=False)
    user.choose("save", tmp_path / "p.slopelab")
    user.choose("new")
    user.choose("open", tmp_path / "p.slopelab")
    edit(user, reopen, tmp_path / "window.svg")
    line = ["fit", tmp_path / "p.slopelab", "--figure", f"Figure 1={tmp_path / 'line.svg'}"]
    subprocess.run([sys.executable, ROOT / "main.py", *line], check=True, capture_output=True)
    assert (tmp_path / "line.svg").read_bytes() == (tmp_path / "window.svg").read_bytes()


def test_a_label_stays_when_its_column_is_renamed(user, tmp_path):
    edit(user, lambda editor: editor.retype("fit", "x", "Pay in 10,000 yuan"))
    user.workspace.document.edit("Rename", RenameColumn(1, "Coder"))
    user.settle()
    edit(user, lambda _: None, tmp_path / "a.svg")
    assert user.workspace.analysis.spec.x == ("Coder",)
    assert "Pay in 10,000 yuan" in svg_texts((tmp_path / "a.svg").read_bytes())


def test_an_animation_takes_its_plots_size_and_length(user, tmp_path):
    def shorten(editor):
        tab = editor.dialog.figure_tab
        editor.click(tab.kinds["surface"])
        editor.pick(tab.preset, "Small, for a chat")
        editor.fill(0, tab.seconds, "2")
        assert editor.dialog.draft.figure.kinds == ("fit", "cost")

    user.click("step_button")
    edit(user, shorten, tmp_path / "a.gif", "animation")
    with Image.open(tmp_path / "a.gif") as gif:
        first = gif.info["duration"]
        gif.seek(1)
        assert (gif.size, first + gif.info["duration"]) == ((640, 480), 2000)


def test_an_export_never_replaces_the_file_that_was_read(user, tmp_path):
    (path := tmp_path / "pay.csv").write_text(CITY_CSV)
    user.choose("open", path)
    user.choose("fitted", path)
    assert path.read_text() == CITY_CSV
    assert "is the file being read" in user.notice


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_editor_fits_a_small_screen(user, language):
    def shrink(editor):
        dialog = editor.dialog
        dialog.resize(890, 430)
        for tab in range(dialog.tabs.count()):
            dialog.tabs.setCurrentIndex(tab)
            editor.settle()
            assert (dialog.width(), dialog.height()) == (890, 430)
            scroller = dialog.tabs.currentWidget()
            assert isinstance(scroller, QScrollArea)
            assert scroller.widget().width() <= scroller.viewport().width()
            for button in scroller.findChildren(QAbstractButton):
                assert not button.isVisible() or button.width() >= button.sizeHint().width()

    set_language(language)
    try:
        edit(user, shrink)
    finally:
        set_language("en")
