"""The update rules. Each takes one step from a gradient, wherever that gradient came from.

A rule gets the weights, the gradient, what it remembered from its last step, α and β, and returns
the new weights and memory. Exported scripts carry these functions as they stand here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from core.arrays import Floats
from core.i18n import tr

Memory: TypeAlias = tuple[Any, ...]
Step: TypeAlias = tuple[Floats, Memory]


def plain(weights: Floats, gradient: Floats, memory: Memory, rate: float, beta: float) -> Step:
    return weights - rate * gradient, memory


def momentum(weights: Floats, gradient: Floats, memory: Memory, rate: float, beta: float) -> Step:
    (velocity,) = memory
    velocity = beta * velocity + gradient
    return weights - rate * velocity, (velocity,)


def adam(weights: Floats, gradient: Floats, memory: Memory, rate: float, beta: float) -> Step:
    mean, square, steps = memory
    steps = steps + 1
    mean = 0.9 * mean + 0.1 * gradient
    square = 0.999 * square + 0.001 * gradient * gradient
    unbiased_mean = mean / (1 - 0.9**steps)
    unbiased_square = square / (1 - 0.999**steps)
    return weights - rate * unbiased_mean / (unbiased_square**0.5 + 1e-8), (mean, square, steps)


@dataclass(frozen=True)
class Optimizer:
    rule: Callable[[Floats, Floats, Memory, float, float], Step]
    first_memory: Memory
    title: Callable[[], str]
    formula: str
    is_linear: bool  # The step is linear in the gradient, so its course can be foretold.
    uses_beta: bool = False


OPTIMIZERS = {
    "plain": Optimizer(plain, (), lambda: tr("Plain"), "θ ← θ − α·g", is_linear=True),
    "momentum": Optimizer(
        momentum,
        (0.0,),
        lambda: tr("Momentum"),
        "v ← β·v + g;  θ ← θ − α·v",
        is_linear=True,
        uses_beta=True,
    ),
    "adam": Optimizer(
        adam, (0.0, 0.0, 0), lambda: "Adam", "θ ← θ − α·m / (√v + ε)", is_linear=False
    ),
}
