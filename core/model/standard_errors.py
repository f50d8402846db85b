"""The kinds of standard error. To add one, write its class and list it in `ERROR_KINDS`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from core.arrays import Floats, Rows
from core.i18n import tr

FORCED = 1 - 1e-10  # a leverage of 1, to rounding
_FEW_CLUSTERS = 20


class ResidualBlock(NamedTuple):
    """Some of a least-squares fit's rows, with terms recombined so that XᵀWX is the identity.

    The sandwich (XᵀWX)⁻¹ · meat · (XᵀWX)⁻¹ is then the meat alone.
    """

    rows: slice
    X: Floats  # shaped (rows, terms)
    sample_weights: Floats
    residuals: Floats

    @property
    def scores(self) -> Floats:
        return np.asarray(self.X * (self.sample_weights * self.residuals)[:, None])


@dataclass(frozen=True, eq=False)
class Residuals:
    row_count: int  # n
    size: int  # k, the number of terms
    sd: float
    blocks: Iterable[ResidualBlock]  # They are worked out as they are read, and only once.
    clusters: Rows | None = None  # each row's, numbered from 0 with no gaps


@dataclass(frozen=True, eq=False)
class Covariance:
    factor: Floats | None  # S, with S·Sᵀ the covariance matrix; None where it is undefined
    df: int  # of the t and F tests


class ErrorKind:
    key: ClassVar[str]
    assumes_equal_variance: ClassVar[bool] = False  # as the analysis of variance does
    needs_clusters: ClassVar[bool] = False

    def title(self) -> str:
        raise NotImplementedError

    def covariance(self, residuals: Residuals) -> Covariance:
        raise NotImplementedError

    def note(self, covariance: Covariance, cluster: str | None) -> str:
        """What a reader of the coefficients must be told."""
        return tr("Standard errors are robust ({kind}).", kind=self.key.upper())

    def why_undefined(self) -> str:
        """For a kind whose covariance can lack its factor."""
        return ""


class Classical(ErrorKind):
    key = "classical"
    assumes_equal_variance = True

    def title(self) -> str:
        return tr("Classical")

    def covariance(self, residuals: Residuals) -> Covariance:
        factor = residuals.sd * np.eye(residuals.size)
        return Covariance(factor, residuals.row_count - residuals.size)

    def note(self, covariance: Covariance, cluster: str | None) -> str:
        return ""


class HC1(ErrorKind):
    """White's sandwich, times n / (n − k)."""

    key = "hc1"

    def title(self) -> str:
        return tr("Robust, HC1")

    def covariance(self, residuals: Residuals) -> Covariance:
        n, k = residuals.row_count, residuals.size
        meat = np.zeros((k, k))
        for block in residuals.blocks:
            scores = block.scores
            meat += scores.T @ scores
        return Covariance(_square_root(meat * n / (n - k)), n - k)


class HC3(ErrorKind):
    """White's sandwich, with each residual as it would be in a fit without its own row."""

    key = "hc3"

    def title(self) -> str:
        return tr("Robust, HC3")

    def covariance(self, residuals: Residuals) -> Covariance:
        n, k = residuals.row_count, residuals.size
        meat = np.zeros((k, k))
        for block in residuals.blocks:
            leverages = block.sample_weights * np.einsum("ij,ij->i", block.X, block.X)
            if leverages.max() >= FORCED:  # That row's residual is 0 / 0.
                return Covariance(None, n - k)
            scores = block._replace(residuals=block.residuals / (1 - leverages)).scores
            meat += scores.T @ scores
        return Covariance(_square_root(meat), n - k)

    def why_undefined(self) -> str:
        return tr(
            "HC3 is undefined here, because the fit is forced through a row, such as the only one "
            "of its group. Choose HC1."
        )


class Clustered(ErrorKind):
    """The sandwich of each cluster's summed scores, times Stata's G/(G − 1) · (n − 1)/(n − k)."""

    key = "clustered"
    needs_clusters = True

    def title(self) -> str:
        return tr("Clustered")

    def covariance(self, residuals: Residuals) -> Covariance:
        n, k, clusters = residuals.row_count, residuals.size, residuals.clusters
        if clusters is None or not clusters.any():
            return Covariance(None, n - k)
        G = int(clusters.max()) + 1
        sums, squares = np.zeros((G, k)), np.zeros(k)
        for block in residuals.blocks:
            scores = block.scores
            np.add.at(sums, clusters[block.rows], scores)
            squares += np.einsum("ij,ij->j", scores, scores)
        if np.square(sums).sum() < 1e-20 * squares.sum():  # Each cluster has its own mean.
            return Covariance(None, G - 1)
        factor = np.zeros((k, k))
        factor[:, : min(G, k)] = np.linalg.qr(sums).R.T
        return Covariance(factor * np.sqrt(G / (G - 1) * (n - 1) / (n - k)), G - 1)

    def note(self, covariance: Covariance, cluster: str | None) -> str:
        if covariance.factor is None:
            return ""
        note = tr(
            "Standard errors are clustered by {name}: {count} clusters, so the tests have {df} df.",
            name=cluster,
            count=f"{covariance.df + 1:,}",
            df=f"{covariance.df:,}",
        )
        few = tr("With so few clusters, the intervals are only rough.")
        return f"{note} {few}" if covariance.df + 1 < _FEW_CLUSTERS else note

    def why_undefined(self) -> str:
        return tr(
            "Clustered errors need a column to cluster by, with two or more values, and a model "
            "that does not simply fit each cluster by itself."
        )


def _square_root(matrix: Floats) -> Floats:
    eigenvalues, eigenvectors = np.linalg.eigh(matrix)
    return np.asarray(eigenvectors * np.sqrt(np.maximum(eigenvalues, 0)))


ERROR_KINDS: dict[str, ErrorKind] = {
    kind.key: kind for kind in (Classical(), HC1(), HC3(), Clustered())
}
