"""The answer: the advice, the ranking, and A against B."""

import math

from core.inference.money import money
from core.inference.ranking import Ranking
from core.inference.sentence import worth_tuning
from core.wording import capital, number
from pages.lessons.links import lesson_link
from pages.report import figures
from pages.ui import settings
from pages.ui.draw import draw
from pages.ui.text import safe

from .context import Box, Context


def show_so_far(box: Box, models: int, ranking: Ranking) -> None:
    """The models that have finished. There is no advice before all have."""
    box.start_filling()
    best, labels = ranking.order[0], ranking.stored.labels
    if not math.isnan(score := ranking.scores()[best]):
        title = figures.metric_title(ranking)
        said = (
            f"{capital(labels[best])}: {title} {number(score)}. Done so far: "
            f"{len(labels)} of {models} models."
        )
        box.advice.markdown(safe(said))
        with box.chart:
            draw(figures.ranking(ranking, (), models))


def show_answer(context: Context, box: Box) -> None:
    ranking, result, advice = context.ranking, context.result, context.ranking.advice
    box.show_advice(advice, *([money(ranking, advice.position)] if ranking.metric == "cost" else []))
    if not math.isnan(ranking.scores()[advice.position]):
        box.show_chart(figures.ranking(ranking, context.study.pair), figures.HOW_TO_READ_THE_RANKING)
    box.show_pair(result.verdict.sentence, figures.interval(result))
    if result.run and result.standing(result.metric) == "unsure" and worth_tuning(result, result.positions):
        pair = {side: context.study.models[i].key for side, i in zip("ab", result.positions, strict=True)}
        box.right.button("Tune the models", on_click=settings.change, kwargs={"tune": "1", **pair})
    box.show_notes(ranking.notes)
    with box.show_method(figures.certainty(ranking), figures.method(result)):
        for topic in ("verdict", *(model.key for model in context.study.models)):
            lesson_link(topic, ranking)
