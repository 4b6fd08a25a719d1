"""The controls for which rows the models are tested on."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from core import Dataset
from core.validation.plan import MOST_REPEATS
from pages.ui import controls, glossary, table_picker

_WAYS = {"folds": "Cross-validation", "holdout": "Holdout", "file": "A separate test file"}


@dataclass(frozen=True)
class SeparateFile:
    name: str
    content: bytes
    digest: str


def choose_way() -> tuple[str, SeparateFile | None]:
    help = glossary.help("cross_validation", "A holdout tests once, on rows that are set aside.")
    way = controls.choice("test", "Test by", _WAYS, help=help, width=320)
    if way != "file":
        return way, None
    file = table_picker.extra_file("test_file", "The test file: the same columns, with the target filled in")
    if file is None:
        st.caption("Until there is a test file, the models are tested by cross-validation.")
        return way, None
    return way, SeparateFile(file.name, file.content, file.digest)


def choose_folds(way: str, data: Dataset) -> dict[str, Any]:
    options: dict[str, Any] = {}
    first, second, third = controls.columns(3)
    with first:
        options["seed"] = controls.number("seed", "Seed", 0, 999_999, 0, help=glossary.help("seed"))
    with second:
        if way == "holdout":
            options["holdout"] = controls.slider("holdout", "Share held out", 0.1, 0.5, 0.25, 0.05)
        elif way == "folds":
            options["folds"] = _count("folds", "Folds", (2, 3, 4, 5, 10, 20), "fold")
    with third:
        if way == "folds" and data.time is None:
            options["repeats"] = _count("repeats", "Repeats", (1, 2, 3, 5, 10, MOST_REPEATS), "repeats")
    return options


def _count(key: str, label: str, values: tuple[int, ...], term: str) -> int | None:
    offered = {"auto": "Automatic"} | {str(value): str(value) for value in values}
    chosen = controls.choice(key, label, offered, help=glossary.help(term))
    return None if chosen == "auto" else int(chosen)
