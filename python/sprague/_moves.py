"""Moves and mirrors, between the engine's text and the caller's nodes."""

import itertools
import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from ._engine import Error
from ._graphs import Nodes


class Turn(NamedTuple):
    """A move with a letter: its player's in a partizan game, "L" or "R" for the tint in isnort, or in link
    smoothing "d" to delete and "c" to contract."""

    letter: str
    move: Any


class Labelling(NamedTuple):
    """A move in a labeling game. The item is a node, or an edge as a pair of nodes."""

    item: Any
    label: int


_NAME = r"(?:'(?:[^']|'')*'|[^\s:,='-]+)"
_WORD = re.compile(r"(?:'(?:[^']|'')*'|[^\s'])+")
_SIDED = re.compile(r"([A-Z]):(.+)", re.DOTALL)
_SMOOTHING = re.compile(r"([cd])([\d'].*)", re.DOTALL)
_TINTED = re.compile(r"(\d+|'.*')([LR])", re.DOTALL)
_LABELLED = re.compile(r"(.+)=(\d+)", re.DOTALL)
_NAMES = re.compile(_NAME)
_CUT = re.compile(rf"({_NAME})(?:=(\d+))?")
_CUTS = re.compile(rf"({_NAME}):(.+)", re.DOTALL)


def _sides(game: str) -> tuple[str, ...]:
    return ("D", "S") if game == "mb-domination" else ("L", "R", "K")


def _node(name: str, nodes: Nodes | None) -> Hashable:
    if name.startswith("'"):
        return name[1:-1].replace("''", "'")
    if not (name.isascii() and name.isdigit()) or name != str(int(name)):
        return name
    return int(name) if nodes is None else nodes[int(name)] if int(name) < len(nodes) else f"#{name}"


def read_move(text: str, nodes: Nodes | None, game: str = "") -> Any:
    """A node, an edge (u, v), a Graph Nim move (v, (w, ...)), a Labelling, a Turn, or "pass".

    A Graph Nim move has a neighbour once for each of the parallel edges that it takes there.
    """
    if (found := _SIDED.fullmatch(text)) and found[1] in _sides(game):
        return Turn(found[1], read_move(found[2], nodes, game))
    if game == "link-smoothing" and (found := _SMOOTHING.fullmatch(text)):
        return Turn(found[1], read_move(found[2], nodes))
    if game == "isnort" and (found := _TINTED.fullmatch(text)):
        return Turn(found[2], _node(found[1], nodes))
    if found := _CUTS.fullmatch(text):
        cuts = ((_node(name, nodes),) * int(count or 1) for name, count in _CUT.findall(found[2]))
        return _node(found[1], nodes), tuple(itertools.chain.from_iterable(cuts))
    if found := _LABELLED.fullmatch(text):
        return Labelling(read_move(found[1], nodes), int(found[2]))
    names = _NAMES.findall(text)
    first, *others = (_node(name, nodes) for name in names)
    return first if not others else (first, others[0] if text[len(names[0])] == "-" else tuple(others))


def read_moves(text: str, nodes: Nodes | None, game: str) -> list[Any]:
    return [] if text == "none" else [read_move(word, nodes, game) for word in _WORD.findall(text)]


def read_mirror(text: str, nodes: Nodes | None, has_centre: bool) -> Any:
    """The pairs that a mirror swaps; with a centre, that and the pairs."""
    if text in ("none", "undefined"):
        return text
    ends = [_node(name, nodes) for name in _NAMES.findall(text)]
    pairs = list(zip(ends[has_centre::2], ends[has_centre + 1 :: 2], strict=True))
    return (ends[0], pairs) if has_centre else pairs


def rename(text: str, nodes: Nodes | None) -> str:
    """Puts the nodes in place of the numbers in any other text about vertices."""
    return text if nodes is None else re.sub(r"(?<![=\d])\d+", lambda v: repr(_node(v[0], nodes)), text)


class Speller:
    """Writes what the caller gives by nodes as the engine reads it."""

    def __init__(self, nodes: Nodes | None, game: str) -> None:
        self._game = game
        self._numbers = None if nodes is None else {node: v for v, node in enumerate(nodes)}

    def _is_node(self, item: object) -> bool:
        if self._numbers is None:
            return isinstance(item, int | str)
        return isinstance(item, Hashable) and not isinstance(item, Turn | Labelling) and item in self._numbers

    def vertex(self, node: object) -> str:
        if not self._is_node(node):
            raise Error(f"{node!r:.100} is no node of the graph")
        if self._numbers is not None:
            return str(self._numbers[node])
        return "'" + node.replace("'", "''") + "'" if isinstance(node, str) else str(node)

    def move(self, move: object, tints: bool) -> str:
        """With `tints`, as in isnort, a letter follows its vertex."""
        if move == "pass" and (self._numbers is None or not self._is_node(move)):
            return "pass"
        if self._is_node(move) or not isinstance(move, tuple | list) or len(move) != 2:
            return self.vertex(move)
        first, second = move
        if isinstance(move, Labelling):
            return f"{self.move(first, False)}={second}"
        if isinstance(move, Turn) or (
            first in _sides(self._game)
            and (first in ("D", "S") or not (self._numbers and first in self._numbers))
        ):
            inner = self.move(second, False)
            return f"{inner}{first}" if tints else f"{first}{':' if first.isupper() else ''}{inner}"
        if isinstance(second, tuple | list) and not self._is_node(second):
            cuts = (
                f"{end}={count}" if count > 1 else end
                for end, count in Counter(map(self.vertex, second)).items()
            )
            return f"{self.vertex(first)}:{','.join(cuts)}"
        return f"{self.vertex(first)}-{self.vertex(second)}"

    def edge_letters(self, position: Mapping[Any, object], edges: list[tuple[int, int]]) -> str:
        """The position that gives a letter to some of these edges, which are by numbers and in order."""
        letters = dict.fromkeys(edges, ".")
        for edge, letter in position.items():
            is_pair = isinstance(edge, tuple) and len(edge) == 2 and all(map(self._is_node, edge))
            a, b = sorted(int(self.vertex(end)) for end in edge) if is_pair else (0, 0)
            if (a, b) not in letters:
                raise Error(f"{edge!r:.100} is no edge of the graph")
            letters[a, b] = str(letter)
        return "".join(letters.values())

    def position(self, position: object) -> str:
        """A letter for some of the nodes, or the nodes of the two tokens."""
        if isinstance(position, Mapping) and self._numbers is not None:
            letters = ["."] * len(self._numbers)
            for node, letter in position.items():
                letters[int(self.vertex(node))] = str(letter)
            return "".join(letters)
        if isinstance(position, Sequence):
            return ",".join(map(self.vertex, position))
        raise Error("a position is text, a pair of nodes, or with a networkx or Sage graph a dict of letters")
