"""Widgets whose values outlive the page and travel in links.

`key` is the name in the URL, and so are the keys of `options`: both are permanent, unlike labels.
A `private` control stays out of links, for a value that could come from a cell of an upload.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from contextvars import ContextVar
from itertools import groupby
from typing import Any, Literal, TypeVar

import streamlit as st

from . import settings

T = TypeVar("T")
N = TypeVar("N", int, float)
_undrawn = ContextVar("undrawn", default=False)


class Closed:
    """A closed panel. Controls in it give their values but aren't drawn, which would slow every redraw."""

    def __init__(self, panel: Any) -> None:
        self._panel = panel

    def __enter__(self) -> None:
        _undrawn.set(True)
        self._panel.__enter__()

    def __exit__(self, *error: Any) -> None:
        _undrawn.set(False)
        self._panel.__exit__(*error)


def tabs(panel: Any, labels: Sequence[str]) -> Sequence[Any]:
    """Tabs in an expander that reruns the page when it is opened."""
    return panel.tabs(labels) if panel.open else [Closed(panel)] * len(labels)


def columns(count: int, **options: Any) -> Sequence[Any]:
    """`st.columns` for `with`. In a closed panel there are none."""
    return [nullcontext()] * count if _undrawn.get() else st.columns(count, **options)


def control(
    widget: Callable[..., Any],
    key: str,
    label: str,
    default: T,
    parse: Callable[[str], T],
    write: Callable[[T], str] = str,
    *,
    private: bool = False,
    resets: Sequence[str] = (),
    **options: Any,
) -> T:
    """Draw `widget` with the setting's value. Changing it puts the settings in `resets` back to default."""
    value = settings.read(key, label, default, parse)
    name = f"{settings.view()}.{key}"
    shown = _shown(value, options.get("format_func", str))
    settings.describe(label, shown)

    def changed() -> None:
        now = st.session_state[name]
        chosen = now if isinstance(now, list) else [] if now is None else [now]
        if "options" in options and any(one not in options["options"] for one in chosen):
            return  # A browser that hasn't drawn the new table yet sends what it showed for the old one.
        settings.change(**dict.fromkeys(resets) | {key: None if now is None else write(now)})

    if not _undrawn.get():
        _send(name, value, shown)
        widget(label, key=name, on_change=changed, **options)
    if private:
        settings.bind_to_table(key)
    else:
        settings.publish(key, write(value))
    return value


def _send(name: str, value: Any, shown: str) -> None:
    # A menu keeps showing an option's old label unless its value is sent again.
    last_value, last_shown = st.session_state.get(f"shown {name}", (value, shown))
    relabelled = last_value == value and last_shown != shown
    if relabelled or name not in st.session_state or st.session_state[name] != value:
        st.session_state[name] = value
    st.session_state[f"shown {name}"] = value, shown


def _shown(value: Any, label_of: Callable[[Any], str]) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return ", ".join(map(label_of, value)) if isinstance(value, list) else label_of(value)


def _within(low: N, high: N) -> Callable[[str], N]:
    def parse(text: str) -> N:
        value = type(low)(text)
        if not (math.isfinite(value) and low <= value <= high):
            raise ValueError(text)
        return value

    return parse


def slider(key: str, label: str, low: N, high: N, default: N, step: N | None = None, **more: Any) -> N:
    parse = _within(low, high)
    if more.get("format") == "%g":  # The browser would print every digit of −25.700000000000003.
        more["format"] = "%.12g"
    return control(st.slider, key, label, default, parse, min_value=low, max_value=high, step=step, **more)


def number(key: str, label: str, low: N, high: N, default: N, step: N | None = None, **more: Any) -> N:
    parse = _within(low, high)
    return control(
        st.number_input, key, label, default, parse, min_value=low, max_value=high, step=step, **more
    )


def optional_number(key: str, label: str, low: float, high: float, **more: Any) -> float | None:
    """A number that may be left empty, for the product to choose."""

    def parse(text: str) -> float | None:
        return None if text == "auto" else _within(low, high)(text)

    def write(value: float | None) -> str:
        return "auto" if value is None else str(value)

    more |= {"min_value": low, "max_value": high, "value": None, "format": "%g", "placeholder": "Automatic"}
    return control(st.number_input, key, label, None, parse, write, **more)


def ladder(key: str, label: str, values: Sequence[N], default: N, **more: Any) -> N:
    """A slider over uneven steps, such as powers of ten."""
    short = "{:g}".format

    def parse(text: str) -> N:
        return values[[short(value) for value in values].index(short(float(text)))]

    more.setdefault("format_func", short)
    return control(st.select_slider, key, label, default, parse, short, options=values, **more)


def toggle(key: str, label: str, default: bool = False, **more: Any) -> bool:
    parse = {"0": False, "1": True}.__getitem__
    return control(st.toggle, key, label, default, parse, lambda on: str(int(on)), **more)


def choice(
    key: str,
    label: str,
    options: Mapping[str, str],
    default: str | None = None,
    *,
    style: Literal["menu", "buttons", "pills"] = "menu",
    **more: Any,
) -> str:
    """One key of `options`, which maps keys to labels. Only a menu shows labels without Markdown."""
    widgets: dict[str, Any] = {"menu": st.selectbox, "buttons": st.segmented_control, "pills": st.pills}
    keys = list(options)
    more |= {"options": keys, "format_func": options.get} | ({} if style == "menu" else {"required": True})
    return control(
        widgets[style], key, label, default or keys[0], lambda text: keys[keys.index(text)], **more
    )


def item(key: str, label: str, every: Sequence[T], offered: Sequence[T], default: T, **more: Any) -> T:
    """One of a table's columns or classes. A link holds its position in `every`, never its text."""
    settings.bind_to_table(key)

    def parse(text: str) -> T:
        return _at(every, offered, int(text))

    more.setdefault("format_func", str)
    return control(
        st.selectbox,
        key,
        label,
        default,
        parse,
        lambda one: str(every.index(one) + 1),
        options=offered,
        **more,
    )


def items(
    key: str, label: str, every: Sequence[T], offered: Sequence[T], default: Sequence[T], **more: Any
) -> list[T]:
    """Several of a table's columns. A link holds their positions as ranges: 2-5,9."""
    settings.bind_to_table(key)

    def parse(text: str) -> list[T]:
        spans = [span.split("-") for span in text.split(",") if span]
        chosen = (_at(every, every, i) for ends in spans for i in range(int(ends[0]), int(ends[-1]) + 1))
        # One of them may since have got another role, which is no reason to forget the rest.
        return [one for one in dict.fromkeys(chosen) if one in offered]

    return control(
        st.multiselect,
        key,
        label,
        list(default),
        parse,
        lambda some: ranges(every, some),
        options=offered,
        **more,
    )


def ranges(every: Sequence[T], chosen: Sequence[T]) -> str:
    """What `items` stores for a choice."""
    wanted = set(chosen)
    positions = [position for position, one in enumerate(every, 1) if one in wanted]
    runs = [[p for _, p in run] for _, run in groupby(enumerate(positions), lambda pair: pair[1] - pair[0])]
    return ",".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def _at(every: Sequence[T], offered: Sequence[T], position: int) -> T:
    if position < 1 or every[position - 1] not in offered:
        raise ValueError(position)
    return every[position - 1]
