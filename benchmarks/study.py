"""Times a pay study through the real window, on a table of staff with 30 offices."""

import sys
from functools import partial
from pathlib import Path

from benchmarks.stage import Stage
from core.table.edits import ChooseStyle, Edit
from core.table.finding import Replace, Search
from core.table.formula_edits import AddFormula, SetFilter
from core.table.stacking import Stack
from core.table.style import Style


class Study(Stage):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.central = path, self.window.central

    def model(self, name: str, **changes: object) -> None:
        self.time(name, partial(self.workspace.analysis.set_spec, **changes))

    def page(self, name: str, key: str) -> None:
        self.time(name, partial(self.central.show_page, key))

    def opening(self) -> None:
        self.time("Open the staff", lambda: self.window.files.open(self.path))
        self.model("Choose x and y", x=("x",), y="y")

    def shaping(self) -> None:
        document = self.workspace.document
        at = document.table.names.index
        edits: dict[str, Edit] = {
            "Add a formula column": AddFormula("log pay", "ln(y) / year(hired)"),
            "Filter": SetFilter('age > 30 and team <> "Legal"'),
            "Read numbers as groups": ChooseStyle(at("age"), Style("text")),
            "Replace all": Replace(Search("Sales"), "Trade"),
            "Stack two columns": Stack((at("age"), at("rating"))),
        }
        for name, edit in edits.items():
            self.time(name, partial(document.edit, name, edit), then=document.undo)
        self.central.data.editor.go_to(0, at("name"))
        self.time("Sort by name", partial(self.choose, "sort_up"), then=document.undo)
        self.choose("find")
        box = self.central.data.find_bar.find_box
        self.time("Find", partial(box.setText, "olga"), then=self.central.data.find_bar.hide)

    def grouping(self) -> None:
        self.model("Add 30 groups", x=("x", "office"))
        self.model("Give each group a slope", interactions=(("x", "office"),))
        self.model("Weights and HC3", weights="rating", errors="hc3")
        self.time("The answer of 60 terms", partial(self.central.choose_layout, "analyse"))
        self.page("Their diagnostics", "diagnostics")
        self.workspace.models.keep("apart")
        self.workspace.analysis.set_spec(interactions=())
        self.workspace.models.keep("parallel")
        self.settle()
        self.page("Compare two models", "models")
        for name in ("apart", "parallel"):
            self.workspace.models.remove(name)
        self.central.show_page("fit")
        self.central.choose_layout("train")
        self.workspace.analysis.set_spec(interactions=(), weights=None, errors="classical")
        self.settle()
        self.figures["Frames a second with 30 groups"] = self.train(500_000).frames_a_second
        self.choose("stop")
        self.settle()
        self.choose("reset")
        self.workspace.analysis.set_automatic(True)

    def tuning(self) -> None:
        self.model("Hold out a fifth", x=("x", "age"), validation=0.2)
        self.page("Validation against degree", "validation")
        self.model("Validation against λ", penalty="lasso")
        self.page("Coefficient paths", "paths")
        self.central.show_page("surface")
        self.model("Huber's loss, with its contours", penalty="none", validation=0.0, loss="huber")
        self.page("Its bowl", "bowl")
        self.central.show_page("surface")
        self.workspace.analysis.set_spec(loss="squared")
        self.settle()
        self.time("Compare optimisers", partial(self.choose, "compare_optimizers"))

    def saving(self) -> None:
        for suffix in (".csv", ".xlsx"):
            file = self.path.with_name(f"saved{suffix}")
            self.time(f"Save the staff as {suffix}", partial(self.choose, "save_data", file))
            assert file.exists()


if __name__ == "__main__":
    study = Study(Path(sys.argv[1]))
    study.go_through(study.opening, study.shaping, study.grouping, study.tuning, study.saving)
