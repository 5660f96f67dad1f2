"""Makes dicts of the engine's rows."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from ._graphs import Nodes
from ._moves import Turn, read_mirror, read_move, read_moves, rename
from ._value import Value, is_value_text

Row = dict[str, Any]
"""A cell for each column: an int, bool, Fraction, str or Value, moves, math.inf, or None if unanswered."""

# For a row, the nodes of its graph by the prefix of a column: "" for its own, "g_" and "h_" for the factors.
NodeFinder = Callable[[Row], dict[str, Nodes | None]]

_RENAMED = re.compile(r"(\w+) ?= ?([a-z]\w*)\.[a-z]")


def _with_nodes(kind: str, text: str, nodes: Nodes | None, game: str) -> Any:
    if kind == "vertices":
        return rename(text, nodes)
    if "opposition" in kind:
        return read_mirror(text, nodes, "almost" in kind or "compatible" in kind)
    if kind == "move":
        return read_move(text, nodes, game)
    found = read_moves(text, nodes, game)
    if kind in ("winning_moves", "best_moves") or (found and isinstance(found[0], Turn) and game != "isnort"):
        return found
    return found[0] if found else "none"


def _cell(kind: str, cell: Any) -> Any:
    if kind == "fraction":
        return Fraction(*cell) if isinstance(cell, tuple) else cell
    if is_value_text(cell):
        return Value._from_canonical(cell)
    return cell == "yes" if cell in ("yes", "no") else cell


def make_rows(
    columns: list[tuple[str, str]],
    rows: Iterable[tuple[Any, ...]],
    game: str,
    question: str,
    find: NodeFinder | None = None,
) -> list[Row]:
    """`question` has the options, which say of which game a column with a new name is."""
    renamed = dict(_RENAMED.findall(question))
    names = [name for name, _ in columns]
    special = [(name, "move" if name == "move" and kind == "plain" else kind) for name, kind in columns]
    special = [(name, kind) for name, kind in special if kind != "plain"]
    made = [dict(zip(names, row, strict=True)) for row in rows]
    for row in made if special or find else ():
        nodes = find(row) if find else {}
        for name, kind in special:
            if row[name] is not None and kind in ("fraction", "value"):
                row[name] = _cell(kind, row[name])
            elif row[name] is not None:
                own = nodes.get(kind[:2] if kind[:2] in ("g_", "h_") else "")
                of = (name.partition(".")[0] if "." in name else renamed.get(name, game)).replace("_", "-")
                row[name] = _with_nodes(kind, row[name], own, of)
    return made
