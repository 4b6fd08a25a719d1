"""Where two models part ways: single rows, and slices of the table. Both use the first repeat."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..arrays import Array
from ..data.columns import Column
from ..data.spreadsheet import apart_from
from ..inference.comparison import Comparison
from ..scoring.metrics import METRICS
from ..scoring.scores import row_losses
from ..wording import number

MOST_ROWS, MOST_SLICES = 500, 5


def disagreements(result: Comparison, table: pd.DataFrame | None) -> tuple[pd.DataFrame, dict[str, int]]:
    """The rows that A and B answer most differently, and how many of all rows each answers better."""
    held_out, truth, (a_loss, b_loss) = result.held_out, result.held_out.truth, _losses(result)
    gap = np.abs(result.a.predicted - result.b.predicted)[held_out.once]
    differing = np.flatnonzero(gap > 0)
    shown = (differing if truth.classes else differing[np.argsort(-gap[differing])])[:MOST_ROWS]
    lines, test_file = held_out.once[shown], result.run and result.run.data.test_file
    rows = pd.DataFrame(
        {
            "Row": held_out.row[lines] + 1 - (test_file.start if test_file else 0),
            "Truth": truth.labels(truth.y[lines]),
            "A says": truth.labels(result.a.predicted[lines]),
            "B says": truth.labels(result.b.predicted[lines]),
            "Better": np.select([a_loss < b_loss, b_loss < a_loss], ["A", "B"], "neither")[shown],
        }
    )
    if table is not None:
        rows = pd.concat(
            [rows, apart_from(rows, table.loc[held_out.row[lines]].reset_index(drop=True))], axis=1
        )
    return rows, {"A": int(np.sum(a_loss < b_loss)), "B": int(np.sum(b_loss < a_loss)), "all": len(differing)}


def slices(result: Comparison, table: pd.DataFrame) -> pd.DataFrame:
    """For each side, the slices where its lead is clearest. Many are searched, so some lead by chance."""
    (a_loss, b_loss), held_out = _losses(result), result.held_out
    weight, cells = held_out.weights[held_out.once], table.loc[held_out.row[held_out.once]]
    found, gaps, losses = [], b_loss - a_loss, weight * np.array([a_loss, b_loss])
    for name in cells:
        for label, inside in _slices_of(Column.of(name, cells[name])):
            rows = np.flatnonzero(inside)
            if 20 <= len(rows) < len(inside) and (spread := gaps.take(rows).std()) > 0:
                a, b = losses.take(rows, axis=1).sum(axis=1) / weight.take(rows).sum()
                found.append((label, len(rows), a, b, (b - a) / spread * np.sqrt(len(rows))))
    every = pd.DataFrame(found, columns=["slice", "rows", "a", "b", "clarity"]).astype({"clarity": float})
    for_a, for_b = every[every.clarity > 1], every[every.clarity < -1]
    return pd.concat([for_a.nlargest(MOST_SLICES, "clarity"), for_b.nsmallest(MOST_SLICES, "clarity")])


def _losses(result: Comparison) -> tuple[Array, Array]:
    metric = METRICS["accuracy" if result.held_out.truth.classes else "mae"]
    a, b = (
        row_losses(result.held_out, metric, outputs)[result.held_out.once] for outputs in (result.a, result.b)
    )
    return a, b


def _slices_of(column: Column) -> Iterator[tuple[str, Array]]:
    x, known = column.values, column.values[~np.isnan(column.values)]
    yield f"{column.name} is blank", np.isnan(x)
    if column.kind == "text":
        for code in np.argsort(-np.bincount(known.astype(int)))[:12]:
            yield f"{column.name} is {column.levels[code]}", x == code
        return

    def written(value: float) -> str:
        if column.kind == "date":
            return str(np.datetime64(int(value), "s").astype("datetime64[D]"))
        return f"{value:.0f}" if column.whole else number(value)

    if column.distinct <= 4:
        for value in np.unique(known):
            yield f"{column.name} is {written(value)}", x == value
        return
    low, high = np.quantile(known, [0.25, 0.75], method="nearest")
    yield f"{column.name} ≤ {written(low)}", x <= low
    yield f"{column.name} between {written(low)} and {written(high)}", (x > low) & (x < high)
    yield f"{column.name} ≥ {written(high)}", x >= high
