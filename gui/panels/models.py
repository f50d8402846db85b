"""The Models tab: the kept models side by side, and last the one being worked on."""

from functools import partial
from itertools import chain, count

from PySide6.QtWidgets import QLineEdit, QMenu

from core.i18n import tr
from core.model.spec import NamedModel
from core.results.models import compare_models, models_sheet, with_this_one
from core.snapshot import Snapshot
from gui.panels.results_tab import ResultsTab
from gui.panels.sheet_view import SheetView
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.widgets import describe, holding, literal, menu_button, push_button, set_role


class ModelsPage(ResultsTab):
    def __init__(self, workspace: Workspace) -> None:
        self._kept = workspace.models
        self._shown: object = None
        self.name_box = QLineEdit(maxLength=40)
        self.name_box.setObjectName("model_name")
        describe(self.name_box, tr("A name for this model"))
        self.keep_button = push_button(tr("Keep this model"), self._keep)
        self.keep_button.setObjectName("keep_model_button")
        teaching = tr("Keep its terms and options. It is fitted again whenever the table changes.")
        describe(self.keep_button, tr("Keep this model"), teaching)
        self.menu_button = menu_button(tr("Kept models"), self._list_models)
        set_role(self.menu_button, "framed")
        self.table = SheetView(workspace.jobs)
        keeping = holding(self.name_box, self.keep_button, self.menu_button)
        super().__init__(workspace, keeping, self.table)

        workspace.document.loaded.connect(self._forget)
        self._refresher = Refresher(workspace.jobs, self, self._prepare, self.table.show_sheet)
        self.name_box.returnPressed.connect(self._keep)
        self.name_box.textChanged.connect(self._name_the_button)

    def fill(self, snapshot: Snapshot) -> None:
        self._refresher.refresh()

    def _forget(self) -> None:
        self._shown = None  # It would keep a closed table in memory.

    @property
    def _usual_name(self) -> str:
        taken = {model.name for model in self._kept.all}
        numbered = (tr("Model {number}", number=number) for number in count(len(taken) + 1))
        own = self._kept.name_of(self.workspace.analysis.spec)
        problem = self.workspace.analysis.problem
        percentile = problem and problem.exact.loss.percentile
        telling = [f"P{percentile:g}"] if percentile else []
        return own or next(name for name in chain(telling, numbered) if name not in taken)

    @property
    def _name(self) -> str:
        return " ".join(self.name_box.text().split()) or self._usual_name

    def _prepare(self) -> Work | None:
        problem, models = self.workspace.analysis.problem, self._kept.all
        if problem is None or self._shown == (problem, models):
            return None
        self._shown = problem, models
        self.name_box.setPlaceholderText(self._usual_name)
        self.menu_button.setVisible(bool(models))
        self._name_the_button()
        compared = with_this_one(problem, models, tr("Not kept yet"))
        return lambda: models_sheet(compare_models(problem, compared, self._refresher.report))

    def _name_the_button(self) -> None:
        own_name = self._kept.name_of(self.workspace.analysis.spec)
        if self._name != own_name and any(one.name == self._name for one in self._kept.all):
            self.keep_button.setText(tr("Replace"))
        else:
            self.keep_button.setText(tr("Rename") if own_name else tr("Keep this model"))
        self.keep_button.setEnabled(self._name != own_name)

    def _keep(self) -> None:
        self._kept.keep(self._name)
        self.name_box.clear()

    def _list_models(self, menu: QMenu) -> None:
        menu.clear()
        names = set(self.workspace.document.table.names)
        for at, model in enumerate(self._kept.all):
            actions = menu.addMenu(literal(model.name))
            use = partial(self.workspace.analysis.set_spec, **vars(model.spec))
            actions.addAction(tr("Use this model"), use).setEnabled(names >= {*model.spec.columns})
            actions.addAction(tr("Move left"), partial(self._kept.move_left, at)).setEnabled(at > 0)
            actions.addAction(tr("Remove"), partial(self._remove, model))

    def _remove(self, model: NamedModel) -> None:
        self._kept.remove(model.name)
        self.workspace.offer_undo(tr("The model {name} is removed.", name=model.name))
