"""Weights and parallel edges of the caller's graphs, under multi=True."""

from fractions import Fraction

import networkx as nx
import pytest
import sprague


def weighted(kind, *edges):
    graph = kind()
    graph.add_weighted_edges_from(edges)
    return graph


def test_weights_and_parallel_edges_add_up():
    graphs = [
        weighted(nx.Graph, ("a", "b", 2.0), ("b", "c", Fraction(5)), ("c", "d", 4), ("a", "d", 0)),
        weighted(nx.MultiGraph, ("a", "b", 2), ("b", "c", 4), ("c", "b", None), ("c", "d", 4)),
    ]
    for row in sprague.solve("graph-nim", graphs * 5, multi=True, columns="edges,grundy,winning_move"):
        assert (row["edges"], row["grundy"]) == (11, 11)
        assert row["winning_move"] == ("c", ("b",) * 5 + ("d",) * 2)


@pytest.mark.parametrize("copies", [1, 9])
def test_a_heavy_graph_keeps_its_nodes(copies):
    graph = weighted(nx.Graph, ((0, 0), "x", 10**5), ("y", "z", 10**5 - 2), ("z", "z", 0))
    graph.add_node("alone")
    for row in sprague.solve("graph-nim", [graph] * copies, multi=True, columns="vertices,winning_move"):
        assert (row["vertices"], row["winning_move"]) == (5, ((0, 0), ("x", "x")))
    assert sprague.solve("graph-nim", graph, multi=True, after=[row["winning_move"]])[0]["grundy"] == 0


@pytest.mark.parametrize("weight", [-1, 2.5, float("nan"), float("inf"), "2"])
def test_a_weight_that_is_no_count_is_refused(weight):
    with pytest.raises(sprague.Error, match=r"the edge \('a', 'b'\) has the weight"):
        sprague.solve("graph-nim", weighted(nx.Graph, ("a", "b", weight)), multi=True)


def test_refusals_name_the_remedy():
    with pytest.raises(sprague.Error, match="multi=True"):
        sprague.solve("graph-nim", weighted(nx.Graph, (0, 1, 2)))
    with pytest.raises(sprague.Error, match="too large"):
        sprague.solve("graph-nim", weighted(nx.Graph, (0, 1, 10**30)), multi=True)
    with pytest.raises(sprague.Error, match="directed"):
        sprague.solve("graph-nim", weighted(nx.DiGraph, (0, 1, 2)), multi=True)
