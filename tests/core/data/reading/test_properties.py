"""Seeded: any spelling of a table reads back the same, and any bytes give a table or a DataError."""

import csv
import io
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.data.reading import COLUMN_TYPES, read_table
from core.errors import DataError
from tests.core.data.reading.files import columns, saved, workbook

pytestmark = pytest.mark.slow

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=250)
WORDS = ["red", "dark blue", "a, b", "c;d", 'say "hi"', "Zürich", "x|y", "None", "it's"]
PIECES = [
    *',,,;;\t| \n\n\n\r""#\'%$()-+./:',
    "1",
    "0",
    "23",
    "456",
    "2024",
    "1e9",
    "a",
    "NA",
    "é",
    "Total",
    "Jan",
]


def random_table(rng):
    makers = [
        lambda: rng.randint(-50_000, 50_000),
        lambda: round(rng.gauss(0, 3000), 2),
        lambda: rng.random(),
        lambda: rng.choice(WORDS),
        lambda: pd.Timestamp(2020, rng.randint(1, 12), rng.randint(13, 28)),
    ]
    rows = rng.choice([4, 12, 40, 400])
    table = {"key": rng.sample(range(10**6), rows)}
    for at in range(rng.randint(1, 6)):
        make = rng.choice(makers)
        table[f"{rng.choice(WORDS)} {at}"] = [
            make() if n < 3 or rng.random() > 0.1 else None for n in range(rows)
        ]
    return table


def spell(table, rng):
    separator, decimal = rng.choice(",;\t| "), rng.choice(".,")
    gap = "NA" if separator == " " else rng.choice(["", "NA", "?"])
    dates = rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y"])
    grouped = rng.choice(["", ","])

    def text(cell):
        if isinstance(cell, float):
            return format(cell, grouped).translate(str.maketrans(".,", ",.") if decimal == "," else {})
        return gap if cell is None else cell.strftime(dates) if isinstance(cell, pd.Timestamp) else cell

    file = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    writer = csv.writer(
        file, delimiter=separator, quoting=quoting, lineterminator=rng.choice(["\n", "\r\n", "\r"])
    )
    writer.writerows(rng.choice([[], [["Report"]], [["Sales, north"], []]]))
    writer.writerow(table)
    writer.writerows(map(text, row) for row in zip(*table.values(), strict=True))
    return file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


@pytest.mark.parametrize("seed", range(150))
def test_any_spelling_reads_back_the_same(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    assert columns(read_table(spell(table, rng))) == table


@pytest.mark.parametrize("seed", range(10))
def test_a_workbook_reads_back_the_same(seed):
    table = random_table(random.Random(seed))
    read = read_table(saved(workbook(Data=[list(table), *zip(*table.values(), strict=True)])))
    pd.testing.assert_frame_equal(read.frame, pd.DataFrame(table), check_dtype=False, rtol=1e-14)


def assert_table_or_refusal(data, **options):
    try:
        table = read_table(data, **options)
    except DataError as error:
        assert str(error).endswith(".")
        return
    frame = table.frame
    assert isinstance(frame.index, pd.RangeIndex) and frame.size and frame.columns.is_unique
    for name, column in frame.items():
        assert isinstance(name, str) and name
        allowed = {"number": ("int64", "float64"), "text": ("str",), "date": ("datetime64[us]",)}
        assert str(column.dtype) in allowed[table.types[name]]
        assert table.missing[name] == column.isna().sum()
    assert not np.isinf(frame.select_dtypes("number").to_numpy(float)).any()


@SEEDED
@given(st.binary(max_size=200) | st.text(max_size=100).map(str.encode))
def test_arbitrary_bytes(data):
    assert_table_or_refusal(data)


def random_cell(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(0, 4)))


def random_options(rng):
    choices = {
        "separator": list(",; \t1a."),
        "decimal": list(".,"),
        "header": [0, 1, 2],
        "skip": [0, 1, 3],
        "day_first": [True, False],
        "missing": [[], ["0"]],
        "types": [{"Column 1": kind} for kind in COLUMN_TYPES],
    }
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.15}


@pytest.mark.parametrize("seed", range(10))
def test_arbitrary_small_tables_and_options(seed):
    rng = random.Random(seed)
    for _ in range(20):
        width = rng.randint(1, 4)
        rows = [[random_cell(rng) for _ in range(width)] for _ in range(rng.randint(1, 6))]
        file = io.StringIO()
        csv.writer(file).writerows(rows)
        for data in (file.getvalue().encode(), "\n".join(map(",".join, rows)).encode()):
            assert_table_or_refusal(data, **random_options(rng))
    assert_table_or_refusal(saved(workbook(Data=rows)), **random_options(rng))


@pytest.mark.parametrize("seed", range(5))
def test_damaged_files(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    for whole in (spell(table, rng), saved(workbook(Data=[["a", "b"], [1, 2]]))):
        for _ in range(10):
            data = bytearray(whole)
            for _ in range(3):
                data[rng.randrange(len(data))] = rng.randrange(256)
            assert_table_or_refusal(bytes(data))
