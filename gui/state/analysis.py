"""The model and the training settings, and what follows from them and the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.descent.settings import Settings
from core.i18n import tr
from core.model.first_choice import complete
from core.model.spec import Spec
from core.planning import Plan, make_plan
from core.problem import Problem
from gui.state.document import Document
from gui.state.jobs import Jobs


class Analysis(QObject):
    changed = Signal()
    outdated = Signal()  # The plan is about to be replaced by one for other data or another model.
    lost_a_column = Signal(str)  # An edit took it away, so the model is now another.

    def __init__(self, document: Document, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._jobs = document, jobs
        self.spec = self._chosen_spec = Spec()
        self.settings = Settings()  # only what the user chose; see `settings_in_use`
        self.plan: Plan | None = None
        self.obstacle = ""  # why there is no plan
        self.was_cancelled = False
        self.expects_a_plan = True  # It has one, or is working on one.
        self._load = object()  # stands for the project that is open
        document.edited.connect(self._follow_table)
        document.column_renamed.connect(self._follow_rename)

    @property
    def problem(self) -> Problem | None:
        return self.plan.problem if self.plan else None

    @property
    def settings_in_use(self) -> Settings:
        """The user's choices, with the latest plan's α and iterations where those are automatic."""
        settings = self.settings
        if self.plan and settings.auto_rate:
            settings = replace(settings, learning_rate=self.plan.settings.learning_rate)
        if self.plan and settings.auto_iterations:
            settings = replace(settings, iterations=self.plan.settings.iterations)
        return settings

    @property
    def is_pending(self) -> bool:
        return "analysis" in self._jobs

    @property
    def is_settled(self) -> bool:
        return not (self._document.is_busy or self.is_pending)

    def load(self, spec: Spec, settings: Settings) -> None:
        self.spec = self._chosen_spec = complete(spec, self._document.table)
        self.settings, self.plan, self._load = settings, None, object()
        self._update()

    def set_spec(self, **changes: Any) -> None:
        self.outdated.emit()
        self.spec = self._chosen_spec = replace(self.spec, **changes)
        self.settings = replace(self.settings, start=None)
        self._update()

    def set_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self._update()

    def set_automatic(self, is_on: bool) -> None:
        """Switched off, it keeps the α and the iterations that are on show."""
        self.settings = replace(self.settings_in_use, auto_rate=is_on, auto_iterations=is_on)
        self._update()

    def use_settings(self, settings: Settings) -> None:
        """Take a run's settings exactly as they were, with nothing left automatic."""
        self.settings = replace(settings, auto_rate=False, auto_iterations=False)
        self._update()

    def when_settled(self, then: Callable[[], object]) -> None:
        """Call `then` once the plan has caught up with every edit, unless another project loads."""
        load = self._load

        def go_on() -> None:
            if load is self._load:
                then()

        self._jobs.when(lambda: self.is_settled, go_on)

    def retry(self) -> None:
        self._update()

    def _follow_rename(self, old: str, new: str) -> None:
        self.spec, self._chosen_spec = (s.renamed(old, new) for s in (self.spec, self._chosen_spec))

    def _follow_table(self) -> None:
        # The user's choice of columns comes back when undo brings a deleted one back.
        table, chosen = self._document.table, self._chosen_spec
        is_whole = set(table.names) >= {*chosen.x, chosen.y}
        lost = [name for name in (*self.spec.x, self.spec.y) if name and name not in table.names]
        self.spec = complete(chosen if is_whole else self.spec, table)
        self.outdated.emit()  # Views hear of it, so the model must name only columns that exist.
        self._update()
        if lost and self.spec.x and self.spec.y:
            self.lost_a_column.emit(lost[0])

    def _update(self) -> None:
        self.expects_a_plan = True
        work = partial(make_plan, self._document.table, self.spec, self.settings, self.plan)
        self._jobs.start(
            "analysis",
            work,
            self._accept,
            label=tr("Fitting…"),
            failed=self._refuse,
            cancelled=self._give_up,
            awaited=True,
        )
        self.obstacle, self.was_cancelled = tr("Fitting…"), False
        self.changed.emit()

    def _accept(self, plan: Plan) -> None:
        self.plan, self.obstacle = plan, ""
        self.changed.emit()

    def _refuse(self, reason: str) -> None:
        self.plan, self.obstacle, self.expects_a_plan = None, reason, False
        self.changed.emit()

    def _give_up(self) -> None:
        self.was_cancelled = True
        self._refuse(tr("Cancelled."))
