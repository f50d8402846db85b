"""The update rules. To add one, write its class and list it in `OPTIMIZERS`.

A rule takes one step from a gradient, wherever that gradient came from. Its `step` is the only
place that states it: the exported script and This step show those very lines.
"""

import re
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

import numpy as np

from core.arrays import Floats
from core.i18n import tr
from core.model.parameter import Parameter
from core.source_lines import lines_of

Memory: TypeAlias = tuple[Any, ...]
"""What a rule remembers from its last step."""

Step: TypeAlias = tuple[Floats, Memory]


@dataclass(frozen=True)
class Optimizer:
    key: ClassVar[str]
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    first_memory: ClassVar[dict[str, Any]] = {}  # by the names that `step` gives them

    is_adaptive: ClassVar[bool] = False
    """Whether a step moves each coefficient by about α, however steep the cost."""

    @classmethod
    def title(cls) -> str:
        raise NotImplementedError

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        raise NotImplementedError

    @property
    def script(self) -> list[str]:
        """The lines of `step`, less those that unpack and return its memory."""
        return [line for line in lines_of(self.step)[:-1] if not line.endswith("= memory")]

    @property
    def formula(self) -> str:
        """The same lines in the textbook's symbols."""
        symbols = {"theta": "θ", "rate": "α", "gradient": "g", "np.sqrt": "√"}
        symbols |= {name: name[0] for name in self.first_memory}
        symbols |= {one.key.upper(): one.symbol for one in self.parameters}
        text = re.sub(
            r"[A-Za-z_.]+", lambda word: symbols.get(word[0], word[0]), "\n".join(self.script)
        )
        signs = {" ** 2": "²", " ** ": "^", " * ": "·", " = ": " ← ", " - ": " − ", "e-0": "e-"}
        for in_python, in_print in signs.items():
            text = text.replace(in_python, in_print)
        return text

    @property
    def beta(self) -> float | None:
        """β, only for a rule whose move is exactly β times its last move, less α·g.

        Then its stable limit and its epochs can be predicted. For None, nothing is.
        """
        return None


@dataclass(frozen=True)
class Plain(Optimizer):
    key = "plain"

    @classmethod
    def title(cls) -> str:
        return tr("Plain")

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        theta = theta - rate * gradient
        return theta, memory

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
    step=0.05,
)


@dataclass(frozen=True)
class Momentum(Optimizer):
    momentum: float

    key = "momentum"
    parameters = (_BETA,)
    first_memory: ClassVar = {"velocity": 0.0}

    @classmethod
    def title(cls) -> str:
        return tr("Momentum")

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        (velocity,) = memory
        velocity = self.momentum * velocity + gradient
        theta = theta - rate * velocity
        return theta, (velocity,)

    @property
    def beta(self) -> float:
        return self.momentum


@dataclass(frozen=True)
class AdaGrad(Optimizer):
    key = "adagrad"
    first_memory: ClassVar = {"squares": 0.0}
    is_adaptive = True

    @classmethod
    def title(cls) -> str:
        return "AdaGrad"

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        (squares,) = memory
        squares = squares + gradient**2
        theta = theta - rate * gradient / (np.sqrt(squares) + 1e-8)
        return theta, (squares,)


@dataclass(frozen=True)
class RMSProp(Optimizer):
    key = "rmsprop"
    first_memory: ClassVar = {"square": 0.0}
    is_adaptive = True

    @classmethod
    def title(cls) -> str:
        return "RMSProp"

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        (square,) = memory
        square = 0.9 * square + 0.1 * gradient**2
        theta = theta - rate * gradient / (np.sqrt(square) + 1e-8)
        return theta, (square,)


@dataclass(frozen=True)
class Adam(Optimizer):
    key = "adam"
    first_memory: ClassVar = {"mean": 0.0, "square": 0.0, "time": 0}
    is_adaptive = True

    @classmethod
    def title(cls) -> str:
        return "Adam"

    def step(self, theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        mean, square, time = memory
        time = time + 1
        mean = 0.9 * mean + 0.1 * gradient
        square = 0.999 * square + 0.001 * gradient**2
        theta = theta - rate * (mean / (1 - 0.9**time)) / (
            np.sqrt(square / (1 - 0.999**time)) + 1e-8
        )
        return theta, (mean, square, time)


OPTIMIZERS: dict[str, type[Optimizer]] = {
    optimizer.key: optimizer for optimizer in (Plain, Momentum, AdaGrad, RMSProp, Adam)
}


def all_parameters() -> dict[str, Parameter]:
    return {one.key: one for optimizer in OPTIMIZERS.values() for one in optimizer.parameters}
