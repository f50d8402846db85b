"""The model that the user asks for: its columns, their form, and the cost to minimise."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from core.model.losses import LOSS_PARAMETERS, LOSSES
from core.model.penalties import PENALTIES
from core.model.standard_errors import ERROR_KINDS

MAX_DEGREE = 10
MAX_VALIDATION = 0.9
MAX_STRENGTH = 1e100


@dataclass(frozen=True)
class Spec:
    """Everything that decides the minimum is here. `Settings` decide only the way there."""

    x: tuple[str, ...] = ()
    y: str | None = None
    degree: int = 1  # of each x that has none of its own
    intercept: bool = True
    degrees: tuple[tuple[str, int], ...] = ()  # (column, its own degree)
    references: tuple[tuple[str, str], ...] = ()  # (text column, its reference level)
    natural_order: bool = True  # of levels; a project from before version 3 may need code points
    interactions: tuple[tuple[str, str], ...] = ()  # pairs of x's
    weights: str | None = None  # a column
    validation: float = 0.0  # the share of the rows to hold out
    split_seed: int = 0
    errors: str = "classical"  # a key of `ERROR_KINDS`
    cluster: str | None = None  # a column, for the kind of errors that needs one
    loss: str = "squared"  # a key of `LOSSES`
    loss_parameters: tuple[tuple[str, float], ...] = ()  # those that the user has chosen
    old_loss_defaults: bool = False  # as before format version 3, until the loss is chosen again
    penalty: str = "none"  # a key of `PENALTIES`
    strength: float = 1.0  # λ
    penalise_scaled: bool = True  # on standardised terms' coefficients, or on the table's own

    def __post_init__(self) -> None:
        degrees = (self.degree, *dict(self.degrees).values())
        checks = (
            all(1 <= degree <= MAX_DEGREE for degree in degrees),
            0 <= self.validation <= MAX_VALIDATION,
            0 <= self.split_seed < 2**31,
            all(LOSS_PARAMETERS[key].allows(value) for key, value in self.loss_parameters),
            self.loss in LOSSES and self.penalty in PENALTIES and self.errors in ERROR_KINDS,
            0 <= self.strength <= MAX_STRENGTH,
        )
        if not all(checks):
            raise ValueError(f"model out of range: {self}")

    @property
    def columns(self) -> list[str]:
        """Every column in which a row needs a value, with y last."""
        cluster = None if self.active_cluster in (*self.x, self.y) else self.active_cluster
        return [name for name in (*self.x, self.weights, cluster, self.y) if name is not None]

    @property
    def is_clustered(self) -> bool:
        return self.is_least_squares and ERROR_KINDS[self.errors].needs_clusters

    @property
    def active_cluster(self) -> str | None:
        return self.cluster if self.is_clustered else None

    @property
    def active_interactions(self) -> list[tuple[str, str]]:
        """Those of two different columns that are both still x's, each once."""
        active: list[tuple[str, str]] = []
        for first, second in self.interactions:
            is_repeat = (first, second) in active or (second, first) in active
            if first in self.x and second in self.x and first != second and not is_repeat:
                active.append((first, second))
        return active

    @property
    def is_penalised(self) -> bool:
        return self.penalty != "none" and self.strength > 0

    @property
    def takes_collinear_terms(self) -> bool:
        """Ridge gives the cost one lowest point even then. The lasso does not."""
        return self.is_penalised and PENALTIES[self.penalty].is_smooth

    @property
    def is_least_squares(self) -> bool:
        """Only then are there standard errors, tests and intervals."""
        return LOSSES[self.loss].is_squared and not self.is_penalised

    def with_loss_parameter(self, key: str, value: float | None) -> Self:
        """None, or the default, takes the choice back."""
        chosen = {name: one for name, one in self.loss_parameters if name != key}
        if value is not None and value != LOSS_PARAMETERS[key].default:
            chosen[key] = value
        return replace(self, loss_parameters=tuple(sorted(chosen.items())))

    def with_degree(self, name: str, degree: int) -> Self:
        return replace(self, degrees=tuple((dict(self.degrees) | {name: degree}).items()))

    def with_reference(self, name: str, level: str) -> Self:
        return replace(self, references=tuple((dict(self.references) | {name: level}).items()))

    def has_same_terms_and_rows(self, other: "Spec") -> bool:
        """Whether the two differ at most in their cost and their kind of standard errors."""
        return self.active_cluster == other.active_cluster and self == replace(
            other,
            errors=self.errors,
            cluster=self.cluster,
            loss=self.loss,
            loss_parameters=self.loss_parameters,
            old_loss_defaults=self.old_loss_defaults,
            penalty=self.penalty,
            strength=self.strength,
            penalise_scaled=self.penalise_scaled,
        )

    def renamed(self, names: Mapping[str, str]) -> Self:
        def follow(name: str) -> str:
            return names.get(name, name)

        return replace(
            self,
            x=tuple(map(follow, self.x)),
            y=self.y and follow(self.y),
            weights=self.weights and follow(self.weights),
            cluster=self.cluster and follow(self.cluster),
            degrees=tuple((follow(name), degree) for name, degree in self.degrees),
            references=tuple((follow(name), level) for name, level in self.references),
            interactions=tuple((follow(a), follow(b)) for a, b in self.interactions),
        )


@dataclass(frozen=True)
class NamedModel:
    """A model that the user keeps for comparing. It is fitted afresh to the table as it is."""

    name: str
    spec: Spec
