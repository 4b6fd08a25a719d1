"""Kernels on sequences of unequal length. A sequence is an array of shape (length, columns).

Both fill a table over the frames xᵢ and yⱼ of two sequences, from their similarity
k = eᵍ, where g = −‖xᵢ − yⱼ‖²/(2σ²). Each cell is computed for thousands of pairs of sequences at once.
"""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import scipy  # It loads `spatial` when first used.

from ..arrays import Array
from ..cancel import checkpoint
from ..errors import DataError
from .checks import as_numbers, check_number
from .kernels import Kernel

GROUP = 48  # sequences of similar length that are padded and processed together


@dataclass(frozen=True)
class SequenceKernel(Kernel):
    sigma: float | None = None

    def __post_init__(self) -> None:
        if self.sigma is not None:
            check_number("sigma", self.sigma, above=0)

    def check(self, X: Any) -> Array:
        """An array of sequences. A flat sequence has one column."""
        arrays = [as_numbers("A sequence", sequence) for sequence in X] if np.iterable(X) else []
        if not arrays or any(array.ndim not in (1, 2) or array.size == 0 for array in arrays):
            raise DataError("X must be a list of sequences, each of shape (length, columns) and not empty.")
        sequences = np.fromiter((array.reshape(len(array), -1) for array in arrays), object)
        if len({sequence.shape[1] for sequence in sequences}) > 1:
            raise DataError("The sequences differ in their number of columns. Give them all the same.")
        return sequences

    def width(self, X: Array) -> int:
        return X[0].shape[1]

    def resolved(self, X: Array) -> Self:
        if self.sigma is not None:
            return self
        frames = np.concatenate(list(X))
        distances = scipy.spatial.distance.pdist(frames[:: 1 + len(frames) // 1000])
        typical = np.median(distances[distances > 0]) if distances.any() else 1.0
        return replace(self, sigma=float(typical * self._sigma_factor(X)))

    def path(self, x: Any, y: Any) -> Array:
        """The alignment that counts most, as pairs (i, j) of frames from (0, 0) to the last of each."""
        pair = self.check([x, y])
        kernel = self.resolved(pair)
        straight, diagonal = kernel._rewards(kernel._g(*pair))
        best = np.full(np.add(straight.shape, 1), -np.inf)
        best[0, 0] = 0
        moves, taken = np.array([(1, 1), (1, 0), (0, 1)]), np.zeros(straight.shape, int)
        for i, j in np.ndindex(straight.shape):
            options = [best[i, j] + diagonal[i, j], *(straight[i, j] + best[[i, i + 1], [j + 1, j]])]
            best[i + 1, j + 1], taken[i, j] = max(options), np.argmax(options)
        path = [np.subtract(straight.shape, 1)]
        while path[-1].any():
            path.append(path[-1] - moves[taken[tuple(path[-1])]])
        return np.array(path[::-1])

    def _g(self, x: Array, y: Array) -> Array:
        return scipy.spatial.distance.cdist(x, y, "sqeuclidean") * self._per_distance

    @property
    def _per_distance(self) -> float:
        return -0.5 / (self.sigma or 1) ** 2

    def _corners(self, X: Array, Z: Array) -> Array:
        """The last cell of the table, for every pair of sequences."""
        corners, x_groups = np.empty((len(X), len(Z))), list(_groups(X))
        z_groups = x_groups if Z is X else list(_groups(Z))
        for position, (rows, x, x_lengths) in enumerate(x_groups):
            for columns, z, z_lengths in z_groups[position if Z is X else 0 :]:
                frames, shape = z.reshape(-1, z.shape[2]), (*z.shape[:2], len(rows))
                g = (self._g(frames, step).reshape(shape) for step in x)
                for length, table_row in enumerate(self._table(g), start=1):
                    checkpoint()
                    if len(ended := np.flatnonzero(x_lengths == length)):
                        last = table_row[z_lengths - 1, np.arange(len(columns)), ended[:, None]]
                        corners[np.ix_(rows[ended], columns)] = last
                if Z is X:
                    corners[np.ix_(columns, rows)] = corners[np.ix_(rows, columns)].T
        return corners

    @abstractmethod
    def _sigma_factor(self, X: Array) -> float:
        """A good σ, in typical distances between frames."""

    @abstractmethod
    def _table(self, g_rows: Iterator[Array]) -> Iterator[Array]:
        """Row i of the table from row i of g. Both have shape (frames of y, pairs…)."""

    @abstractmethod
    def _rewards(self, g: Array) -> tuple[Array, Array]:
        """What a path earns on entering each cell by a straight move, and by a diagonal one."""


@dataclass(frozen=True)
class GlobalAlignment(SequenceKernel):
    """Cuturi's kernel: the sum, over all alignments, of the product of k/(2 − k), scaled so K(x, x) = 1."""

    @property
    def definite(self) -> bool:
        return True

    def gram(self, X: Array, Z: Array, dtype: type = np.float64) -> Array:
        L = self._corners(X, Z)
        own_x, own_z = (L.diagonal(),) * 2 if Z is X else (self._own(X), self._own(Z))
        return np.exp(L - (own_x[:, None] + own_z) / 2).astype(dtype, copy=False)

    def _own(self, X: Array) -> Array:
        """L of each sequence against itself."""
        own = np.empty(len(X))
        for rows, x, lengths in _groups(X):
            g = (((x - step) ** 2).sum(axis=2) * self._per_distance for step in x)
            for i, table_row in enumerate(self._table(g)):
                own[rows[lengths == i + 1]] = table_row[i, lengths == i + 1]
        return own

    def _sigma_factor(self, X: Array) -> float:
        return np.sqrt(np.median([len(x) for x in X]))

    def _table(self, g_rows: Iterator[Array]) -> Iterator[Array]:
        # L = ln(k/(2 − k)) + ln(e^up + e^left + e^diagonal). In logarithms, no length can overflow.
        above = None
        for g in g_rows:
            row = self._rewards(g)[0]
            if above is None:
                row = row.cumsum(axis=0)
            else:
                row[0] += above[0]
                for j in range(1, len(row)):
                    up, left, diagonal = above[j], row[j - 1], above[j - 1]
                    top = np.maximum(np.maximum(up, left), diagonal)
                    row[j] += top + np.log(np.exp(up - top) + np.exp(left - top) + np.exp(diagonal - top))
            yield (above := row)

    def _rewards(self, g: Array) -> tuple[Array, Array]:
        reward = g - np.log(2 - _exp(g))
        return reward, reward


@dataclass(frozen=True)
class TimeAlignment(SequenceKernel):
    """Shimodaira's kernel: the mean k along the best alignment. It is not positive definite in general."""

    def gram(self, X: Array, Z: Array, dtype: type = np.float64) -> Array:
        lengths = np.add.outer([len(x) for x in X], [len(z) for z in Z])
        return (self._corners(X, Z) / lengths).astype(dtype, copy=False)

    def _sigma_factor(self, X: Array) -> float:
        return 0.5

    def _table(self, g_rows: Iterator[Array]) -> Iterator[Array]:
        # G = max(up + k, diagonal + 2k, left + k), from G₁₁ = 2k.
        above = None
        for k in map(_exp, g_rows):
            if above is None:
                row = k[0] + k.cumsum(axis=0)
            else:
                row = above + k
                np.maximum(row[1:], above[:-1] + 2 * k[1:], out=row[1:])
                for j in range(1, len(row)):
                    np.maximum(row[j], row[j - 1] + k[j], out=row[j])
            yield (above := row)

    def _rewards(self, g: Array) -> tuple[Array, Array]:
        return _exp(g), 2 * _exp(g)


def _exp(g: Array) -> Array:
    """eᵍ, stopping short of the subnormal numbers, on which arithmetic is very slow."""
    return np.exp(np.maximum(g, -200))


def _groups(X: Array) -> Iterator[tuple[Array, Array, Array]]:
    """Positions in X, frames of shape (longest, sequences, columns), and lengths, group by group."""
    lengths = np.array([len(x) for x in X])
    for rows in np.array_split(np.argsort(lengths), -(-len(X) // GROUP)):
        steps = np.arange(lengths[rows].max())
        yield rows, np.stack([x.take(steps, axis=0, mode="clip") for x in X[rows]], axis=1), lengths[rows]
