"""The losses that a model can have."""

from core.model.huber import Huber
from core.model.loss import Loss, Squared
from core.model.quantile import Quantile

LOSSES: dict[str, type[Loss]] = {loss.key: loss for loss in (Squared, Huber, Quantile)}
LOSS_PARAMETERS = {one.key: one for loss in LOSSES.values() for one in loss.parameters}
