"""Comparing fitted models: Akaike's criterion, and the F test of one that holds another."""

import math

import numpy as np

from core.least_squares.basis import Basis
from core.problem import Problem
from core.statistics.inference import JointTest, wald_test


def aic(problem: Problem) -> float | None:
    """As R's `AIC` has it, which counts the residual variance among the parameters."""
    exact, sample_weights, count = (
        problem.exact,
        problem.data.sample_weights,
        problem.exact.row_count,
    )
    if not (exact.is_least_squares and exact.sse):
        return None
    deviance = count * (math.log(2 * math.pi * exact.sse / count) + 1)
    if sample_weights is not None:
        deviance -= float(np.log(sample_weights).sum())
    return deviance + 2 * (exact.basis.size + 1)


def have_same_rows(first: Problem, second: Problem) -> bool:
    same_weights = first.spec.weights == second.spec.weights
    return same_weights and np.array_equal(first.data.used, second.data.used)


def nested_test(first: Problem, second: Problem) -> JointTest | None:
    """Whether the larger's extra terms are all 0, with its kind of errors. None unless nested."""
    small, large = sorted((first, second), key=lambda problem: problem.basis.size)
    are_alike = small.spec.y == large.spec.y and have_same_rows(small, large)
    if not (are_alike and small.exact.is_least_squares and large.exact.is_least_squares):
        return None
    inner, outer = _effects(small.basis), _effects(large.basis)
    if any(len(terms) > len(outer.get(key, ())) for key, terms in inner.items()):
        return None
    extra = [at for key, terms in outer.items() for at in terms[len(inner.get(key, ())) :]]
    return wald_test(large.exact, "", sorted(extra)) if extra else None


def _effects(basis: Basis) -> dict[frozenset[str], list[int]]:
    """The terms' positions by their columns' names, so that neither order nor reference matters."""
    effects = {
        frozenset(basis.features[at].name for at in features): terms
        for features, terms in basis.effects.items()
    }
    return effects | ({frozenset(): [0]} if basis.intercept else {})
