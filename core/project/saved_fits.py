"""An exact fit as a project stores it, so that a run on older data still draws."""

from dataclasses import asdict
from typing import Any

import numpy as np

from core.arrays import Floats
from core.least_squares.basis import Basis
from core.least_squares.exact import ExactFit
from core.least_squares.fit import LeastSquares
from core.model.losses import LOSSES
from core.model.spec import MAX_DEGREE, Spec
from core.project.from_json import build, require

_SUMS = ("total_weight", "sse", "ssr", "y_size")
_VECTORS = ("coordinates", "coefficients", "error_scales", "term_sds")


def describe_fit(exact: ExactFit) -> dict[str, Any]:
    fit = exact.least_squares
    return {
        "model": asdict(exact.spec),
        "least_squares": {
            "basis": asdict(fit.basis),
            "row_count": fit.row_count,
            **{name: getattr(fit, name) for name in _SUMS},
            **{name: getattr(fit, name).tolist() for name in ("factor", *_VECTORS)},
        },
        "loss": asdict(exact.loss),
        "coordinates": exact.coordinates.tolist(),
        "coefficients": exact.coefficients.tolist(),
        "cost": exact.cost,
    }


def read_fit(described: dict[str, Any]) -> ExactFit:
    spec, fit = build(Spec, **described["model"]), _least_squares(described["least_squares"])
    require(spec.y is not None)
    size = fit.basis.size
    require(fit.rank == size or spec.takes_collinear_terms)
    return ExactFit(
        spec=spec,
        least_squares=fit,
        loss=build(LOSSES[spec.loss], **described["loss"]),
        coordinates=_array(described["coordinates"], size),
        coefficients=_array(described["coefficients"], size),
        cost=_sum(described["cost"]),
    )


def _least_squares(described: dict[str, Any]) -> LeastSquares:
    basis = build(Basis, **described["basis"])
    require(basis.features and all(1 <= one.degree <= MAX_DEGREE for one in basis.features))
    require(all(0 <= one.reference < max(len(one.levels), 1) for one in basis.features))
    factor, rows = _array(described["factor"], basis.size, basis.size), int(described["row_count"])
    require(rows >= np.count_nonzero(np.diag(factor)) and described["total_weight"] > 0)
    numbers: dict[str, Any] = {name: _sum(described[name]) for name in _SUMS}
    numbers |= {name: _array(described[name], basis.size) for name in _VECTORS}
    return LeastSquares(basis=basis, row_count=rows, factor=factor, **numbers)


def _sum(value: Any) -> float:
    require(0 <= value < 1e300)
    return float(value)


def _array(values: Any, *shape: int) -> Floats:
    array = np.array(values, float)
    require(array.shape == shape and np.isfinite(array).all())
    return array
