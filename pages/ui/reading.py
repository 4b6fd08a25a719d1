"""From a file or a sample to a `Source`: the table, and all that is derived from it."""

import hashlib
import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, TypeVar

from core.data.columns import Column
from core.data.reading import Table, read_table
from core.data.samples import SAMPLES
from core.data.target import guess_target
from core.memo import Memo
from core.study.study_file import SavedStudy

from . import settings

T = TypeVar("T")
_LINKED_OPTIONS = {
    "encoding": str,
    "separator": str,
    "decimal": str,
    "header": int,
    "skip": int,
    "sheet": int,
    "day_first": bool,
    "types": dict,
}


@dataclass(frozen=True, eq=False)
class Upload:
    """A file, and the visitor's corrections to its reading. Sheet and `types` go by position."""

    name: str
    content: bytes
    options: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


@dataclass(frozen=True, eq=False)
class Source:
    """A result may leave `memo` or `fits` at any moment, when the server needs the memory."""

    name: str
    table: Table
    guessed_target: str
    link: dict[str, str]  # how a link names this table
    upload: Upload | None = None
    memo: Memo = field(default_factory=lambda: Memo(30))
    fits: Memo = field(default_factory=lambda: Memo(60))  # each model's predictions
    runs: list[Any] = field(default_factory=list)  # what this visitor has tried on the table
    extras: dict[str, Upload] = field(default_factory=dict)  # this visitor's other files, such as new rows
    on_screen: list[Any] = field(default_factory=list, init=False)  # what a fragment draws
    saved: SavedStudy | None = None  # the study that this table came in

    @property
    def names(self) -> list[str]:
        return list(self.table.frame.columns)

    @property
    def files(self) -> list[Upload]:
        return [*([self.upload] if self.upload else []), *self.extras.values()]

    @property
    def target(self) -> str:
        """The target chosen on the Compare page, else the guess."""
        positions = {str(position): name for position, name in enumerate(self.names, 1)}
        return positions.get(settings.stored("compare").get("target", ""), self.guessed_target)

    def column(self, name: str) -> Column:
        return self.remember(("column", name), lambda: Column.of(name, self.table.frame[name]))

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A result derived from this table, computed once."""
        return self.memo.get(key, compute)


@cache
def sample(name: str) -> Source:
    """A sample. All visitors share its table and its results."""
    entry = SAMPLES[name]
    table = read_table(entry.path, encoding="utf-8")
    return Source(entry.title, table, entry.target, {"sample": name}, memo=Memo(40))


def fingerprint(content: bytes) -> str:
    """How a link names a file."""
    return hashlib.sha256(content).hexdigest()[:8]


def read(upload: Upload) -> Source:
    table = read_table(upload.content, **reading_options(upload, []))
    if upload.options.get("types"):  # Positions become names only once the header is known.
        table = read_table(upload.content, **reading_options(upload, list(table.frame.columns)))
    link = {"file": fingerprint(upload.content)}
    if linked := {key: value for key, value in upload.options.items() if key in _LINKED_OPTIONS}:
        link["read"] = json.dumps(linked, separators=(",", ":"))
    return Source(upload.name, table, guess_target(table.frame), link, upload)


def reading_options(upload: Upload, names: list[str]) -> dict[str, Any]:
    """The corrections as `read_table` takes them."""
    types = upload.options.get("types", {})
    by_name = {name: types[str(i)] for i, name in enumerate(names, 1) if str(i) in types}
    return {key: value for key, value in upload.options.items() if key != "types"} | (
        {"types": by_name} if by_name else {}
    )


def linked_options(link: dict[str, str]) -> dict[str, Any]:
    """The corrections that a link asks for."""
    try:
        options = dict(json.loads(link.get("read", "{}")))
        if all(isinstance(value, _LINKED_OPTIONS[key]) for key, value in options.items()):
            return options
    except (ValueError, TypeError, KeyError):
        pass
    settings.note("The link's way of reading the file can't be used, so the file is read afresh.")
    return {}
