"""Random graphs, and the families and operators for hunting, against their definitions in the manual."""

import itertools
import math
from collections import Counter

import networkx as nx
from harness import column, refusal, rows, sprague

WORD = 2**64


def built(expressions):
    """The order and the sorted edges of each expression's graph."""
    text = sprague("graphs - --format graph6", stdin="\n".join(expressions)).stdout
    return [numbered(nx.from_graph6_bytes(line.encode())) for line in text.split()]


def numbered(graph):
    """The same of a graph whose vertices are to be numbered in their sorted order."""
    place = {vertex: number for number, vertex in enumerate(sorted(graph))}
    return len(graph), sorted(tuple(sorted((place[v], place[w]))) for v, w in graph.edges)


def check(wanted):
    for (expression, graph), found in zip(wanted.items(), built(wanted), strict=True):
        assert found == numbered(graph), expression


def call(name, *arguments):
    return f"{name}({','.join(map(str, arguments))})"


def graph_of(vertices, edges):
    graph = nx.empty_graph(vertices)
    graph.add_edges_from(edge for edge in edges if edge[0] != edge[1])
    return graph


def lists(numbers, longest):
    return [each for count in range(1, longest + 1) for each in itertools.product(numbers, repeat=count)]


def splitmix(state):
    while True:
        state = z = (state + 0x9E3779B97F4A7C15) % WORD
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % WORD
        z = (z ^ z >> 27) * 0x94D049BB133111EB % WORD
        yield z ^ z >> 31


def random_graph(n, e, seed):
    words, pairs, chosen = splitmix(seed), [(v, w) for w in range(n) for v in range(w)], set()
    for j in range(len(pairs) - e, len(pairs)):
        t = next(word for word in words if word >= WORD % (j + 1)) % (j + 1)
        chosen.add(j if t in chosen else t)
    return graph_of(n, (pairs[number] for number in chosen))


def test_a_seed_gives_the_graph_that_the_manual_says():
    sizes = [(0, 0), (1, 0), (2, 1), (5, 10), (8, 27), (30, 70), (200, 3000)]
    seeds = (0, 1, 2, 100001, 2**63 - 1)
    check({call("random", *size, seed): random_graph(*size, seed) for size in sizes for seed in seeds})


def test_random_graphs_are_uniform():
    counts = Counter(sprague("graphs", "random(4,3,1..20000)", "--format", "graph6").stdout.split())
    assert len(counts) == math.comb(6, 3)
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 44  # chi-squared, at 0.1%


def test_a_random_graph_may_be_large_and_names_its_seed():
    assert rows("graphs", "random(100000,300000,7..8)") == [
        {"graph": f"random(100000,300000,{seed})", "vertices": "100000", "edges": "300000"} for seed in (7, 8)
    ]


def torus(sides):
    cells = list(itertools.product(*map(range, sides)))
    steps = ((c, (*c[:i], (c[i] + 1) % side, *c[i + 1 :])) for c in cells for i, side in enumerate(sides))
    return graph_of(cells, steps)


def kneser(n, k):
    subsets = list(itertools.combinations(range(n), k))
    return graph_of(
        subsets, (pair for pair in itertools.combinations(subsets, 2) if not {*pair[0]} & {*pair[1]})
    )


def theta(lengths):
    graph = nx.empty_graph(2)
    for length in lengths:
        nx.add_path(graph, [0, *range(len(graph), len(graph) + length - 1), 1])
    return graph


def test_families():
    check({call("ladder", n): nx.ladder_graph(n) for n in range(8)})
    check({call("prism", n): nx.circular_ladder_graph(n) for n in range(3, 8)})
    check({call("torus", *sides): torus(sides) for sides in lists(range(5), 3)})
    check({call("kneser", n, k): kneser(n, k) for n in range(9) for k in range(n + 2)})
    check(
        {call("theta", *lengths): theta(lengths) for lengths in lists(range(1, 4), 3) if lengths.count(1) < 2}
    )
    check(
        {
            call("circulant", n, *jumps): nx.circulant_graph(n, jumps)
            for n in range(2, 9)
            for jumps in lists(range(1, n), 2)
        }
    )


def subdivided(graph, k):
    result = nx.empty_graph(len(graph))
    for v, w in numbered(graph)[1]:
        nx.add_path(result, [v, *range(len(result), len(result) + k), w])
    return result


def corona(g, h):
    result = g.copy()
    for v in sorted(g):
        first = len(result)
        result.add_edges_from((v, first + w) for w in h)
        result.add_edges_from((first + a, first + b) for a, b in h.edges)
    return result


def test_operators():
    sizes = [(0, 0), (1, 0), (2, 1), (5, 3), (7, 7), (7, 18), (70, 60)]
    graphs = {call("random", *size, 1): random_graph(*size, 1) for size in sizes}
    wanted = {}
    for name, g in graphs.items():
        for k in (0, 1, 2, 3):
            wanted[call("subdivide", name, k)] = subdivided(g, k)
        for k in (0, 1, 2, 3, 100000):
            wanted[call("power", name, k)] = nx.power(g, k) if k else nx.empty_graph(len(g))
        for gone in lists(range(len(g))[::3][:3], 2):
            wanted[call("delete", name, *gone)] = nx.restricted_view(g, gone, [])
        for other, h in list(graphs.items())[:5]:
            wanted[call("corona", name, other)] = corona(g, h)
    check(wanted)
    check({call("complement", name): nx.complement(g) for name, g in wanted.items() if len(g) < 30})


def test_a_flaw_is_named_as_the_result_numbers_it():
    assert "the repeated edge 0-1" in refusal("solve graph-nim", "delete(edges:0-0,1-2,1-2,0)")
    assert "the repeated edge" in refusal("solve graph-nim", "power(theta(1,1),2)")


def test_they_grow():
    families = ("prism(n)", "circulant(n,1,3)", "random(n,5,1)", "subdivide(star(2),n)")
    firsts = {
        row["family"]: row["n"] for row in reversed(rows("sequence node-kayles", *families, "--terms", 5))
    }
    assert [firsts[family] for family in families] == ["3", "4", "4", "1"]
    assert column("grundy", "sequence node-kayles ladder(n) --terms 6") == column(
        "grundy", "solve node-kayles grid(2,1..6)"
    )
