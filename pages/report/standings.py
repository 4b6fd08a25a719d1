"""The words, charts and report of per-item scores and of results across data sets."""

import math
from collections.abc import Sequence

import pandas as pd

from core.data.spreadsheet import apart_from
from core.inference.datasets import DatasetRanking
from core.inference.items import ItemRanking
from core.inference.standings import Standings
from core.wording import capital, counted, number
from pages.charts.base import Chart
from pages.charts.ranks import critical_difference_chart
from pages.charts.verdict import interval_chart, ranking_chart

from .figures import HOW_TO_READ_THE_RANKING
from .rendering import render
from .tables import p_value, standings_table

MOST_ROWS = 100


def overview(result: Standings, pair: Sequence[int] = ()) -> tuple[Chart, str]:
    """The chart of all systems, and how to read it. `pair` holds the positions of A and B, to mark them."""
    table = result.table
    if isinstance(result, DatasetRanking):
        ranks = result.average_ranks
        bars = [(ranks[clique[0]], ranks[clique[-1]]) for clique in result.cliques]
        chart = critical_difference_chart(list(table["model"]), list(table["rank"]), bars)
        return chart, "Further left is better. A thick bar joins methods that aren't proved to differ."
    assert isinstance(result, ItemRanking)
    return ranking_chart(table, result.models, pair, math.nan, result, result.title), HOW_TO_READ_THE_RANKING


def interval(result: Standings, a: int, b: int) -> Chart | None:
    verdict = result.between(a, b)
    return None if math.isnan(verdict.low) else interval_chart(verdict, result, result.title)


def _p(p: float) -> str:
    return f"p {'= ' * (p >= 0.001)}{p_value(p)}"


def certainty(result: Standings) -> str:
    """What the advice rests on."""
    count, (best, rival) = len(result.models), result.order[:2]
    parts = [f"All {result.system}s are compared on the same {counted(len(result.scores), result.unit)}."]
    if isinstance(result, DatasetRanking) and count > 2:
        differ = "They do" if result.friedman.p_value < 0.05 else "That isn't proved"
        parts.append(
            f"Friedman's test asks whether they differ at all. {differ} ({_p(result.friedman.p_value)})."
        )
    parts += [
        f"The first two are compared by {result.between(best, rival).method}:",
        f"{_p(result.corrected_p(best, rival))}.",
        "The p-value is the chance of so large a gap if two were equally good.",
        "Under 0.05, a gap counts as clear.",
        f"It allows for trying {count} {result.system}s (Holm's correction)." * (count > 2),
        f"Gaps under {number(result.tolerance, 2)} are too small to matter.",
    ]
    return " ".join(filter(None, parts))


def method(result: Standings, a: int, b: int) -> str:
    verdict = result.between(a, b)
    if math.isnan(verdict.low):
        return f"There are too few {result.unit}s for a 95% interval on the gap."
    text = (
        f"The true gap, A − B, is very likely between {number(verdict.low, 2)} and "
        f"{number(verdict.high, 2)}. This is the 95% interval, drawn as a bar "
        f"({_p(verdict.p_value)} for this pair alone)."
    )
    if verdict.rows_needed:
        text += f" About {verdict.rows_needed:,} items might settle it, if the gap is as large as it looks."
    return text


def differences(result: Standings, a: int, b: int, about: pd.DataFrame | None) -> tuple[str, pd.DataFrame]:
    """A sentence, and the rows on which A and B differ most. `about` holds their other columns."""
    pair = result.pair(a, b)
    said = (
        f"A is better on {counted(pair.wins, result.unit)} and B on {pair.losses:,}. "
        f"They are equal on {pair.ties:,}."
    ) + f" The {MOST_ROWS} widest gaps are shown." * (len(pair.differences) > MOST_ROWS)
    widest = pair.differences.head(MOST_ROWS)
    rows = widest.set_axis(["A", "B", "A − B"], axis=1)
    if (
        isinstance(result, ItemRanking)
        and result.pass_or_fail
        and rows[["A", "B"]].isin([0, 1]).all(axis=None)
    ):
        rows = rows[["A", "B"]].map(lambda cell: "pass" if bool(cell) == result.higher_is_better else "fail")
    rows.insert(0, capital(result.unit), widest.index)
    return said, rows if about is None else rows.join(apart_from(rows, about))


def report(
    result: Standings, pair: tuple[int, int], about: pd.DataFrame | None, file: str, read_as: str
) -> str:
    (chart, how_to_read), (record, rows) = overview(result, pair), differences(result, *pair, about)
    return render(
        "standings.html.jinja",
        title=file,
        advice=result.advice.sentence,
        meaning=result.advice.meaning,
        notes=[read_as, *result.notes],
        chart=chart,
        how_to_read=how_to_read,
        table=standings_table(result),
        certainty=certainty(result),
        verdict=result.pair(*pair).verdict.sentence,
        interval=interval(result, *pair),
        method=method(result, *pair),
        record=record,
        rows=rows.map(lambda cell: f"{cell:.6g}" if isinstance(cell, float) else cell, "ignore").fillna(""),
    )
