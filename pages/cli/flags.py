"""The flags that describe a study, which the commands that train share."""

import argparse
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import core
from core.data.guesses import passed_over
from core.data.reading import Table
from core.data.target import TASKS
from core.models.specs import SPECS, find_spec
from core.scoring.metrics import METRICS
from core.study.study import REMEDIES, ModelChoice, Study

from .output import check_output

READING: dict[str, dict[str, Any]] = {
    **{name: {} for name in ("encoding", "separator", "decimal", "sheet")},
    **{name: {"type": int} for name in ("header", "skip")},
    "missing": {"nargs": "*", "metavar": "TEXT", "help": "the cells that mean “no value”"},
}
_DATASET: dict[str, dict[str, Any]] = {
    "target": {"metavar": "COLUMN", "help": "what to predict"},
    "features": {"nargs": "+", "metavar": "COLUMN"},
    "text": {"nargs": "*", "metavar": "COLUMN", "help": "the columns that hold free text"},
    "task": {"choices": TASKS},
    "positive": {"metavar": "CLASS"},
    "group": {"metavar": "COLUMN", "help": "keep rows that share this value in one fold"},
    "time": {"metavar": "COLUMN", "help": "train on earlier rows, test on later ones"},
    **{
        name: {"action": "store_true", "default": None, "help": label.lower()}
        for name, label in REMEDIES.items()
    },
}
_TESTING: dict[str, dict[str, Any]] = {
    "tune": {"action": "store_true", "help": "choose each model's settings inside the training rows"},
    "costs": {"nargs": 2, "type": float, "metavar": ("FALSE_ALARM", "MISS"), "help": "judge by money"},
    **{name: {"type": int} for name in ("folds", "repeats", "seed")},
    "holdout": {"type": float, "metavar": "SHARE"},
}
MODEL: dict[str, Any] = {"choices": list(SPECS), "metavar": "MODEL", "help": ", ".join(SPECS)}


def add_group(parser: argparse.ArgumentParser, title: str, flags: dict[str, dict[str, Any]]) -> Any:
    group = parser.add_argument_group(title)
    for name, options in flags.items():
        group.add_argument(f"--{name.replace('_', '-')}", **options)
    return group


def given_of(given: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(given, name)) is not None}


def study_parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"margin-lab {command}", description=description, allow_abbrev=False)
    parser.add_argument("file", type=Path, help="a table, such as a CSV or a workbook, or a saved study")
    parser.add_argument("--report", type=Path, metavar="PATH", help="also write an HTML report")
    parser.add_argument(
        "--save-model", type=Path, metavar="PATH", help="also train and save the advised model"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    add_group(parser, "the data (default: guessed)", _DATASET)
    add = add_group(parser, "training and testing (default: automatic)", _TESTING).add_argument
    add("--metric", choices=list(METRICS), metavar="METRIC", help=", ".join(list(METRICS)))
    add("--tolerance", type=float, help="the smallest gap that matters")
    add("--test", type=Path, metavar="FILE", help="test on this file, in place of folds")
    add("--balanced", action="store_true", help="make each class count as much in training")
    add(
        "--cutoff-beta", type=float, metavar="BETA", help="choose thresholds for the best F-score; 1 gives F1"
    )
    add("--cluster", metavar="ADDRESS", help="train on the Dask cluster whose scheduler is there")
    add_group(parser, "reading (default: detected)", READING)
    return parser


def read(given: argparse.Namespace) -> tuple[Study, Table, core.Dataset, list[str]]:
    """The study without its models, its table and data, and notes on what was guessed."""
    check_output("--save-model", given.save_model, given.file, given.test)
    reading, dataset = given_of(given, READING), given_of(given, _DATASET)
    testing = given_of(given, _TESTING)
    if given.cutoff_beta is not None:
        testing["cutoff"] = {"beta": given.cutoff_beta}
    study = Study(given.file.name, reading=reading, dataset=dataset, testing=testing)
    table = core.read_table(given.file, **reading)
    data = study.data(table, given.test)
    notes = [*table.notes, *data.left_out(data.features), *filter(None, [data.text_note])]
    if not given.target:
        guess = f"The target “{data.target}” is a guess. Choose it with --target."
        notes = [guess, *filter(None, [passed_over(table.frame)]), *notes]
    if data.task == "binary":
        notes.append(
            "The positive class is "
            f"“{data.positive}”.{'' if given.positive else ' Change it with --positive.'}"
        )
    dataset |= {"target": data.target, "features": data.features}
    judged = {
        "metric": given.metric,
        "tolerance": given.tolerance,
        "test_file": given.test and given.test.name,
    }
    return replace(study, dataset=dataset, **judged), table, data, notes


def with_models(
    study: Study, keys: Iterable[str], task: str, given: argparse.Namespace, suit: core.Dataset | None = None
) -> Study:
    """With `suit`, the models' settings start from what suits that table."""
    models = (ModelChoice.usual(find_spec(key, task), given.balanced, suit) for key in keys)
    return replace(study, models=tuple(models))


@contextmanager
def cluster(address: str | None) -> Iterator[None]:
    if address is None:
        yield
        return
    import joblib

    try:
        from distributed import Client
    except ImportError as error:
        raise core.DataError('--cluster needs Dask. Install it with: pip install ".[cluster]"') from error
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise core.DataError(f"No Dask scheduler answers at {address}. Check the address.") from error
    with client, joblib.parallel_config(backend="dask"):
        yield
