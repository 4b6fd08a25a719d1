"""A, B and the baseline side by side."""

import pandas as pd
import streamlit as st

from core.data.target import Target
from core.diagnostics import summaries
from core.inference.comparison import Comparison
from core.wording import capital
from pages.charts import comparison as charts
from pages.report import figures
from pages.ui import controls, glossary
from pages.ui.draw import draw
from pages.ui.text import safe

from .context import Context

_SIDES = {"A": ":blue[**A**]", "B": ":orange[**B**]"}


def side_label(side: str, model: str) -> str:
    return f"{_SIDES[side]} · **{safe(model)}**"


def choose_class(truth: Target, label: str) -> int:
    classes = list(truth.classes)
    return classes.index(controls.item("class", label, classes, classes, classes[0], width=320))


def _scoreboard(result: Comparison) -> tuple[pd.DataFrame, str]:
    """The table, and how to read it."""
    board = summaries.scoreboard(result).to_dict("list")
    titles = list(map(capital, board["Metric"]))
    # One column for both, as six columns don't fit a phone.
    verdicts = [
        verdict if verdict == "none" else f"**{verdict}:** {interval}"
        for verdict, interval in zip(board["Verdict"], board["A − B, 95% interval"], strict=True)
    ]
    table = {"Metric": titles} | {_SIDES.get(name, name): board[name] for name in ("A", "B", "Baseline")}
    table["Verdict: 95% interval on A\u00a0−\u00a0B"] = verdicts
    meanings = [
        f"- **{title}:** {' '.join(glossary.help(m.name).split())}"
        for title, m in zip(titles, result.metrics, strict=True)
    ]
    return pd.DataFrame(table), "\n".join([figures.verdicts_note(result), *meanings])


def show_scores(context: Context) -> None:
    result, truth = context.result, context.result.held_out.truth
    key = ("scoreboard as shown", result.tolerance is not None and (result.metric, result.tolerance))
    table, how_to_read = result.memo.get(key, lambda: _scoreboard(result))
    st.table(table, border="horizontal", hide_index=True)
    st.caption(safe(figures.scores_note(result)))
    with st.expander("How to read this table", type="compact"):
        st.markdown(how_to_read)
    label = choose_class(truth, "Curves for the class") if truth.task == "multiclass" else 1
    for row in figures.score_charts(result, label):
        for column, (title, chart) in zip(st.columns(2), row.items(), strict=True):
            with column:
                st.markdown(f"**{safe(title)}**")
                draw(chart)
    if truth.classes:
        means = ", on average over the shuffles" * (result.held_out.repeats > 1)
        curves = (
            " Each point of a curve is one threshold. "
            "A higher curve is better, and the dashed line is a guess."
        )
        st.caption(
            f"The grids count rows by actual and predicted class{means}. Right answers are on the diagonal."
            + curves * bool(summaries.sweeps(result, label))
        )
    else:
        sampled = " Only a sample of the rows is drawn, with the largest errors."
        st.caption(
            "Each dot is a row. The closer it is to the dashed line, the better the prediction."
            + sampled * (len(result.held_out.once) > summaries.MOST_POINTS)
        )


def show_classes(context: Context) -> None:
    result = context.result
    meanings = (
        f"**{capital(m.label)}:** {m.help}" for m in map(result.measure, ("precision", "recall", "f1"))
    )
    st.markdown("**Scores for each class**", help="\n\n".join(meanings))
    table = summaries.per_class(result).map(safe)
    for name in ("Precision", "Recall", "F1"):
        a, b = (f"{label}\u00a0" + table.pop(f"{name} {side}") for side, label in _SIDES.items())
        table[name] = a + "  \n" + b
    st.table(table, border="horizontal", hide_index=True)
    st.markdown("**Can the probabilities be believed?**", help=glossary.help("calibration"))
    tables = {side: summaries.calibration(result, outputs) for side, outputs in result.sides.items()}
    if known := {side: table for side, table in tables.items() if table is not None}:
        draw(charts.calibration_chart(known))
        st.caption(
            "When a model says 0.7, it should come true 7 times in 10. Then its dots lie on the dashed line. "
            "Larger dots stand for more rows."
        )
    if lacking := [side for side in tables if side not in known]:
        st.caption(f"There is no curve for {' or '.join(lacking)}, which gives no probabilities.")
