"""What the window says about how cells are read."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from core.table.edits import ChooseStyle
from core.table.source import ReadOptions
from core.table.style import Style
from gui.table.import_dialog import ImportDialog


def paste(user, text, row, column):
    QGuiApplication.clipboard().setText(text)
    user.pick_cell(row, column)
    user.choose("paste")


def test_an_edit_that_changes_how_other_cells_read_says_so(user):
    user.choose("new")
    for row, text in enumerate(["01/03/2021", "08/03/2021", "15/03/2021"]):
        user.enter(row, 0, text)
    assert "“01/03/2021” was 2021-01-03, and is now 2021-03-01" in user.notice


def test_a_paste_says_what_it_left_out(user):
    user.choose("new")
    paste(user, "n\tx\ty\nA\t1\t3\nB\t2\t4\nC\t5\t9\nTotal\t8\t16\n", 0, 0)
    assert "total or average: line 5" in user.notice


def test_a_heading_pasted_over_a_column_renames_it_in_the_model_too(user):
    before = user.workspace.analysis.spec
    paste(user, "bonus\n1\n3\n2\n5\n4\n", 0, 1)
    assert (user.workspace.analysis.spec.x, user.table.row_count) == (("bonus",), 5)
    user.choose("undo")
    assert user.workspace.analysis.spec == before


def test_import_options_show_a_doubt_until_its_mark_is_named(user, tmp_path):
    path = tmp_path / "pay.csv"
    path.write_text("x,y\n1,30\n2,35\n3,41\n5,50\n4,9999\n7,9999\n")
    dialog = ImportDialog(path, ReadOptions(), user.workspace.jobs, user.window)
    dialog.show()
    user.settle()
    assert dialog.doubts.isVisible() and "9999" in dialog.doubts.text()
    QTest.keyClicks(dialog.missing, "9999")
    user.settle()
    assert not dialog.doubts.isVisible()
    assert dialog.reading.table["y"].present.tolist() == [True] * 4 + [False] * 2
    dialog.reject()


def test_new_import_options_replace_the_old_but_not_a_columns_own_choices(user, tmp_path):
    path = tmp_path / "pay.csv"
    path.write_text("x\ty\n1,250\t30\n2,500\t-9\n3,750\t41\n4,000\t-8\n")
    user.choose("open", path)
    user.workspace.document.edit("", ChooseStyle(1, Style(missing=("-8",))))
    user.settle()
    user.window.files.source.reload(decimal=",", missing=("-9",))
    user.settle()
    assert user.table["x"].values[0] == 1.25
    assert user.table["y"].present.tolist() == [True, False, True, False]
    user.window.files.source.reload(decimal=None, missing=())
    user.settle()
    assert user.table["x"].values[0] == 1250
    assert user.table["y"].present.tolist() == [True, True, True, False]
