"""Times each feature through the real window, on one file, until the result is painted."""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QItemSelection, QItemSelectionModel, Qt, QTimer
from PySide6.QtTest import QTest

from benchmarks.launch import peak_megabytes
from core.output.figure import Page, save_figure
from core.output.scene import Box
from gui.app import start

LEFT = Qt.MouseButton.LeftButton


class Bench:
    def __init__(self, path: Path) -> None:
        self.app, self.window = start(None)
        self.path, self.workspace, self.desk = path, self.window.workspace, self.window.desk
        self.editor, self.fit = self.desk.data.editor, self.desk.plots["fit"]
        self.figures: dict[str, float] = {}
        QTest.qWaitForWindowExposed(self.window)
        self.settle()

    def spin(self, until: Callable[[], bool]) -> list[float]:
        """Run the event loop as the app does. Returns the gaps between its turns."""
        loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        ticks = [time.perf_counter()]

        def tick() -> None:
            ticks.append(time.perf_counter())
            if until():
                loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        loop.exec()
        timer.stop()
        return list(np.diff(ticks))

    def settle(self) -> None:
        for _ in range(3):
            self.app.processEvents()
            jobs, trainer = self.workspace.jobs, self.workspace.trainer
            if jobs.visible or trainer.is_running:
                self.spin(
                    lambda: (
                        not self.workspace.jobs.visible and not self.workspace.trainer.is_running
                    )
                )

    def time(self, name: str, act: Callable[[], object], repeats: int = 1) -> None:
        times = []
        for _ in range(repeats):
            begin = time.perf_counter()
            act()
            self.settle()
            times.append(time.perf_counter() - begin)
        self.figures[name] = statistics.median(times)

    def choose(self, command: str) -> None:
        self.window.commands.by_key[command].trigger()

    def undo(self) -> None:
        self.choose("undo")
        self.settle()

    def opening(self) -> None:
        self.time("Open the CSV", lambda: self.window.files.open(self.path))
        self.figures["Peak memory after opening"] = peak_megabytes()

    def editing(self) -> None:
        numbers, cell, canvas = count(2), self.editor.cells.index(1, 1), self.fit.canvas
        self.time("Edit a cell", lambda: self.editor.cells.setData(cell, f"2.{next(numbers)}"), 9)
        self.time("Undo it", lambda: self.choose("undo"), 9)
        problem = self.workspace.analysis.problem
        assert problem is not None
        place = canvas.position(problem.inputs[0][0], problem.y[0]).toPoint()
        QTest.mousePress(canvas.viewport(), LEFT, pos=place)

        def move() -> None:
            place.setX(place.x() + 5)
            QTest.mouseMove(canvas.viewport(), place)

        self.time("Drag a point", move, 9)
        QTest.mouseRelease(canvas.viewport(), LEFT, pos=place)
        self.settle()
        self.undo()

    def looking(self) -> None:
        bar, random, canvas = (
            self.editor.verticalScrollBar(),
            np.random.default_rng(),
            self.fit.canvas,
        )
        self.time("Scroll", lambda: bar.setValue(int(random.integers(bar.maximum() + 1))), 9)
        self.time("Select all", self.editor.selectAll)
        self.editor.clearSelection()
        assert canvas.shown is not None
        box = canvas.shown.box

        def zoom() -> None:
            self.fit.zoom_to(Box(*(edge * random.uniform(0.8, 0.9) for edge in box)))

        def hover() -> None:
            place = canvas.position(box.left + box.width * random.uniform(0.06, 0.2), 8)
            QTest.mouseMove(canvas.viewport(), place.toPoint())

        self.time("Zoom or pan", zoom, 9)
        self.fit.zoom_to(None)
        self.time("Hover", hover, 9)

    def training(self) -> None:
        trainer, frames = self.workspace.trainer, count()
        trainer.set_speed("fastest")
        self.desk.controls.iterations.setValue(10_000_000)
        self.workspace.redraw.connect(lambda: next(frames))
        self.choose("train")
        begin = time.perf_counter()
        gaps = self.spin(lambda: trainer.latest_epoch >= 1_000_000)
        elapsed = time.perf_counter() - begin
        self.figures["Signalled epochs a second"] = trainer.latest_epoch / elapsed
        self.figures["Frames a second while training"] = next(frames) / elapsed
        self.figures["Longest stall while training"] = max(gaps)
        self.time("Stop", lambda: self.choose("stop"))

    def scrubbing(self) -> None:
        """A million-epoch run, with five more pinned."""
        trainer, slider = self.workspace.trainer, self.desk.timeline.slider
        long_run = trainer.shown
        self.desk.controls.iterations.setValue(20_000)
        self.choose("compare")
        self.settle()
        trainer.show(long_run)
        self.desk.side_tabs.setCurrentIndex(0)
        self.settle()
        notches = iter(np.linspace(0, slider.maximum(), 200).astype(int).tolist())
        self.time("Scrub, five runs pinned", lambda: slider.setValue(next(notches)), 200)

    def reshaping(self) -> None:
        rows, cells = self.workspace.document.table.row_count, self.editor.cells
        self.editor.go_to(0, 1)
        self.time("Sort", lambda: self.choose("sort_up"))
        self.undo()
        pasted = np.random.default_rng().normal(5, 1, (min(rows, 100_000), 2)).round(4)
        self.app.clipboard().setText("".join(f"{x}\t{y}\n" for x, y in pasted.tolist()))
        self.time("Paste up to 100,000 rows", lambda: self.choose("paste"))
        self.undo()
        self.editor.selectionModel().select(
            QItemSelection(cells.index(0, 0), cells.index(rows // 2 - 1, 2)),
            QItemSelectionModel.SelectionFlag.ClearAndSelect,
        )
        self.time("Delete half the rows", lambda: self.choose("delete_rows"))
        self.undo()
        self.time("Diagnostics", lambda: self.desk.lower_tabs.setCurrentIndex(1))
        self.desk.lower_tabs.setCurrentIndex(0)

    def keeping(self) -> None:
        workspace, files = self.workspace, self.window.files
        self.editor.cells.setData(self.editor.cells.index(1, 1), "3")
        self.spin(lambda: "autosave" in workspace.jobs)
        self.figures["Longest stall during autosave"] = max(
            self.spin(lambda: workspace.jobs.is_idle)
        )
        workspace.path = project = self.path.with_suffix(".slopelab")
        self.time("Save the project", files.save)
        self.time("Open the project", lambda: files.open(project))
        moment, figure = workspace.still_moment(), self.path.with_suffix(".png")
        assert moment is not None
        self.time(
            "Export a figure",
            lambda: workspace.jobs.start(
                "figure", lambda _: save_figure(moment, Page(), figure), label="…"
            ),
        )


if __name__ == "__main__":
    bench = Bench(Path(sys.argv[1]))
    for part in (
        bench.opening,
        bench.editing,
        bench.looking,
        bench.training,
        bench.scrubbing,
        bench.reshaping,
        bench.keeping,
    ):
        part()
    print(json.dumps(bench.figures), flush=True)
    os._exit(0)
