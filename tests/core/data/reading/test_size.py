"""Files past a limit are refused by name, and before they cost much memory or time."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from core.data.reading import read_table
from core.errors import DataError
from tests.core.data.reading.files import saved, workbook

# The caps start once the imports are done: 400 MB more address space, and 30 seconds of processor time.
CAPPED = """
import resource, sys
from core.data.reading import read_table
from core.errors import DataError
read_table(b"a,b\\nx,1\\n")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for path in sys.argv[1:]:
    try:
        print(read_table(path).frame.shape)
    except DataError as error:
        print(error)
"""


def rows_of(count, width):
    return [[f"c{at}" for at in range(width)], *([n + at for at in range(width)] for n in range(count))]


def as_text(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


@pytest.mark.parametrize("save", [as_text, lambda rows: saved(workbook(Data=rows))])
@pytest.mark.parametrize(("limit", "most", "past"), [("ROWS", 20, (21, 4)), ("COLUMNS", 4, (20, 5))])
def test_a_table_at_a_limit_is_read_and_one_past_it_is_refused(monkeypatch, save, limit, most, past):
    monkeypatch.setenv(f"MARGIN_LAB_MAX_{limit}", str(most))
    assert read_table(save(rows_of(20, 4))).frame.shape == (20, 4)
    with pytest.raises(DataError, match=f"limit of {most} {limit.lower()}.*MARGIN_LAB_MAX_{limit}"):
        read_table(save(rows_of(*past)))


def test_line_breaks_in_cells_and_padding_at_the_end_are_not_rows(monkeypatch):
    monkeypatch.setenv("MARGIN_LAB_MAX_ROWS", "3")
    assert len(read_table(b"a,b\n" + b'1,"x\ny\nz"\n' * 3 + b",\n" * 1000).frame) == 3


def test_public_mode_has_lower_limits(monkeypatch):
    monkeypatch.setenv("MARGIN_LAB_PUBLIC", "1")
    with pytest.raises(DataError, match="limit of 10 MB"):
        read_table(b"1,2\n" * 3_000_000)


def write_sheet(path, pieces):
    """A workbook whose sheet claims to be as large as Excel allows, and holds the given XML."""
    workbook(Data=[]).save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if "sheet1" not in name}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
        with archive.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.write(b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">')
            sheet.write(b'<dimension ref="A1:XFD1048576"/><sheetData>')
            sheet.writelines(pieces)
            sheet.write(b"</sheetData></worksheet>")


def cell_at(column, row):
    return f'<row r="{row}"><c r="{column}{row}"><v>{row}</v></c></row>'.encode()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the caps are set through Linux's /proc and rlimits")
def test_refusals_fit_under_a_cap_on_memory_and_time(tmp_path):
    wide_header = ",".join(f"c{at}" for at in range(2000)).encode() + b"\n"
    texts = {
        "limit of 1,000,000 rows": b"a,b\n" + b"1,2\n" * 10_000_000,
        "1,000,000 rows": b"a,b\n1,2\n" + b"\n" * 40_000_000 + b"3,4\n",
        "limit of 2,000 columns": b"1," * 20_000_000,
        "2,000 columns": (b"1," * 5000 + b"\n") * 1000,
        "limit of 100,000,000 cells": wide_header + b"1,2\n" * 900_000,
    }
    sheets = {
        "limit of 400 MB": [b" " * 2**20] * 401,
        "than the limit of 1,000,000 rows": [b"<row><c><v>1</v></c></row>" * 1000] * 1100,
        "of 1,000,000 rows": [cell_at("A", 1), cell_at("A", 2_000_000_000)],
        "of 2,000 columns": [cell_at("A", 1), cell_at("XFD", 1_048_576)],
        "(3, 1)": [cell_at("A", row) for row in (1, 2, 1_048_576)],
    }
    paths = {expected: tmp_path / str(at) for at, expected in enumerate(["limit of 200 MB", *texts, *sheets])}
    paths["limit of 200 MB"].touch()
    os.truncate(paths["limit of 200 MB"], 2**31)
    for expected, data in texts.items():
        paths[expected].write_bytes(data)
    for expected, pieces in sheets.items():
        write_sheet(paths[expected], pieces)

    command = [sys.executable, "-c", CAPPED, *paths.values()]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[4])
    assert done.returncode == 0, done.stderr
    for expected, line in zip(paths, done.stdout.splitlines(), strict=True):
        assert expected in line
