"""The engine, in python/native/.

A column is (name, kind). The kind is "fraction", "value", "vertices", "plain", or the name of a column of
moves or mirrors. In a row, a finite cell of the kind "fraction" is (numerator, denominator).
"""

from array import array
from typing import Any

version: str

def set_error_type(error: type[Exception]) -> None: ...
def ask(*words: bytes) -> tuple[list[tuple[str, str]], list[tuple[Any, ...]], list[str], str]:
    """The columns, the rows, the notes, and what is to be said of unanswered rows."""

def forget() -> None: ...
def after_fork() -> None:
    """Abandons the tables, if a question was being asked."""

def check_file(path: bytes) -> tuple[list[tuple[str, str]], list[str]]:
    """The root attributes, and the names of the tables."""

def read_table(
    path: bytes, table: str, first: int, end: int
) -> tuple[list[tuple[str, str]], list[tuple[Any, ...]]]: ...
def encode(order: int, ends: array[int], directed: bool) -> str: ...
def weighs_edges(game: str) -> bool: ...
def latex(value: str) -> str: ...
def thermograph_svg(name: str, walls: str) -> str: ...
