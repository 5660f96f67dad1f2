"""Turns the caller's graphs into operands, and remembers which node each vertex stands for."""

import os
import re
import tempfile
from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import ExitStack, suppress
from typing import Any

from . import _native
from ._engine import Error

Nodes = list[Hashable]

# More graphs than this in a row go into a file in memory, which the engine shares out faster.
_MOST_OPERANDS = 8

# Above this average weight, a list of weights is much shorter than sparse6, which spells out every edge.
_HEAVY = 16


def _is_sage(graph: object) -> bool:
    return hasattr(graph, "vertex_iterator") and hasattr(graph, "edge_iterator")


def _is_graph(graph: object) -> bool:
    return _is_sage(graph) or all(hasattr(graph, name) for name in ("nodes", "edges", "is_directed"))


def _weighted_edges(graph: Any) -> Iterable[tuple[Hashable, Hashable, object]]:
    if not _is_sage(graph):
        return graph.edges(data="weight")  # type: ignore[no-any-return]
    return ((u, v, label if graph.weighted() else None) for u, v, label in graph.edge_iterator(labels=True))


def _count_edges(edge: tuple[Hashable, Hashable], weight: Any) -> int:
    """The number of parallel edges that a weight stands for."""
    with suppress(TypeError, ValueError, ArithmeticError):
        if weight >= 0 and weight == int(weight):
            return int(weight)
    raise Error(
        f"the edge {edge!r} has the weight {weight!r:.100}, and multi=True takes a weight for a number of "
        "edges, which is whole and not negative"
    )


def _weighted_label(order: int, weights: Counter[tuple[int, int]]) -> str:
    """As the engine prints it. A loop of weight 0 gives the number of vertices."""
    listed = [
        f"{a}-{b}" + (f"={weight}" if weight != 1 else "") for (a, b), weight in sorted(weights.items())
    ]
    if all(b < order - 1 for _, b in weights):
        listed.append(f"{order - 1}-{order - 1}=0")
    return "edges:" + ",".join(listed)


def _each(graphs: object) -> Iterator[object]:
    if isinstance(graphs, str | os.PathLike) or _is_graph(graphs):
        yield graphs
        return
    if not isinstance(graphs, Iterable) or isinstance(graphs, bytes):
        graphs = [graphs]
    for graph in graphs:
        if not isinstance(graph, str | os.PathLike) and not _is_graph(graph):
            raise Error(f"expected an expression, a path, or a networkx or Sage graph, not {graph!r:.100}")
        yield graph


class Operands:
    """The words for some graphs. Any files that they name last as long as `files`.

    `weighing` is a game to which the weights of edges could matter, or None.
    With `multi` they count as parallel edges.
    """

    def __init__(self, graphs: object, files: ExitStack, weighing: str | None, multi: bool = False) -> None:
        self.words: list[str] = []
        self.nodes: dict[str, list[Nodes | None]] = defaultdict(list)  # by label, in order; None for numbers
        self.count = 0
        self._first_object: Any = None
        self._files, self._weighing, self._multi = files, weighing, multi
        self._waiting: list[str] = []
        self._first_in_file: dict[str, int] = {}
        for graph in _each(graphs):
            self._add(graph)
        self._flush()

    def _add(self, graph: object) -> None:
        if isinstance(graph, str | os.PathLike):
            self._flush()
            self.words.append(graph if isinstance(graph, str) else os.path.abspath(os.fsdecode(graph)))
            if self.words[-1].startswith(("g6:", "edges:")):
                self.nodes[self.words[-1]].append(None)
        else:
            self._waiting.append(self._encode(graph))
            if not self.count:
                self._first_object = graph
        self.count += 1

    def _encode(self, graph: Any) -> str:
        nodes = list(graph.vertex_iterator() if _is_sage(graph) else graph.nodes)
        number = {node: v for v, node in enumerate(nodes)}
        ends = array("I")
        weights: Counter[tuple[int, int]] = Counter()
        for u, v, weight in _weighted_edges(graph):
            a, b = number[u], number[v]
            if self._multi and not graph.is_directed():
                weights[min(a, b), max(a, b)] += 1 if weight is None else _count_edges((u, v), weight)
            elif self._weighing and weight is not None and weight != 1:
                raise Error(
                    f"{self._weighing} is played on edges without weights, and the edge {(u, v)!r} has the "
                    f"weight {weight!r}; simple=True drops weights"
                    + (", and multi=True counts them" if self._weighing == "graph-nim" else "")
                )
            else:
                ends.extend((a, b))
        weights = +weights
        if sum(weights.values()) > _HEAVY * len(weights):
            label = _weighted_label(len(nodes), weights)
        else:
            ends.extend(end for edge in weights.elements() for end in edge)
            label = "g6:" + _native.encode(len(nodes), ends, graph.is_directed())
        self.nodes[label].append(nodes)
        return label

    def _flush(self) -> None:
        if len(self._waiting) > _MOST_OPERANDS:
            self.words.append(self.put_in_file(self._waiting, self.count - len(self._waiting)))
        else:
            self.words += self._waiting
        self._waiting = []

    def put_in_file(self, lines: list[str], first: int = 0) -> str:
        file = self._files.enter_context(tempfile.TemporaryFile("w", encoding="utf-8"))  # noqa: SIM115
        file.writelines(line + "\n" for line in lines)
        file.flush()
        path = f"/proc/self/fd/{file.fileno()}"
        self._first_in_file[path] = first
        return path

    def only_nodes(self) -> Nodes | None:
        """The nodes of the caller's graph, which must be the only one if it is an object."""
        known = [nodes for each in self.nodes.values() for nodes in each if nodes is not None]
        if known and any(nodes != known[0] for nodes in known) or 0 < len(known) < self.count:
            raise Error("a move or a position by nodes needs graphs that all have the same nodes")
        return known[0] if known else None

    def only_edges(self) -> list[tuple[int, int]]:
        """The edges of the caller's one graph, by the numbers of their ends, in a position's order."""
        nodes = self.only_nodes()
        if nodes is None or self.count != 1:
            raise Error("a position by edges needs exactly one networkx or Sage graph")
        number = {node: v for v, node in enumerate(nodes)}
        ends = ((number[u], number[v]) for u, v, _ in _weighted_edges(self._first_object))
        return sorted({(min(a, b), max(a, b)) for a, b in ends if a != b})

    def relocate(self, message: str) -> str:
        """Names a graph by its index, where the message has its line in a file that the caller never saw."""

        def index(found: re.Match[str]) -> str:
            first = self._first_in_file.get(found[1])
            return found[0] if first is None else f"the graph at index {first + int(found[2]) - 1}"

        return re.sub(r"'(/proc/self/fd/\d+)', line (\d+)", index, message)
