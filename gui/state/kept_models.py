"""The named models that the user keeps for comparing."""

from dataclasses import replace

from core.i18n import tr
from core.model.spec import NamedModel, Spec
from core.project import Project
from gui.state.document import Document


class KeptModels:
    def __init__(self, document: Document) -> None:
        self._document = document

    @property
    def all(self) -> tuple[NamedModel, ...]:
        return self._document.project.models

    def name_of(self, spec: Spec) -> str:
        return next((model.name for model in self.all if model.spec == spec), "")

    def keep(self, name: str) -> None:
        """The model in hand takes the place of one with the same name or the same `spec`."""

        def change(project: Project) -> Project:
            new = NamedModel(name, project.spec)
            models = (
                new if name == one.name or new.spec == one.spec else one for one in project.models
            )
            return replace(project, models=tuple(dict.fromkeys([*models, new])))

        self._document.change(tr("Keep this model"), change)

    def remove(self, name: str) -> None:
        def change(project: Project) -> Project:
            return replace(project, models=tuple(one for one in project.models if one.name != name))

        self._document.change(tr("Remove a kept model"), change)

    def move_left(self, at: int) -> None:
        def change(project: Project) -> Project:
            models, left = project.models, max(at - 1, 0)
            swapped = reversed(models[left : at + 1])
            return replace(project, models=(*models[:left], *swapped, *models[at + 1 :]))

        self._document.change(tr("Move left"), change)
