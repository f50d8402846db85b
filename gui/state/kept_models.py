"""The named models that the user keeps for comparing."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from core.model.spec import NamedModel, Spec


class KeptModels(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.all: tuple[NamedModel, ...] = ()

    def load(self, models: tuple[NamedModel, ...]) -> None:
        self.all = models

    def name_of(self, spec: Spec) -> str:
        return next((model.name for model in self.all if model.spec == spec), "")

    def keep(self, name: str, spec: Spec) -> None:
        """It takes the place of a model with the same name or the same `spec`."""
        new = NamedModel(name, spec)
        replaced = (new if name == old.name or spec == old.spec else old for old in self.all)
        self.put(tuple(dict.fromkeys([*replaced, new])))

    def remove(self, name: str) -> None:
        self.put(tuple(model for model in self.all if model.name != name))

    def move_left(self, at: int) -> None:
        models = list(self.all)
        models.insert(max(at - 1, 0), models.pop(at))
        self.put(tuple(models))

    def put(self, models: tuple[NamedModel, ...]) -> None:
        self.all = models
        self.changed.emit()

    def follow_rename(self, old: str, new: str) -> None:
        """Quietly: the table's own signal follows, once it has the new name too."""
        self.all = tuple(replace(model, spec=model.spec.renamed(old, new)) for model in self.all)
