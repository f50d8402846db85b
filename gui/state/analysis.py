"""The model and the training settings, and what follows from them and the table."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.data.table import Table
from core.errors import Progress, UserError, no_progress
from core.i18n import tr
from core.model.diagnostics import Diagnostics, diagnose
from core.model.forecast import suggest
from core.model.objective import Objective
from core.model.problem import Problem, pose
from core.model.settings import Settings
from core.model.spec import Spec, complete
from gui.state.document import Document
from gui.state.jobs import Jobs

_QUICK_VALUES = 2_500_000  # rows × terms that are fitted well within a tenth of a second
_QUICK_DIAGNOSIS = 50_000


@dataclass(frozen=True)
class Plan:
    """Everything that Train needs."""

    problem: Problem
    objective: Objective
    settings: Settings  # with the automatic ones worked out


def _plan(
    table: Table, spec: Spec, settings: Settings, old: Plan | None, progress: Progress
) -> Plan:
    if old and old.problem.table is table and old.problem.spec == spec:
        problem = old.problem
    else:
        problem = pose(table, spec, progress)
    if old and old.problem is problem and old.objective.scale == settings.scale:
        objective = old.objective
    else:
        objective = Objective(problem.exact, settings.scale)
    try:
        settings.first_weights(objective)
    except UserError:  # The start was chosen for another model.
        settings = replace(settings, start=None)
    return Plan(problem, objective, suggest(problem, objective, settings))


class Analysis(QObject):
    changed = Signal()
    outdated = Signal()  # The data or the model is about to change.

    def __init__(self, document: Document, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._jobs = document, jobs
        self.spec = self._chosen_spec = Spec()
        self.settings = Settings()
        self.plan: Plan | None = None
        self.obstacle = ""  # why there is no plan
        self._diagnostics: Diagnostics | None = None
        self._being_diagnosed: Problem | None = None
        document.edited.connect(self._follow_table)
        document.column_renamed.connect(self._follow_rename)

    @property
    def problem(self) -> Problem | None:
        return self.plan.problem if self.plan else None

    @property
    def is_pending(self) -> bool:
        return "analysis" in self._jobs

    def load(self, spec: Spec, settings: Settings) -> None:
        self.spec = self._chosen_spec = complete(spec, self._document.table)
        self.settings, self.plan, self._diagnostics = settings, None, None
        self.obstacle = tr("Fitting…")
        self._update()

    def set_spec(self, **changes: Any) -> None:
        self.outdated.emit()
        self.spec = self._chosen_spec = replace(self.spec, **changes)
        self.settings = replace(self.settings, start=None)
        self._update()

    def set_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self._update()

    def settled_plan(self) -> Plan | None:
        self._jobs.finish("analysis")
        return self.plan

    def diagnostics(self, *, request: bool) -> Diagnostics | None:
        """The diagnostics if they are ready. On request they are made, and `changed` follows."""
        problem = self.problem
        if self._diagnostics and self._diagnostics.problem is problem:
            return self._diagnostics
        self._diagnostics = None
        if problem and request:
            if len(problem.y) * problem.basis.size <= _QUICK_DIAGNOSIS:
                self._diagnostics = diagnose(problem)
            elif self._being_diagnosed is not problem:
                self._being_diagnosed = problem
                work = partial(diagnose, problem)
                self._jobs.start("diagnostics", work, self._diagnosed, label=tr("Diagnostics"))
        return self._diagnostics

    def _diagnosed(self, diagnostics: Diagnostics) -> None:
        self._diagnostics, self._being_diagnosed = diagnostics, None
        self.changed.emit()

    def _follow_rename(self, old: str, new: str) -> None:
        self.spec, self._chosen_spec = (s.renamed(old, new) for s in (self.spec, self._chosen_spec))

    def _follow_table(self) -> None:
        self.outdated.emit()
        # The user's choice of columns comes back when undo brings a deleted one back.
        table, chosen = self._document.table, self._chosen_spec
        is_whole = set(table.names) >= {*chosen.x, chosen.y}
        self.spec = complete(chosen if is_whole else self.spec, table)
        self._update()

    def _update(self) -> None:
        table, spec, settings = self._document.table, self.spec, self.settings
        work = partial(_plan, table, spec, settings, self.plan)
        terms = 1 + sum(50 if table[name].is_text else spec.degree**2 for name in spec.x)
        is_fitted = (
            self.plan and self.plan.problem.table is table and self.plan.problem.spec == spec
        )
        touches_rows = not is_fitted or settings.batch_size is not None
        needs_trials = not settings.method.is_linear and (
            settings.auto_rate or settings.auto_iterations
        )
        if needs_trials or (touches_rows and table.row_count * terms > _QUICK_VALUES):
            self._jobs.start(
                "analysis", work, self._accept, label=tr("Fitting…"), failed=self._refuse
            )
            self.changed.emit()
            return
        self._jobs.drop("analysis")
        try:
            plan = work(no_progress)
        except UserError as error:
            self._refuse(str(error))
        else:
            self._accept(plan)

    def _accept(self, plan: Plan) -> None:
        self.plan, self.obstacle = plan, ""
        self.settings = plan.settings
        self.changed.emit()

    def _refuse(self, reason: str) -> None:
        self.plan, self.obstacle = None, reason
        self.changed.emit()
