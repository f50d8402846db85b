"""Drives the real window with clicks and keys. Only the modal dialogs' answers are scripted."""

from contextlib import contextmanager

import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QTableWidget, QWidget

from gui.dialogs import Answer
from gui.main_window import MainWindow

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


def read_number(text):
    return float(text.replace(",", "").replace("−", "-"))


class User:
    def __init__(self, qtbot):
        self.qtbot, self.questions, self.answers, self.files = qtbot, [], [], []
        self.window = MainWindow()
        self.workspace = self.window.workspace
        self.window.resize(1366, 720)
        with qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()
        self.find("speed_box").setCurrentIndex(2)
        self.settle()

    def leave(self):
        self.answers = [Answer.Discard]
        worker = self.workspace.trainer.worker
        assert self.window.close()
        assert not (worker and worker.isRunning())
        assert not self.workspace.jobs.is_writing
        shiboken6.delete(self.window)

    def answer(self, _parent, question, *_):
        self.questions.append(question)
        return self.answers.pop(0)

    def name_file(self, *_):
        return str(self.files.pop(0)), ""

    @property
    def central(self):
        return self.window.central

    @property
    def table(self):
        return self.workspace.document.table

    @property
    def verdict(self):
        return self.find("verdict_label").text()

    @property
    def notice(self):
        return self.find("notice_label").text()

    def find(self, name):
        """The widget of that object name. A page has none until it is shown for the first time."""
        return self.window.findChild(QWidget, name)

    def show(self, key):
        """Bring a page into view, in whichever layout has it, and return it."""
        self.central.show_page(key)
        self.settle(training=False)
        return self.central.pages[key]

    @contextmanager
    def glance_at(self, key):
        """Show a page, and then go back to the layout, the tabs and the focus as they were."""
        central, focus = self.central, self.window.focusWidget()
        layout, raised, maximised = central.layout_name, central.pages.raised[:], central.maximised
        yield self.show(key)
        central.pages.raised[:] = raised
        central.pages.refresh()
        if central.layout_name != layout:
            central.choose_layout(layout)
        if central.maximised != maximised:
            central.toggle_maximised(maximised)
        if focus and shiboken6.isValid(focus):
            focus.setFocus()
        self.settle(training=False)

    def reach(self, widget):
        """A widget, or the one of that name, with its tab raised and its options unfolded."""
        widget = self.find(widget) if isinstance(widget, str) else widget
        if not widget.isVisible():
            self.central.reveal(widget)
            self.settle(training=False)
        return widget

    def pick(self, box, title):
        box = self.reach(box)
        assert box.findText(title) >= 0, [box.itemText(at) for at in range(box.count())]
        box.setCurrentIndex(box.findText(title))
        self.settle()

    def pick_from_menu(self, button, title):
        menu = self.reach(button).menu()
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == title).trigger()
        self.settle()

    def texts(self):
        """What the labels, the result tables and the headline say."""
        found = []
        for widget in self.window.findChildren(QWidget):
            if isinstance(widget, QLabel) and widget.isVisible():
                found.append(widget.text())
            elif isinstance(widget, QTableWidget) and widget.isVisible():
                found += [item.text() for item in widget.findItems("", Qt.MatchFlag.MatchContains)]
            elif widget.objectName() == "headline" and widget.isVisible():
                found += [widget.equation, widget.figures]
        return found

    def settle(self, training=True):
        """Wait until the work is done and drawn."""
        jobs, trainer = self.workspace.jobs, self.workspace.trainer
        for _ in range(3):
            QApplication.processEvents()
            self.qtbot.waitUntil(
                lambda: jobs.is_idle and not (training and trainer.is_running), timeout=120_000
            )

    def click(self, widget, training=True):
        QTest.mouseClick(self.reach(widget), LEFT)
        self.settle(training)

    def choose(self, command, file=None, training=True):
        """Pick a menu entry, and name `file` if asked for one."""
        self.files += [file] if file else []
        self.window.commands.by_key[command].trigger()
        self.settle(training)

    def type(self, *parts, modifier=Qt.KeyboardModifier.NoModifier):
        for part in parts:
            for key in part if isinstance(part, str) else [part]:
                QTest.keyClick(QApplication.focusWidget(), key, modifier)
                QApplication.processEvents()
        self.settle(training=False)

    def control(self, key):
        self.type(key, modifier=Qt.KeyboardModifier.ControlModifier)

    def fill(self, box, text, *end):
        box = self.reach(box)
        box.setFocus()
        box.selectAll()
        self.type(text, *(end or [Key.Key_Return]))

    def pick_cell(self, row, column):
        view = self.reach("data_table")
        view.setFocus()
        QTest.mouseClick(
            view.viewport(), LEFT, pos=view.visualRect(view.model().index(row, column)).center()
        )

    def enter(self, row, column, text):
        self.pick_cell(row, column)
        self.type(text, Key.Key_Return)

    def on_plot(self, kind, gesture, *places):
        """Click, double-click, hover or drag at places given in the plot's own coordinates."""
        canvas = self.find(f"{kind}_plot")
        target, points = canvas.viewport(), [canvas.position(*at).toPoint() for at in places]
        if gesture == "hover":
            QTest.mouseMove(target, points[0])
        elif gesture == "drag":
            QTest.mousePress(target, LEFT, pos=points[0])
            for point in points[1:]:
                QTest.mouseMove(target, point)
                self.settle()
            QTest.mouseRelease(target, LEFT, pos=points[-1])
        else:
            {"click": QTest.mouseClick, "double": QTest.mouseDClick}[gesture](
                target, LEFT, pos=points[0]
            )
        self.settle()

    def scene(self, kind):
        return self.find(f"{kind}_plot").shown

    def results(self):
        """The Results tab as it reads on screen: {row: (descent, exact)}."""
        with self.glance_at("results") as page:
            cells = page.table.cells
        rows = [[cells.item(r, c).text() for c in range(3)] for r in range(cells.rowCount())]
        return {
            name: tuple(None if t == "—" else read_number(t) for t in rest) for name, *rest in rows
        }

    def start_long_run(self):
        self.fill("iterations_spinbox", "10000000")
        self.click("train_button", training=False)
        self.qtbot.waitUntil(lambda: self.workspace.trainer.latest_epoch > 0)
