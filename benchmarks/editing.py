"""Times a hundred edits and a reload in the real window, and weighs the history that they leave."""

import gc
import sys
from functools import partial
from itertools import count
from pathlib import Path

import pyarrow as pa

from benchmarks.stage import Stage
from core.table.edits import DeleteRows, Edit, InsertRows, SetIncluded, SetText, Sort
from core.table.selection import Selection


class Editing(Stage):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.document = path, self.workspace.document
        self._turns = count(1)

    def opening(self) -> None:
        self.window.files.open(self.path)
        self.settle()
        self.workspace.analysis.set_spec(x=("x",), y="y")
        self.settle()

    def edit(self, kind: str) -> None:
        table, turn = self.document.table, next(self._turns)
        row = turn * 7919 % table.row_count
        edits: dict[str, Edit] = {
            "cell": SetText(row, table.names.index("x"), f"2.{turn}"),
            "tick": SetIncluded(Selection.of_row(row), False),
            "append": InsertRows(Selection.of_row(table.row_count)),
            "delete": DeleteRows(Selection.of_row(row)),
        }
        self.document.edit(kind, edits[kind])

    def editing(self) -> None:
        self.edit("cell")
        self.settle()
        before = self._megabytes()
        self.time("Correct a cell", partial(self.edit, "cell"), 100)
        self.figures["Added memory after a hundred corrections"] = self._megabytes() - before
        self.time("Undo a correction", self.document.undo, 9)
        self.time("Untick a row", partial(self.edit, "tick"), 9)
        self.time("Add a row", partial(self.edit, "append"), 9)
        self.time("Delete a row", partial(self.edit, "delete"), 9)
        self.time("Undo deleting it", self.document.undo, 3)
        self.document.edit("sort", Sort(self.document.table.names.index("y")))
        self.settle()
        self.time("Correct a cell after a sort", partial(self.edit, "cell"), 9)
        self.time("Reload under those corrections", partial(self.choose, "reload"))

    def _megabytes(self) -> float:
        """What the process holds, as Linux counts it."""
        gc.collect()
        pa.default_memory_pool().release_unused()
        return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


if __name__ == "__main__":
    editing = Editing(Path(sys.argv[1]))
    editing.go_through(editing.opening, editing.editing)
