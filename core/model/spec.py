"""Which columns a model uses, and in what form."""

from dataclasses import dataclass, replace

MAX_DEGREE = 10


@dataclass(frozen=True)
class Spec:
    x: tuple[str, ...] = ()
    y: str | None = None
    degree: int = 1
    intercept: bool = True

    def renamed(self, old: str, new: str) -> "Spec":
        x = tuple(new if name == old else name for name in self.x)
        return replace(self, x=x, y=new if self.y == old else self.y)
