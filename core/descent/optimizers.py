"""The update rules. To add one, write its class and list it in `OPTIMIZERS`.

A rule takes one step from a gradient, wherever that gradient came from.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

import numpy as np

from core.arrays import Floats
from core.i18n import tr

Memory: TypeAlias = tuple[Any, ...]
"""What a rule remembers from its last step."""

Step: TypeAlias = tuple[Floats, Memory]

EPSILON = 1e-8


@dataclass(frozen=True)
class Parameter:
    """A number that a rule takes besides α. It gets a control and a command-line option."""

    key: str  # the rule's field, and the option's name
    symbol: str
    low: float
    high: float
    default: float
    title: Callable[[], str]
    teaching: Callable[[], str]


@dataclass(frozen=True)
class Optimizer:
    key: ClassVar[str]
    formula: ClassVar[str]
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    first_memory: ClassVar[dict[str, Any]] = {}  # by the names that `script` uses
    script: ClassVar[str]  # `step`, as lines for an exported script

    is_adaptive: ClassVar[bool] = False
    """Whether a step moves each coefficient by about α, however steep the cost."""

    @classmethod
    def title(cls) -> str:
        raise NotImplementedError

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        raise NotImplementedError

    @property
    def beta(self) -> float | None:
        """β, only for a rule whose move is exactly β times its last move, less α·g.

        Then its stable limit and its epochs can be predicted. For None, nothing is.
        """
        return None


@dataclass(frozen=True)
class Plain(Optimizer):
    key = "plain"
    formula = "θ ← θ − α·g"
    script = "theta = theta - rate * g"

    @classmethod
    def title(cls) -> str:
        return tr("Plain")

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        return theta - rate * gradient, memory

    @property
    def beta(self) -> float:
        return 0.0


_BETA = Parameter(
    key="momentum",
    symbol="β",
    low=0,
    high=0.9999,
    default=0.9,
    title=lambda: tr("Momentum β"),
    teaching=lambda: tr("The share of the last step that carries over."),
)


@dataclass(frozen=True)
class Momentum(Optimizer):
    momentum: float

    key = "momentum"
    formula = "v ← β·v + g;  θ ← θ − α·v"
    parameters = (_BETA,)
    first_memory: ClassVar = {"velocity": 0.0}
    script = "velocity = MOMENTUM * velocity + g\ntheta = theta - rate * velocity"

    @classmethod
    def title(cls) -> str:
        return tr("Momentum")

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        (velocity,) = memory
        velocity = self.momentum * velocity + gradient
        return theta - rate * velocity, (velocity,)

    @property
    def beta(self) -> float:
        return self.momentum


@dataclass(frozen=True)
class AdaGrad(Optimizer):
    key = "adagrad"
    formula = "s ← s + g²;  θ ← θ − α·g / (√s + ε)"
    first_memory: ClassVar = {"squares": 0.0}
    script = "squares = squares + g**2\ntheta = theta - rate * g / (np.sqrt(squares) + 1e-8)"
    is_adaptive = True

    @classmethod
    def title(cls) -> str:
        return "AdaGrad"

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        (squares,) = memory
        squares = squares + gradient**2
        return theta - rate * gradient / (np.sqrt(squares) + EPSILON), (squares,)


@dataclass(frozen=True)
class RMSProp(Optimizer):
    key = "rmsprop"
    formula = "s ← 0.9·s + 0.1·g²;  θ ← θ − α·g / (√s + ε)"
    first_memory: ClassVar = {"square": 0.0}
    script = (
        "square = 0.9 * square + 0.1 * g**2\ntheta = theta - rate * g / (np.sqrt(square) + 1e-8)"
    )
    is_adaptive = True

    @classmethod
    def title(cls) -> str:
        return "RMSProp"

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        (square,) = memory
        square = 0.9 * square + 0.1 * gradient**2
        return theta - rate * gradient / (np.sqrt(square) + EPSILON), (square,)


@dataclass(frozen=True)
class Adam(Optimizer):
    key = "adam"
    formula = "θ ← θ − α·m / (√v + ε)"
    first_memory: ClassVar = {"mean": 0.0, "square": 0.0, "steps": 0}
    script = (
        "steps = steps + 1\n"
        "mean = 0.9 * mean + 0.1 * g\n"
        "square = 0.999 * square + 0.001 * g**2\n"
        "size = np.sqrt(square / (1 - 0.999**steps))\n"
        "theta = theta - rate * mean / (1 - 0.9**steps) / (size + 1e-8)"
    )
    is_adaptive = True

    @classmethod
    def title(cls) -> str:
        return "Adam"

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        mean, square, steps = memory
        steps = steps + 1
        mean = 0.9 * mean + 0.1 * gradient
        square = 0.999 * square + 0.001 * gradient**2
        unbiased_mean = mean / (1 - 0.9**steps)
        size = np.sqrt(square / (1 - 0.999**steps))
        return theta - rate * unbiased_mean / (size + EPSILON), (mean, square, steps)


OPTIMIZERS: dict[str, type[Optimizer]] = {
    optimizer.key: optimizer for optimizer in (Plain, Momentum, AdaGrad, RMSProp, Adam)
}


def all_parameters() -> dict[str, Parameter]:
    return {one.key: one for optimizer in OPTIMIZERS.values() for one in optimizer.parameters}
