"""The restricted generators against networkx's atlas and plain runs of geng, and in every kind of run."""

import functools
import itertools
import shutil
import subprocess
from collections import Counter

import networkx as nx
from harness import cases, column, facts, failure, refusal, rows, sprague, with_programs
from networkx.algorithms.isomorphism import GraphMatcher
from runs import Run, checkpoint, checksum, shards

GENG = shutil.which("nauty-geng") or shutil.which("geng")
SPREAD = "triangle_free(11)"  # a quick class with several pieces


def labels(*expressions, **options):
    return column("graph", "graphs", *expressions, **options)


def geng(words):
    done = subprocess.run([GENG, "-q", *words.split()], capture_output=True, text=True, check=False)
    return done.stdout.split()


def induces(graph, *parts):
    return any(GraphMatcher(graph, part).subgraph_is_isomorphic() for part in parts)


def degrees(graph):
    return sorted(degree for _, degree in graph.degree)


HOLES = (nx.cycle_graph(5), nx.cycle_graph(7))
FLAGS = {
    "-c": nx.is_connected,
    "-C": lambda g: len(g) > 2 and nx.is_biconnected(g),
    "-t": lambda g: not any(nx.triangles(g).values()),
    "-f": lambda g: not GraphMatcher(g, nx.cycle_graph(4)).subgraph_is_monomorphic(),
    "-k": lambda g: not induces(g, nx.complete_graph(4)),
    "-b": nx.is_bipartite,
    "-T": nx.is_chordal,
    "-S": lambda g: nx.is_chordal(g) and nx.is_chordal(nx.complement(g)),
    "-P": lambda g: not induces(g, *HOLES) and not induces(nx.complement(g), *HOLES),
    "-F": lambda g: not induces(g, nx.star_graph(3)),
    "-d2": lambda g: degrees(g)[0] >= 2,
    "-D3": lambda g: degrees(g)[-1] <= 3,
    "-D0": lambda g: not g.size(),
}


def shape(graph):
    """Enough to tell apart nearly all small graphs."""
    return len(graph), graph.size(), str(sorted(degrees(graph.subgraph(graph[v])) for v in graph))


@functools.cache
def atlas():
    """The shape and the flags of each graph on 1 to 6 vertices."""
    graphs = [graph for graph in nx.graph_atlas_g() if 1 <= len(graph) <= 6]
    return [(shape(graph), {flag for flag, holds in FLAGS.items() if holds(graph)}) for graph in graphs]


@functools.cache
def shape_of(label):
    return shape(nx.from_graph6_bytes(label.encode()))


def agrees_with_atlas(expression, flags):
    found = labels(expression)
    wanted = Counter(each for each, has in atlas() if has.issuperset(flags))
    return len(set(found)) == len(found) and Counter(map(shape_of, found)) == wanted


def test_every_flag_and_pair_of_flags_agrees_with_the_atlas():
    for flags in itertools.chain(*(itertools.combinations(FLAGS, count) for count in range(3))):
        if flags != ("-D3", "-D0"):
            assert agrees_with_atlas(f"geng({','.join(['1..6', *flags])})", flags), flags


@cases(
    "expression,flags",
    ("graphs(1..6,0..1000000000000)", ()),
    ("connected(1..6,0..20)", ("-c",)),
    ("triangle_free(1..6)", ("-t",)),
    ("geng(1..6,-ct)", ("-c", "-t")),
    ("GENG( -Cd2D3m, 1..6, 0..15 )", ("-C", "-d2", "-D3")),
    ("geng(1..6,-D99999999999999999999,-d0)", ()),
)
def test_other_spellings_agree_with_the_atlas(expression, flags):
    assert agrees_with_atlas(expression, flags)


@cases(
    "expression,words",
    ("regular(12,3)", "-c -d3 -D3 12"),
    ("regular(10,6)", "-c -d6 -D6 10"),
    ("geng(9,-C,-d3,-D4)", "-C -d3 -D4 9"),
    ("graphs(20,5)", "20 5"),
    ("graphs(32,3)", "32 3"),
    ("connected(10,14)", "-c 10 14"),
    (SPREAD, "-t 11"),
)
def test_a_class_is_that_of_one_run_of_geng(expression, words):
    assert sorted(labels(expression)) == sorted(geng(words))


