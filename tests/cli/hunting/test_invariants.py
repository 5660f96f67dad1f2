"""The invariants as columns: against networkx, on directed and large graphs, and in files."""

import itertools
import json
import math

import h5py
import networkx as nx
from forgery import assert_solved_again, fault, forge
from harness import BRIEF, cases, column, refusal, rows, sprague
from networkx.algorithms.isomorphism import GraphMatcher


def clique_number(graph):
    return max(map(len, nx.find_cliques(graph)))


def chromatic_number(graph):
    sets = [set(each) for each in nx.find_cliques(nx.complement(graph))]
    return next(
        k
        for k in itertools.count(1)
        for some in itertools.combinations(sets, k)
        if set().union(*some) == set(graph)
    )


def domination_number(graph):
    return next(
        k
        for k in itertools.count(1)
        for some in itertools.combinations(graph, k)
        if nx.is_dominating_set(graph, some)
    )


def by_networkx(graph):
    degrees = [degree for _, degree in graph.degree]
    maps = list(GraphMatcher(graph, graph).isomorphisms_iter())
    return {
        "min_degree": min(degrees),
        "max_degree": max(degrees),
        "components": nx.number_connected_components(graph),
        "diameter": nx.diameter(graph) if nx.is_connected(graph) else "inf",
        "girth": min(map(len, nx.minimum_cycle_basis(graph)), default="inf"),
        "triangles": sum(nx.triangles(graph).values()) // 3,
        "clique_number": clique_number(graph),
        "independence_number": clique_number(nx.complement(graph)),
        "chromatic_number": chromatic_number(graph),
        "matching_number": len(nx.max_weight_matching(graph)),
        "domination_number": domination_number(graph),
        "automorphisms": len(maps),
        "orbits": len({frozenset(each[v] for each in maps) for v in graph}),
        "connected": nx.is_connected(graph),
        "bipartite": nx.is_bipartite(graph),
        "regular": nx.is_regular(graph),
    }


ALL = ",".join(by_networkx(nx.path_graph(2)))


def test_they_agree_with_networkx_on_every_graph_of_up_to_seven_vertices():
    atlas = nx.graph_atlas_g()[1:]
    codes = b"".join(nx.to_graph6_bytes(graph, header=False) for graph in atlas)
    printed = sprague("graphs - --format json --columns", ALL, stdin=codes).stdout.splitlines()
    for graph, row in zip(atlas, map(json.loads, printed), strict=True):
        code = row.pop("graph")
        assert row == by_networkx(graph), code


def test_verify_finds_them_again_and_notices_a_wrong_one(make):
    path = make("graphs graphs(0..6) petersen(5,2) star(24) grid(4,4) --columns", ALL)
    assert_solved_again(path)
    assert "chromatic_number is 9" in fault(
        forge(make("graphs graphs(5) --columns chromatic_number"), chromatic_number=9)
    )


def test_the_graph_without_vertices():
    (row,) = rows("graphs empty(0) --columns", ALL)
    others = {
        "graph": "empty(0)",
        "girth": "inf",
        "automorphisms": "1",
        "connected": "yes",
        "bipartite": "yes",
        "regular": "yes",
    }
    assert row == dict.fromkeys(ALL.split(","), "0") | others


def test_a_group_of_any_size_is_counted_exactly_and_can_be_compared():
    assert column("automorphisms", "graphs complete(30) --columns automorphisms") == [str(math.factorial(30))]
    assert column("graph", "graphs star(19..23) --where", f"automorphisms>{math.factorial(21)}") == [
        "star(22)",
        "star(23)",
    ]
    assert column("graph", "graphs star(19..23) --top 2 --by automorphisms") == ["star(23)", "star(22)"]


def test_infinity_is_stored_as_a_float_and_printed_alike_by_show(make):
    question = "graphs path(3) cycle(4) empty(2) --columns girth,diameter,x=-girth,girth/2"
    path = make(question)
    with h5py.File(path) as file:
        assert file["results/girth"][:].tolist() == [math.inf, 4, math.inf]
        assert file["results/x_numerator"][:].tolist() == [-1, -4, -1]
    for kind in ("tsv", "json", "latex"):
        assert sprague("show", path, "--format", kind).stdout == sprague(question, "--format", kind).stdout
    assert rows("show", path, "--count-by", "girth") == [
        {"girth": "4", "count": "1"},
        {"girth": "inf", "count": "2"},
    ]
    assert_solved_again(path)


def test_a_directed_graph_has_only_those_that_are_not_ambiguous(make):
    path = make("graphs digraphs(3..4) --columns components,connected,bipartite,automorphisms,orbits")
    assert_solved_again(path)
    assert (
        sum(
            24 // int(count)
            for count in column("automorphisms", "graphs digraphs(4) --columns automorphisms")
        )
        == 2**12
    )
    assert "girth is for undirected" in refusal("graphs digraphs(3) --where girth=3")


def test_the_factors_of_a_product_have_them_too(make):
    test = "chromatic_number != max(g_chromatic_number, h_chromatic_number)"
    assert not rows("products graphs(1..4) graphs(1..3) --product cartesian --where", test)
    assert_solved_again(make("products graphs(3) graphs(2) --columns girth,g_girth,h_orbits --where", test))


@cases("name", "chromatic_number", "independence_number", "domination_number", "clique_number")
def test_a_costly_one_obeys_time_each_and_waits_for_the_cheap_tests(name):
    hard = "random(1500,600000,1)"
    (row,) = rows("graphs", hard, "--columns", f"{name},max_degree", "--time-each", BRIEF, status=3)
    assert row[name] == "?" and row["max_degree"].isdigit()
    assert not rows("graphs", hard, "--where", f"{name}=3 and (girth>3 or bipartite)")
