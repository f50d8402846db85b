"""How well a curve predicts the rows that were held out of its fit."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats
from core.errors import no_progress
from core.least_squares.basis import Basis
from core.least_squares.factor import factor_by_qr
from core.model.cost import Cost
from core.model.dataset import Dataset
from core.model.loss import Loss
from core.model.penalties import no_penalty


@dataclass(frozen=True, eq=False)
class Validation:
    """A curve is given by its coordinates in the basis."""

    data: Dataset
    basis: Basis
    unseen: int  # how many more were held out, but have a level that no training row has

    def rmse(self, coordinates: Floats) -> Any:
        """One value per row of `coordinates`."""
        errors = coordinates @ self._factor[:, :-1].T - self._factor[:, -1]
        return np.hypot.reduce(errors, axis=-1) / math.sqrt(self.data.total_weight)

    def costs(self, many: Floats, loss: Loss) -> Floats:
        """The mean loss, with no penalty, for each row of `many`."""
        if loss.is_squared:
            return np.asarray(self.rmse(many) ** 2 / 2)
        data, basis = self.data, self.basis
        none = no_penalty(basis.size)
        return Cost(
            basis.evaluate(data.inputs).T, data.y, data.relative_weights_at(), loss, none
        ).values(many)

    @cached_property
    def _factor(self) -> Floats:
        return factor_by_qr(self.basis, self.data, 0.0, no_progress)
