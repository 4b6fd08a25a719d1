"""Gradient-boosted trees."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, softmax

from ...arrays import Array
from ...cancel import checkpoint
from ..checks import check_number
from ..solvers.linalg import Matrix
from .bins import Bins
from .inputs import MANY_INPUTS
from .model import TreeModel, check_optional
from .text import DEEPEST, Trees

SMALL = 2_000  # rows
GENTLE = {"path_smooth": 5, "lambda_l2": 0.1}
STRIDE = 10  # rounds between looks at the training loss


@dataclass(kw_only=True)
class BoostedTrees(TreeModel):
    """Each tree corrects the errors of those before it, by squared error or by cross-entropy."""

    trees: int | None = None
    leaves: int | None = None
    learning_rate: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_optional("trees", self.trees, least=1, most=10_000)
        check_optional("leaves", self.leaves, least=2, most=4_096)
        if self.learning_rate is not None:
            check_number("learning_rate", self.learning_rate, above=0)

    def staged(self, X: Any) -> Iterator[Array]:
        """After each round of trees: the predictions, or for classes the probabilities."""
        X, total = self._used(self._checked(X)), np.zeros(1)
        for stage in range(self.ensemble_.rounds):
            total = total + self.ensemble_.predict(X, start_iteration=stage, num_iteration=1)
            scores = self._in_units(total)
            yield self._probabilities(scores) if self._classes else scores

    @staticmethod
    def _usual_bins(rows: int, inputs: int) -> int:
        """On few rows, the time goes into the bins."""
        return int(np.clip(1_600 // inputs, 48, 255)) if rows < SMALL else 255

    def _grow(self, bins: Bins, y: Array, weights: Array) -> Trees:
        rows, inputs = bins.X.shape
        most_rounds, usual_rate = _schedule(rows, self._classes)
        self.leaves_ = self.leaves or int(np.clip(np.sqrt(rows) / 3.5, 6 if self._classes else 8, 63))
        self.learning_rate_ = self.learning_rate or usual_rate
        bins.label(y, weights)
        # Few rows of two classes say little about where a threshold lies, or what a small leaf is worth.
        gentle = self._classes == 2 and rows < SMALL and not self.trees and inputs <= MANY_INPUTS
        booster = bins.booster(self._settings(rows, inputs) | (GENTLE if gentle else {}))
        rng, losses = np.random.default_rng(self.seed), []
        for done in range(1, (self.trees or most_rounds) + 1):
            checkpoint()
            if gentle:  # Every second tree tries one random threshold for each input.
                booster.reset_parameter(
                    {"extra_trees": done % 2 == 0, "extra_seed": int(rng.integers(2**30))}
                )
            booster.update()
            if not self.trees and self._classes <= 2 and done % STRIDE == 0:
                losses.append(booster.eval_train()[0][2])
                if len(losses) > 2 and self._fits_only_noise(losses[-2], losses[-1], rows):
                    break
        self.trees_ = booster.current_iteration()
        return Trees(booster.model_to_string())

    def _settings(self, rows: int, inputs: int) -> dict[str, Any]:
        return {
            "objective": {0: "regression", 2: "binary"}.get(self._classes, "multiclass"),
            "num_class": self._classes if self._classes > 2 else 1,
            "num_leaves": self.leaves_,
            "max_depth": DEEPEST,
            "learning_rate": self.learning_rate_,
            "min_data_in_leaf": int(np.clip(rows // 80, 1, 10 if rows >= SMALL or self._classes > 2 else 2)),
            "lambda_l2": 1,
            "bagging_fraction": 0.7 if 30 <= rows < SMALL and self._classes <= 2 else 1,
            "bagging_freq": 1,
            "feature_fraction": 1 if inputs < 12 else 0.5 if self._classes > 2 else 0.7,
            "feature_fraction_bynode": 0.8 if inputs > 4 else 1,
            "min_data_per_group": 10,
            "max_cat_to_onehot": 32 if rows < SMALL else 4,
            "seed": self.seed % 2**31,
        }

    def _fits_only_noise(self, before: float, after: float, rows: int) -> bool:
        """Whether the last rounds lowered the training loss by no more than splits on noise would.

        On noise, the best split's gain is a χ² value of a few units. No rows need to be held out for this.
        """
        rate, splits = min(self.learning_rate_, 1), STRIDE * (self.leaves_ - 1)
        by_chance = (3 if rows < SMALL else 5) * splits * rate * (2 - rate) / min(rows, 100_000)
        return before - after <= by_chance * after

    def _scores(self, X: Matrix) -> Array:
        return self._in_units(self.ensemble_.predict(self._used(X)))

    def _in_units(self, sums: Array) -> Array:
        return self.offset_ + self.scale_ * (sums if self._classes > 2 else sums[:, 0])

    def _probabilities(self, scores: Array) -> Array:
        return expit(np.column_stack([-scores, scores])) if scores.ndim == 1 else softmax(scores, axis=1)


def _schedule(rows: int, classes: int) -> tuple[int, float]:
    """The most rounds, and the learning rate. Where a round costs more, there are fewer and larger steps."""
    if classes > 2:
        rounds = round(270 / classes**0.5)
        return rounds, round(14 / rounds, 2)
    if rows < SMALL:
        return 200, 0.04 if classes else 0.06
    cut = min((20_000 / rows) ** 0.3, 1)
    return round(350 * cut), round(0.09 / cut**0.5, 2)
