"""The model and the training settings, and what follows from them and the table."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.descent.settings import Settings
from core.i18n import tr
from core.least_squares.scaling import ScalingKind
from core.model.first_choice import complete
from core.model.spec import Spec
from core.planning import Plan, make_plan
from core.problem import Problem
from core.project import Project
from gui.state.document import Document
from gui.state.jobs import Jobs

_PAUSE_IN_A_DRAG = 1.0  # seconds


class Analysis(QObject):
    changed = Signal()
    outdated = Signal()  # The plan is about to be replaced by one for other data or another model.

    def __init__(self, document: Document, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._jobs = document, jobs
        self.plan: Plan | None = None
        self.obstacle = ""  # why there is no plan
        self.was_cancelled = False
        self.expects_a_plan = True  # It has one, or is working on one.
        self._load = object()  # stands for the project that is open
        self._last_slide = -math.inf
        document.changed.connect(self._follow)

    @property
    def spec(self) -> Spec:
        return self._document.project.spec

    @property
    def settings(self) -> Settings:
        """Only what the user chose; see `settings_in_use`."""
        return self._document.project.settings

    @property
    def problem(self) -> Problem | None:
        return self.plan.problem if self.plan else None

    @property
    def settings_in_use(self) -> Settings:
        """The user's choices, with the latest plan's α, iterations and scaling where automatic."""
        settings = self.settings
        if self.plan and self.plan.was_decorrelated and settings.is_automatic and settings.scale:
            settings = replace(settings, decorrelate=True)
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

    def start_afresh(self) -> None:
        """For a project that has just been loaded."""
        self.plan, self._load = None, object()
        self._update()

    def set_spec(self, **changes: Any) -> None:
        if changes.keys() != {"strength"}:
            self._change_spec(tr("Change the model"), partial(replace, **changes))
            return
        # One drag of λ is one undo step.
        last, self._last_slide = self._last_slide, time.monotonic()
        is_same_drag = self._last_slide - last < _PAUSE_IN_A_DRAG
        self._change_spec(tr("Change λ"), partial(replace, **changes), may_merge=is_same_drag)

    def use_as_x(self, name: str, is_used: bool) -> None:
        """It takes the x's as they are when its turn comes, which may be after other changes."""

        def change(spec: Spec) -> Spec:
            others = tuple(x for x in spec.x if x != name)
            return replace(spec, x=(*others, name) if is_used else others)

        self._change_spec(tr("Change the model"), change)

    def set_settings(self, **changes: Any) -> None:
        self._document.amend(settings=replace(self.settings, **changes))

    def fix_settings(self, **changes: Any) -> None:
        """Take α or the iterations off Auto. The scaling that they were typed for stays."""
        self.set_settings(decorrelate=self.settings_in_use.decorrelate, **changes)

    def overrule_auto(self, kind: ScalingKind) -> None:
        """The user has just chosen this scaling, so Auto must not put another in its place."""
        if kind == "standardised" and self.plan and self.plan.was_decorrelated:
            self.set_settings(auto_iterations=False, iterations=self.plan.settings.iterations)

    def set_automatic(self, is_on: bool) -> None:
        """Switched off, it keeps what is on show. Switched on, it decides about decorrelating."""
        settings = replace(self.settings_in_use, auto_rate=is_on, auto_iterations=is_on)
        self._document.amend(
            settings=replace(settings, decorrelate=settings.decorrelate and not is_on)
        )

    def use_settings(self, settings: Settings) -> None:
        """Take a run's settings exactly as they were, with nothing left automatic."""
        self._document.amend(settings=replace(settings, auto_rate=False, auto_iterations=False))

    def when_settled(self, then: Callable[[], object]) -> None:
        """Call `then` once the plan has caught up with every edit, unless another project loads."""
        load = self._load

        def go_on() -> None:
            if load is self._load:
                then()

        self._jobs.when(lambda: self.is_settled, go_on)

    def retry(self) -> None:
        self._update()

    def _change_spec(
        self, name: str, change: Callable[[Spec], Spec], may_merge: bool = False
    ) -> None:
        def with_model(project: Project) -> Project:
            # An edit that was waiting ahead of this may have taken a column away.
            return project.with_spec(complete(change(project.spec), project.table))

        self._document.change(name, with_model, may_merge=may_merge)

    def _follow(self, before: Project) -> None:
        is_outdated = before.table is not self._document.table or before.spec != self.spec
        if is_outdated:
            self.outdated.emit()
        if is_outdated or before.settings != self.settings:
            self._update()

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
