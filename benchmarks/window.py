"""Times each feature through the real window, on one file, until the result is painted."""

import sys
from functools import partial
from itertools import count, cycle
from pathlib import Path

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from benchmarks.launch import peak_megabytes
from benchmarks.stage import Stage
from core.plots.scene import Box
from gui.export.dialog import ExportDialog
from gui.panels.sliders import SliderBox
from gui.panels.spinboxes import NumberBox

LEFT = Qt.MouseButton.LeftButton
_PENALTIES = {True: "ridge", False: "none"}


class Tour(Stage):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.central = path, self.window.central
        self.editor, self.fit = self.central.data.editor, self.central.pages["fit"]
        self.undo = partial(self.choose, "undo")

    @property
    def rows(self) -> int:
        return self.workspace.document.table.row_count

    def box(self, name: str) -> NumberBox:
        found = self.window.findChild(NumberBox, name)
        assert found is not None
        return found

    def opening(self) -> None:
        self.time("Open the CSV", lambda: self.window.files.open(self.path))
        self.figures["Peak memory after opening"] = peak_megabytes()

    def editing(self) -> None:
        numbers, cells, canvas = count(2), self.editor.cells, self.fit.canvas

        def type_in(row: int) -> None:
            cells.setData(cells.index(row, 1), f"2.{next(numbers)}")

        self.time("Edit a cell", partial(type_in, 1), 9)
        self.time("Undo it", self.undo, 9)
        self.workspace.set_display(edit_points=True)
        problem = self.workspace.analysis.problem
        assert problem is not None
        place = canvas.position(problem.data.inputs[0][0], problem.data.y[0]).toPoint()
        QTest.mousePress(canvas.viewport(), LEFT, pos=place)

        def move() -> None:
            place.setX(place.x() + 5)
            QTest.mouseMove(canvas.viewport(), place)

        self.time("Drag a point", move, 9)
        QTest.mouseRelease(canvas.viewport(), LEFT, pos=place)
        self.undo()
        self.settle()
        self.time("Add a row", partial(type_in, self.rows), 3, self.undo)

    def looking(self) -> None:
        bar, canvas = self.editor.verticalScrollBar(), self.fit.canvas
        random = np.random.default_rng()
        self.time("Scroll", lambda: bar.setValue(int(random.integers(bar.maximum() + 1))), 9)
        self.time("Select all", self.editor.selectAll)
        self.time("Copy all", self.editor.copy)
        self.editor.clearSelection()
        assert canvas.shown is not None
        box = canvas.shown.box

        def zoom() -> None:
            self.fit.zoom_to(Box(*(edge * random.uniform(0.8, 0.9) for edge in box)))

        def hover() -> None:
            place = canvas.position(
                box.left + box.width * random.uniform(0.06, 0.2),
                random.uniform(box.bottom, box.top),
            )
            # Sent to a widget, a move with no button down would go by way of the X server.
            QTest.mouseMove(self.window.windowHandle(), canvas.mapTo(self.window, place.toPoint()))

        self.time("Zoom or pan", zoom, 9)
        self.fit.zoom_to(None)
        self.settle()
        self.time("Hover", hover, 9)

    def training(self) -> None:
        training = self.train(1_000_000)
        self.figures["Signalled epochs a second"] = training.epochs_a_second
        self.figures["Frames a second while training"] = training.frames_a_second
        self.figures["Longest stall while training"] = training.longest_stall
        self.time("Stop", lambda: self.choose("stop"))

    def scrubbing(self) -> None:
        """A million-epoch run, with five more pinned."""
        trainer, slider = self.workspace.trainer, self.central.timeline.slider
        long_run = trainer.shown
        self.central.controls.iterations.setValue(20_000)
        self.time("Compare learning rates", lambda: self.choose("compare"))
        trainer.show(long_run)
        self.central.show_page("data")
        self.settle()
        notches = iter(np.linspace(0, slider.maximum(), 200).astype(int).tolist())
        self.time("Scrub, five runs pinned", lambda: slider.setValue(next(notches)), 200)

    def turning(self) -> None:
        self.central.show_page("bowl")
        self.settle()
        target, place = self.central.pages["bowl"].canvas.viewport(), QPoint(100, 100)
        QTest.mousePress(target, LEFT, pos=place)

        def move() -> None:
            place.setX(place.x() + 5)
            QTest.mouseMove(target, place)

        self.time("Turn the bowl", move, 50)
        QTest.mouseRelease(target, LEFT, pos=place)
        self.central.show_page("surface")
        self.settle()

    def batches(self) -> None:
        """Stop comes during the first shuffle."""
        trainer, shown = self.workspace.trainer, self.workspace.trainer.shown
        self.box("batch_spinbox").setValue(2)
        self.settle()
        self.choose("train")
        self.spin(lambda: True)
        self.time("Stop a run in batches", lambda: self.choose("stop"))
        self.box("batch_spinbox").setValue(0)
        trainer.show(shown)
        self.settle()

    def reshaping(self) -> None:
        cells = self.editor.cells
        self.editor.go_to(0, 1)
        self.time("Sort", lambda: self.choose("sort_up"), 3, self.undo)
        pasted = np.random.default_rng().normal(5, 1, (min(self.rows, 100_000), 2)).round(4)
        self.app.clipboard().setText("".join(f"{x}\t{y}\n" for x, y in pasted.tolist()))
        self.time("Paste up to 100,000 rows", lambda: self.choose("paste"), 3, self.undo)

        def delete_half() -> None:
            self.editor.selectionModel().select(
                QItemSelection(cells.index(0, 0), cells.index(self.rows // 2 - 1, 2)),
                QItemSelectionModel.SelectionFlag.ClearAndSelect,
            )
            self.choose("delete_rows")

        self.time("Delete half the rows", delete_half, 3, self.undo)

    def judging(self) -> None:
        central = self.central
        self.time("The Answer page", lambda: central.show_page("answer"))
        self.time("Statistics", lambda: central.show_page("statistics"))
        central.show_page("predict")
        entry = central.pages["predict"].entry
        self.app.clipboard().setText("".join(f"{x / 100}\n" for x in range(1_000)))
        self.time("Predict 1,000 values", entry.paste, 1, entry.clear)
        central.choose_layout("train")

        def outdate_diagnostics() -> None:
            central.show_page("fit")
            self.editor.row_header.ticked.emit(0)

        self.time("Diagnostics", partial(central.show_page, "diagnostics"), 3, outdate_diagnostics)
        self.editor.row_header.ticked.emit(0)
        central.show_page("fit")
        degree = self.box("degree_spinbox")
        self.time("Fit a cubic", partial(degree.setValue, 3), 3, partial(degree.setValue, 1))

    def sliding(self) -> None:
        analysis, start = self.workspace.analysis, self.workspace.start
        for name, slider_name, switch in (
            ("Slide λ", "strength_slider", lambda on: analysis.set_spec(penalty=_PENALTIES[on])),
            ("Slide the slope by hand", "slope_slider", start.set_by_hand),
        ):
            switch(True)
            self.settle()
            control = self.window.findChild(SliderBox, slider_name)
            assert control is not None
            nudge = partial(control.slider.triggerAction, QSlider.SliderAction.SliderSingleStepAdd)
            self.time(name, nudge, 9)
            switch(False)
            self.settle()

    def exporting(self) -> None:
        def save_once_previewed() -> None:
            dialog = self.app.activeModalWidget()
            if isinstance(dialog, ExportDialog) and not dialog.canvas.picture.isNull():
                dialog.save_button.click()

        watcher = QTimer(interval=5)
        watcher.timeout.connect(save_once_previewed)
        watcher.start()
        for name, command, suffix in (
            ("Export a figure, with its preview", "figure", ".png"),
            ("Export a report", "report", ".html"),
            ("Export an animation", "animation", ".gif"),
            ("Export a script", "script", ".py"),
            ("Export fitted values", "fitted", ".csv"),
        ):
            file = self.path.with_name(f"exported{self.rows}{suffix}")
            self.time(name, partial(self.choose, command, file))
            assert file.exists()
        watcher.stop()

    def keeping(self) -> None:
        jobs, project = self.workspace.jobs, self.path.with_suffix(".slopelab")
        self.editor.cells.setData(self.editor.cells.index(1, 1), "3")
        self.settle()
        self.spin(lambda: "autosave" in jobs)
        self.figures["Longest stall during autosave"] = self.spin(lambda: jobs.is_idle)
        self.time("Save the project", partial(self.choose, "save_as", project), 3)
        self.time("Open the project", lambda: self.window.files.open(project), 3)

    def restyling(self) -> None:
        themes = cycle(["theme_dark", "theme_light"])
        self.time("Change the theme", lambda: self.choose(next(themes)), 2)
        layouts = cycle(["layout_analyse", "layout_train"])
        self.time("Change the layout", lambda: self.choose(next(layouts)), 4)


if __name__ == "__main__":
    tour = Tour(Path(sys.argv[1]))
    tour.go_through(
        tour.opening,
        tour.editing,
        tour.looking,
        tour.training,
        tour.turning,
        tour.scrubbing,
        tour.batches,
        tour.reshaping,
        tour.judging,
        tour.exporting,
        tour.sliding,
        tour.keeping,
        tour.restyling,
    )
