"""How a result is made. The page's controls and the command's flags fill this in, and all else reads it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from ..data.dataset import Dataset
from ..data.reading import Table, read_table
from ..errors import DataError
from ..inference.ranking import Ranking
from ..memo import Memo
from ..models.specs import SPECS, Spec, find_spec
from ..scoring.thresholds import Cutoff
from ..validation.run import CrossValidation, Progress
from .compare import evaluate, planned, usual_settings

REMEDIES = {  # the switches of `Dataset.from_frame`
    "drop_sentinels": "Count codes such as −999 as missing",
    "drop_duplicates": "Leave out repeated rows",
    "drop_rare_classes": "Leave out classes of under 10 rows",
    "keep_extremes": "Keep extreme values as they are",
    "log_target": "Predict the target's logarithm",
}


@dataclass(frozen=True)
class ModelChoice:
    key: str
    settings: dict[str, float] = field(default_factory=dict)
    balanced: bool = False
    features: list[str] | None = None  # None for the dataset's

    @classmethod
    def usual(cls, spec: Spec, balanced: bool = False, data: Dataset | None = None) -> "ModelChoice":
        return cls(spec.key, usual_settings(spec, data), balanced)

    def build(self) -> Any:
        return SPECS[self.key].build(self.settings, balanced=self.balanced)


@dataclass(frozen=True)
class Study:
    """Plain JSON all through. Each dict holds the keyword arguments of one call to the public API."""

    file: str
    is_sample: bool = False
    reading: dict[str, Any] = field(default_factory=dict)  # of `read_table`
    dataset: dict[str, Any] = field(default_factory=dict)  # of `Dataset.from_frame`
    models: tuple[ModelChoice, ...] = ()
    columns: dict[str, Any] = field(default_factory=dict)  # in place of models: predictions made elsewhere
    testing: dict[str, Any] = field(default_factory=dict)  # the split, the seed, tuning, the cutoff and costs
    metric: str | None = None
    tolerance: float | None = None
    pair: tuple[int, int] = (0, 1)  # the positions of A and B
    test_file: str | None = None
    test_digest: str | None = None  # tells two test files of one name apart

    @property
    def options(self) -> dict[str, Any]:
        """What `compare` and `rank` take."""
        options: dict[str, Any] = self.testing | {"metric": self.metric, "tolerance": self.tolerance}
        if options.get("cutoff"):
            options["cutoff"] = Cutoff(**options["cutoff"])
        return {name: value for name, value in options.items() if value is not None}

    @property
    def key(self) -> str:
        """Equal for studies with the same predictions. Only tuning and cost tie those to the metric."""
        matters = self.testing.get("tune") or self.metric == "cost"
        fitted = replace(self, metric=self.metric if matters else None, tolerance=None, pair=(0, 1))
        return json.dumps(fitted, sort_keys=True, default=vars)

    def with_pair(self, a: ModelChoice, b: ModelChoice) -> "Study":
        """With these two as A and B. They join the models, unless they are among them."""
        models = list(self.models)
        for choice in (a, b):
            models += [] if choice in models else [choice]
        return replace(self, models=tuple(models), pair=(models.index(a), models.index(b)))

    def data(self, table: Table, test_file: Any = None) -> Dataset:
        """`test_file` is a path, or a file's bytes."""
        test = None if test_file is None else read_test_file(test_file, table, self.reading)
        return Dataset.from_frame(table.frame, test=test, **self.dataset)

    def run(
        self,
        data: Dataset,
        progress: Progress | None = None,
        cache: Memo | None = None,
        so_far: Callable[[Ranking], object] | None = None,
    ) -> Ranking:
        """`cache` keeps each model's fits, for other studies of the same table."""
        scope = json.dumps(
            [self.reading, self.dataset | {"features": None}, self.test_digest], sort_keys=True
        )
        return evaluate(data, progress=progress, so_far=so_far, cache=cache, scope=scope, **self._job(data))

    def plan(self, data: Dataset) -> CrossValidation:
        """The models and folds that `run` would use. Nothing is trained."""
        return planned(data, **replace(self, tolerance=None)._job(data))[0]

    def _job(self, data: Dataset) -> dict[str, Any]:
        for choice in self.models:
            find_spec(choice.key, data.task)
        models, features = [one.build() for one in self.models], [one.features for one in self.models]
        return {"models": models, "features": features} | self.options


def read_test_file(source: Any, training: Table, reading: dict[str, Any]) -> pd.DataFrame:
    """Its columns get the types of the training table's, as a few rows can look like another type."""
    options: dict[str, Any] = {"missing": reading.get("missing"), "day_first": training.day_first}
    try:
        table = read_table(source, **options)
        types = {name: kind for name, kind in training.types.items() if table.types.get(name, kind) != kind}
        return (read_table(source, types=types, **options) if types else table).frame
    except DataError as error:
        raise DataError(f"The test file wasn't read. {error}") from error
