"""The words and charts that the page and the report both show."""

import math
from collections.abc import Sequence

from core.diagnostics import summaries
from core.inference.comparison import Comparison
from core.inference.ranking import Ranking
from core.inference.result import Result
from core.wording import capital, number
from pages.charts import comparison as charts
from pages.charts.base import Chart
from pages.charts.confusion import confusion_chart
from pages.charts.verdict import interval_chart, ranking_chart

HOW_TO_READ_THE_RANKING = (
    "The dot is a model's score, and the bar shows how far luck could move it against the best. "
    "If the bar reaches the dashed line, the model may be as good as the best."
)


def ranking(result: Ranking, pair: Sequence[int], room: int = 0) -> Chart:
    """`pair` holds the positions of A and B, if any are marked. `room` is for models still to come."""
    labels, title = list(map(capital, result.stored.labels)), metric_title(result)
    return ranking_chart(result.table, labels, pair, result.baseline_score, result.measure(), title, room)


def certainty(result: Ranking) -> str:
    """What the advice rests on."""
    choice, labels = result.choice(), result.stored.labels
    parts = [
        f"All models were tested on the same rows, by {result.description}."
        if result.run
        else f"This is from {result.description}."
    ]
    best, rival = sorted((choice.position, choice.other), key=result.order.index)
    verdict = result.between(best, rival)
    if best != rival and not math.isnan(verdict.low):
        p = result.corrected_p(best, rival)
        parts += [
            f"The best score is from {labels[best]}. Its gap to {labels[rival]} is "
            f"{number(abs(verdict.difference), 2)}.",
            f"If the two were equally good, the chance of so large a gap would be {_chance(p)} (the "
            "p-value).",
            f"That allows for trying {len(labels)} models (Holm's correction)." * (len(labels) > 2),
            "A gap counts as clear when this chance is under 5%. "
            f"Gaps under {number(verdict.tolerance, 2)} are too small to matter.",
        ]
    return " ".join(filter(None, parts))


def _chance(p: float) -> str:
    return "under 0.1%" if p < 0.001 else "over 99%" if p > 0.99 else f"{number(100 * p, 2)}%"


def metric_title(result: Result) -> str:
    return result.measure().title(result.held_out.truth.task)


def metric_meaning(result: Result) -> str:
    return f"{capital(metric_title(result))}: {result.measure().help}"


def costs(result: Result) -> str:
    """What the two amounts are paid for. Empty if there are none."""
    if not result.costs:
        return ""
    (alarm, miss), positive = result.costs, f"“{result.held_out.truth.positive}”"
    return (
        f"Acting on a row that isn't {positive} is a false alarm, and costs {alarm:,.12g}. "
        f"Not acting on a row that is {positive} is a miss, and costs {miss:,.12g}."
    )


def interval(result: Comparison) -> Chart | None:
    return (
        None
        if math.isnan(result.verdict.low)
        else interval_chart(result.verdict, result.measure(), metric_title(result))
    )


def method(result: Comparison) -> str:
    """How to read the interval, and where it comes from."""
    verdict, parts = result.verdict, []
    if not math.isnan(verdict.low):
        parts.append(
            f"The true gap, A − B, is very likely between {number(verdict.low, 2)} and "
            f"{number(verdict.high, 2)}. "
            "This is the 95% interval, drawn as a bar. "
            f"Gaps in the shaded band, ±{number(verdict.tolerance, 2)}, are too small to matter. "
            f"For this pair alone, the p-value is {_chance(verdict.p_value)}. It is from {verdict.method}."
        )
    if any(one.untuned for one in result.about):
        parts.append("“Untuned” means that no other settings of the model were tried.")
    if result.held_out.folds == 1:
        parts.append("One test set judges these two trained models. Trained again, they may differ.")
    if verdict.rows_needed:
        parts.append(
            f"As a rough estimate, {verdict.rows_needed:,} test rows might settle it, "
            "if the gap is as large as it looks."
        )
    return " ".join(parts)


def scores_note(result: Comparison) -> str:
    gaps = result.memo.get("gaps", lambda: summaries.gaps_explained(result))
    low = [summaries.low_accuracy(result, at, side) for side, at in zip("AB", result.positions, strict=True)]
    if all(low):  # The reason is given once.
        low[0] = low[0].rpartition(". ")[0] + "."
    return " ".join(filter(None, [_baseline_note(result), *low, *gaps]))


def verdicts_note(result: Comparison) -> str:
    said, count = set(summaries.scoreboard(result)["Verdict"]), len(result.stored.outputs)
    parts = [
        "“Equal”: any gap is too small to matter." * ("equal" in said),
        "“Unsure”: the gap may be luck." * ("unsure" in said),
        f"With {count} models tried, even an interval that excludes 0 can be luck."
        * ("unsure" in said and count > 2),
    ]
    return " ".join(filter(None, ["The true gap, A − B, is very likely in its 95% interval.", *parts]))


def _baseline_note(result: Comparison) -> str:
    truth = result.held_out.truth
    if truth.task == "binary":
        return (
            f"“{truth.positive}” is the positive class. The baseline always says “{truth.positive}” for "
            "precision, recall and F1, and the commoner class for accuracy."
            + " For cost, it acts on everyone or on no one, whichever is cheaper."
            * bool(result.costs)
        )
    if truth.classes:
        return "“Macro” means that every class counts the same. The baseline always says the commonest class."
    return "The baseline always predicts the mean."


def score_charts(result: Comparison, label: int = 1) -> list[dict[str, Chart]]:
    """Rows of charts that stand side by side, each by its heading."""
    return result.memo.get(("score charts", label), lambda: _score_charts(result, label))


def _score_charts(result: Comparison, label: int) -> list[dict[str, Chart]]:
    truth = result.held_out.truth
    names = {side: f"{side}: {c.name}" for side, c in zip("AB", result.about, strict=True)}
    if not truth.classes:
        parts = summaries.residuals(result)
        return [
            {names[side]: charts.predicted_chart(parts, side, truth.name) for side in "AB"},
            {
                f"Errors of {side} (residuals)": charts.residual_chart(parts, side, truth.name)
                for side in "AB"
            },
        ]
    rows = [
        {
            names[side]: confusion_chart(
                summaries.mean_confusion(result, out), truth.classes, charts.SIDES[side]
            )
            for side, out in result.sides.items()
        }
    ]
    if sweeps := summaries.sweeps(result, label):
        of = f" for “{truth.classes[label]}”"
        curves = {"ROC curve": charts.roc_chart, "precision-recall curve": charts.precision_recall_chart}
        rows.append({capital(name) + of: chart(sweeps) for name, chart in curves.items()})
    return rows
