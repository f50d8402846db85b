from PySide6.QtCore import Qt

from tests.gui.user import Key

CONTROL_SHIFT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


def cursor(user):
    index = user.find("data_table").currentIndex()
    return index.row(), index.column()


def selected(user):
    view = user.find("data_table")
    return [row for run in view.selected_rows().runs for row in run], view.selected_columns()


def test_control_with_an_arrow_leaps_to_the_edges_of_the_data(user):
    user.pick_cell(2, 1)
    user.type(Key.Key_Delete)
    user.pick_cell(0, 1)
    stops = []
    for key in [Key.Key_Down] * 4 + [Key.Key_Up, Key.Key_Right, Key.Key_Home, Key.Key_End]:
        user.control(key)
        stops.append(cursor(user))
        assert selected(user) == ([stops[-1][0]], [stops[-1][1]])
    assert stops == [(1, 1), (3, 1), (4, 1), (4, 1), (3, 1), (3, 2), (0, 0), (4, 2)]


def test_with_shift_a_leap_selects_what_it_passes(user):
    user.pick_cell(1, 1)
    user.type(Key.Key_Down, modifier=CONTROL_SHIFT)
    assert selected(user) == ([1, 2, 3, 4], [1])
    user.type(Key.Key_Left, modifier=CONTROL_SHIFT)
    assert selected(user) == ([1, 2, 3, 4], [0, 1])
    user.type(Key.Key_Home, modifier=CONTROL_SHIFT)
    assert selected(user) == ([0, 1], [0, 1])
    user.type(Key.Key_End, modifier=CONTROL_SHIFT)
    assert selected(user) == ([1, 2, 3, 4], [1, 2])