def test_the_last_range_varies_fastest():
    found = [(int(row["vertices"]), int(row["edges"])) for row in rows("graphs", "graphs(3..5,1..9:2)")]
    assert found == sorted(found) and set(found) == {(3, 1), (3, 3)} | {
        (n, e) for n in (4, 5) for e in range(1, n * (n - 1) // 2 + 1, 2)
    }


def test_the_smallest_classes():
    assert labels("regular(0..3,0..3)") == ["?", "@", "A_", "Bw"]
    assert labels("graphs(0..1,0..1)", "connected(0..2,0..1)") == ["?", "@", "?", "@", "A_"]
    assert labels("triangle_free(0)", "geng(0..2,-C)", "geng(0..1,-d1)", "geng(0,-c)") == ["?", "?"]


# sprague sees that the first is empty, geng's bounds show it for the second, and its search for the third.
@cases("empty", "regular(5,3)", "geng(6,-bT,6)", "geng(6,-f,-d3)")
def test_an_empty_generator_gives_no_rows(make, empty):
    assert labels(empty, f"line({empty})", f"join(graphs(2),{empty})", "path(2)") == ["path(2)"]
    assert labels("-", stdin=empty) == []
    assert rows("products", empty, "path(2)") == rows("products", "path(2)", empty) == []
    assert rows("show", make("solve snort", empty)) == []
    sprague("verify", make("sequence graph-nim", f"tail({empty},0,n)"))
    assert "letter n" in refusal("sequence graph-nim", empty)
    assert "'tail'" in refusal("sequence graph-nim", f"tial({empty},0,n)")


def test_operands_are_filled_in():
    cubic, trees = geng("-c -d3 -D3 6") + geng("-c -d3 -D3 8"), geng("-c 4 3")
    assert labels("bridge(connected(4,3),0..1,line(regular(5..8,3)),8,1)") == [
        f"bridge(g6:{tree},{v},line(g6:{graph}),8,1)" for tree in trees for v in (0, 1) for graph in cubic
    ]
    assert "no vertex 6" in refusal("graphs", "tail(regular(6,3),6,1)")


def test_products_and_lines_of_files():
    pairs = rows("products", "regular(4..6,3)", "geng(4,-C)", "--product", "tensor")
    wanted = itertools.product(geng("-cd3D3 4") + geng("-cd3D3 6"), geng("-C 4"))
    assert [(row["g"], row["h"]) for row in pairs] == list(wanted)
    found = rows("solve snort -", stdin="geng(4, -C, -D2)\nregular(4..5,3) L...\npath(2)\n")
    assert [(row["graph"], row["position"]) for row in found] == [
        ("C]", "...."),
        ("C~", "L..."),
        ("path(2)", ".."),
    ]


def test_growing_families_are_verified(make):
    path = make("sequence graph-nim", "tail(regular(4..6,3),0..1,n)", "leaves(connected(4,3..4),0,n)")
    assert "the 10 rows that the question asks for" in sprague("verify", path).stdout


def test_a_small_class_starts_one_program(tmp_path):
    counting = with_programs(tmp_path, {"nauty-geng": f'echo >>"{tmp_path}/starts"; exec {GENG} "$@"'})
    assert len(labels("regular(11..12,3)", "--threads", 1, env=counting)) == 85
    assert (tmp_path / "starts").read_text() == "\n"


def test_ranks_and_shards_give_the_file_of_one_run(tmp_path, make):
    question = (
        "graphs",
        SPREAD,
        "geng(6,-bT,5..6)",
        "connected(10,15)",
        "line(regular(8,3))",
        "--where",
        "edges>14",
    )
    path = make(*question)
    wanted, record = checksum(path), facts(path)["generators"]
    assert [family.split()[0] for family in record.split("; ")] == [
        SPREAD,
        "geng(6,-bT,5)",
        "geng(6,-bT,6)",
        "connected(10,15)",
    ]
    assert "pieces=3 graphs=105071" in record
    sprague("merge", *shards(tmp_path, question, 3), "-o", tmp_path / "merged.h5")
    for other in (tmp_path / "merged.h5", make(*question, ranks=3)):
        assert (checksum(other), facts(other)["generators"]) == (wanted, record)


def test_a_stopped_run_goes_on_only_with_the_same_build(tmp_path, path):
    question = ("solve", "node-kayles", SPREAD, "--count-by", "vertices", "-o", path)
    with Run(*question, "--threads", 1, "--checkpoint-every", "50ms") as run:
        run.stop_at(checkpoint(path) / "rows-000001")
    other = with_programs(tmp_path / "other", {"nauty-geng": f'exec {GENG} "$@" -X0'})
    assert f"{SPREAD} used another build of geng" in refusal(*question, env=other)
    assert "going on" in sprague(*question).stderr
    assert column("count", "show", path) == [str(len(geng("-t 11")))]


def test_a_known_total_is_checked(tmp_path):
    astray = with_programs(tmp_path, {"nauty-geng": f'exec {GENG} $(echo "$@" | sed "s, 1/, 0/,")'})
    said = failure("graphs", "connected(10,15)", "--count-by", "edges", env=astray)
    assert f"but there are {len(geng('-c 10 15'))}" in said


def test_a_run_can_be_estimated():
    (estimate,) = rows("graphs", SPREAD, "--estimate")
    assert 50000 < int(estimate["rows"]) < 200000


def test_the_list_has_them():
    usages = column("family", "list families")
    assert {"graphs(n)", "graphs(n,e)", "regular(n,d)", "triangle_free(n)", "random(n,e,seed)"} <= set(usages)
