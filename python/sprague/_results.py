"""Result files."""

import operator
import os
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from . import _native
from ._engine import Error
from ._rows import Row, make_rows

_ALL_ROWS = 2**64 - 1


class Results:
    """A result file whose checksums have been checked. `read` opens one.

    `facts` has its root attributes as text, such as "command" and "complete". `tables` names its tables.
    `results[name]` reads one as a list of dicts, and `rows` is the one that the run would have printed.
    """

    __module__ = "sprague"

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
            raise Error(f"expected the path of a result file, not {path!r:.100}")
        self.path = os.path.abspath(os.fsdecode(path))
        self._identity = self._identify()
        facts, self.tables = _native.check_file(os.fsencode(self.path))
        self.facts = dict(facts)

    def __repr__(self) -> str:
        return f"<sprague.Results of {self.facts['question']!r} in {self.path!r}>"

    def _identify(self) -> tuple[int, int, int]:
        try:
            status = os.stat(self.path)
        except OSError as error:
            raise Error(f"cannot read {self.path!r}: {error.strerror}") from None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _read(
        self, table: str | None = None, first: int = 0, end: int = _ALL_ROWS
    ) -> tuple[list[tuple[str, str]], list[tuple[Any, ...]]]:
        table = self.facts["table"] if table is None else table
        if table not in self.tables:
            raise Error(f"{self.path!r} has no table {table!r:.100}, but only {', '.join(self.tables)}")
        if self._identify() != self._identity:
            raise Error(f"{self.path!r} has changed since it was opened; read it again")
        return _native.read_table(os.fsencode(self.path), table, first, end)

    def __getitem__(self, table: str) -> list[Row]:
        command, _, rest = self.facts["question"].partition(" ")
        return make_rows(
            *self._read(table), rest.partition(" ")[0] if command in ("solve", "moves") else "", rest
        )

    def __contains__(self, table: object) -> bool:
        return table in self.tables

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    @cached_property
    def rows(self) -> list[Row]:
        """The table that the run would have printed, with all its stored columns."""
        return self[self.facts["table"]]

    @cached_property
    def _periods(self) -> dict[str, Row]:
        return {row["family"]: row for row in self["periods"]}

    def term(self, family: str, n: int) -> int:
        """The Grundy value of a proved family at any n, however large."""
        row = self._periods.get(family) or self._periods.get("".join(str(family).split()))
        if row is None:
            raise Error(f"{self.path!r} has no family {family!r:.100}")
        if row["status"] != "proved":
            raise Error(f"the period of {family} is not proved")
        if not row["length"]:
            raise Error(f"{self.path!r} has the period of {family}, but not its terms")
        if not hasattr(n, "__index__") or operator.index(n) < row["first"]:
            raise Error(
                f"{family} has a term for each whole n from {row['first']} on, and not for {n!r:.100}"
            )
        n = operator.index(n)
        periods = max(n - row["start"], 0) // row["period"]
        place = row["offset"] + n - periods * row["period"] - row["first"]
        ((stored,),) = self._read("terms", place, place + 1)[1]
        return int(stored + periods * row["saltus"])


def read(path: str | os.PathLike[str]) -> Results:
    """Opens a file that `-o` or `output=` has written. It reads all the data once, to check them."""
    return Results(path)
