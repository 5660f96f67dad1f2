"""The commands, as functions."""

import itertools
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from typing import Any

from . import _native
from ._engine import Answer, Error, ask, option_words, warn
from ._graphs import Nodes, Operands
from ._moves import Speller
from ._results import read
from ._rows import Row, make_rows


def _weighing(game: str, options: dict[str, Any]) -> str | None:
    """A game of the question, or of one of its columns, that is played on edges."""
    if options.get("simple") or options.get("multi"):
        return None
    others = re.findall(r"(\w+)\.[A-Za-z]", " ".join(option_words(options))) if options else []
    names = [game, *(other.replace("_", "-") for other in others)]
    return next(
        (name for name in names if name.isascii() and "\0" not in name and _native.weighs_edges(name)), None
    )


def _translate_nodes(game: str, operands: Operands, options: dict[str, Any]) -> None:
    position, after = options.get("position"), options.get("after")
    if isinstance(position, Mapping) and game == "partizan-arc-kayles":
        edges = operands.only_edges()
        options["position"] = Speller(operands.only_nodes(), game).edge_letters(position, edges)
    elif position is not None and not isinstance(position, str):
        options["position"] = Speller(operands.only_nodes(), game).position(position)
    if after is None or (isinstance(after, str) and operands.only_nodes() is None):
        return
    if not isinstance(after, list):
        raise Error("after is a list of moves, in the graph's own nodes")
    speller = Speller(operands.only_nodes(), game)
    options["after"] = " ".join(speller.move(move, game == "isnort") for move in after)


class _NodeFinder:
    """Tells which of the caller's graphs a row is about. Those with one code give like rows, in order."""

    def __init__(self, inputs: list[Operands]) -> None:
        self._inputs = inputs
        self._seen: Counter[tuple[Any, ...]] = Counter()

    def __call__(self, row: Row) -> dict[str, Nodes | None]:
        columns = ("g", "h") if len(self._inputs) == 2 else ("graph",)
        key = tuple(row.get(name) for name in (*columns, "position", "move", "product"))
        turn, found = self._seen[key], {}
        if any(label in each.nodes for label, each in zip(key, self._inputs, strict=False)):
            self._seen[key] += 1
        for name, operands in reversed(list(zip(columns, self._inputs, strict=True))):
            alike = operands.nodes.get(row.get(name, ""), [None])
            turn, index = divmod(turn, len(alike))
            found["" if name == "graph" else name + "_"] = alike[index]
            if alike[index] is not None:
                row[name] = row[name].removeprefix("g6:")
        g, h = found.get("g_"), found.get("h_")
        if g is not None and h is not None:
            found[""] = list(itertools.product(g, h))
        return found


def _rows(
    answer: Answer, game: str, inputs: list[Operands], options: dict[str, Any], stacklevel: int
) -> list[Row]:
    warn(answer, stacklevel + 1)
    find = _NodeFinder(inputs) if any(operands.nodes for operands in inputs) else None
    columns, rows = answer.columns, answer.rows
    if options.get("output"):
        columns, rows = read(options["output"])._read()
    return make_rows(columns, rows, game, " ".join(option_words(options)), find)


def _ask_about(command: str, game: str, families: list[object], options: dict[str, Any]) -> list[Row]:
    if not isinstance(game, str):
        raise Error(f"expected the name of a game, not {game!r:.100}")
    game = game.lower().replace("_", "-")
    with ExitStack() as files:
        weighing, multi = _weighing(game, options), bool(options.get("multi"))
        inputs = [Operands(graphs, files, weighing, multi) for graphs in families]
        _translate_nodes(game, inputs[0], options)
        words = [game] if command in ("solve", "moves") else []
        for operands in inputs:
            if options.get("shard") and any(
                nodes != each[0] for each in operands.nodes.values() for nodes in each
            ):
                raise Error("a shard cannot tell apart two graphs that differ only in their nodes")
            if not operands.words and not options.get("allow_empty"):
                raise Error("there is no graph; allow_empty=True accepts that")
            if len(operands.words) > 1 and command == "products" and any(map(os.path.exists, operands.words)):
                raise Error("a factor of products is one path, or any number of other graphs")
            is_split = not operands.words or (len(operands.words) > 1 and command == "products")
            words += [operands.put_in_file(operands.words)] if is_split else operands.words
        try:
            answer = ask(command, words, options)
        except Error as error:
            for operands in inputs:
                error.args = (operands.relocate(error.args[0]),)
            raise
    return _rows(answer, game, inputs, options, stacklevel=3)


def solve(game: str, graphs: object, **options: Any) -> list[Row]:
    """Solves a game on each graph, and returns a dict for each.

    `graphs` is an expression such as "trees(12)", a path, a networkx or Sage graph, or an iterable of those.
    The keywords are the options of `sprague solve`, with _ for -:

        solve("snort", networkx.petersen_graph(), columns=["outcome", "winning_moves"])
        solve("graph-nim", "trees(12)", where="grundy > 2*max_degree", limit=1)
        solve("graph-nim", networkx.MultiGraph([(0, 1), (0, 1), (1, 2)]), multi=True)
        solve("tron", networkx.grid_2d_graph(3, 3), position=[(0, 0), (2, 2)], after=[("L", (0, 1))])

    A cell that could not be computed is None, with the warning `Unanswered`. Any failure raises `Error`.
    """
    return _ask_about("solve", game, [graphs], options)


def moves(game: str, graphs: object, **options: Any) -> list[Row]:
    """A dict for each legal move, about the position after it. The arguments are as for `solve`."""
    return _ask_about("moves", game, [graphs], options)


def graphs(graphs: object, **options: Any) -> list[Row]:
    """A dict for each graph, with its invariants or the columns of several games.

    graphs("connected(7)", where="snort.outcome != col.outcome", columns=["girth", "automorphisms"])
    """
    return _ask_about("graphs", "", [graphs], options)


def products(first: object, second: object, **options: Any) -> list[Row]:
    """A dict for each product of a graph of `first` with one of `second`, saying whether it is opposable."""
    return _ask_about("products", "", [first, second], options)


def sequence(game: str, families: str | Iterable[str], **options: Any) -> list[Row]:
    """The proved period of each growing family, or with `terms` or `at` its values.

    sequence("graph-nim", "broom(n,2..40)")
    sequence("graph-nim", "tadpole(n,3)", at=[498, 10**18])
    """
    listed = (
        list(families) if isinstance(families, Iterable) and not isinstance(families, str) else [families]
    )
    if not all(isinstance(word, str) for word in (game, *listed)):
        raise Error("expected the name of a game, and families such as 'broom(n,3)'")
    return _rows(ask("sequence", [game.replace("_", "-"), *listed], options), game, [], options, stacklevel=2)
