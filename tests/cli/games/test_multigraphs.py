"""Graph Nim under --multi: reading weights, large weights, moves and result files."""

import functools
import itertools
import random

from forgery import assert_solved_again, fault, forge, left_out
from harness import cases, column, refusal, rows, sprague
from runs import checksum_of

MULTI = "solve graph-nim --multi"
PATH = "edges:0-1=2,1-2=5,2-3=4"


def literal(weights):
    return "edges:" + ",".join(f"{a}-{b}={weight}" for (a, b), weight in weights.items())


def options(ends, weights):
    for v in {end for edge in ends for end in edge}:
        kept = [
            range(weight + 1) if v in edge else [weight] for edge, weight in zip(ends, weights, strict=True)
        ]
        yield from (option for option in itertools.product(*kept) if option != weights)


@functools.cache
def grundy(ends, weights, misere=False):
    values = {grundy(ends, option, misere) for option in options(ends, weights)}
    return min(set(range(len(values) + 1)) - values) if values else int(misere)


def lines(text):
    return text.replace(" / ", "\n") + "\n"


MARKET = "%%MatrixMarket matrix"


@cases(
    "text",
    "0 1 2 / 1 2 5 / 2 3 4",
    "0 1 2.0 / 1 2 5e0 / 2 3 +4.000 / 0 3 0 / 0 0 -0.0",
    "0 1 1 / 0 1 1 / 1 2 5 / 2 3 4",
    " / ".join(["0 1", "1 0"] + ["1 2"] * 5 + ["3 2"] * 4),
    "a;b;2,0 / b;c;5,00 / c;d;4",
    "source,target,weight / a,b,2 / b,c,5 / c,d,4",
    "Source,Target,Type,Id,year,Weight / a,b,road,0,1999,2 / b,c,road,1,2004,5 / c,d,rail,2,7,4",
    ",source,target,key,bonds / 0,a,b,0,2 / 1,b,c,0,5 / 2,c,d,0,4",
    "0 1 {'weight': 2.0} / 1 2 {'weight': np.int64(4), 'x': 1} / 1 2 {} / 2 3 {'weight': 4}",
    "4 3 / 0 1 2 / 1 2 5 / 2 3 4",
    "[(0, 1, 2), (1, 2, 5), (2, 3, {'weight': 4})]",
    "{[{1, 2}, 2], [{2, 3}, 5], [{3, 4}, 4]}",
    "0 2 0 0 / 2 0 5 0 / 0 5 0 4 / 0 0 4 0",
    ",a,b,c,d / a,0.0,2.0,0.0,0.0 / b,2.0,0.0,5.0,0.0 / c,0.0,5.0,0.0,4.0 / d,0.0,0.0,4.0,0.0",
    "0: 1 1 / 1: 0 0 2 2 2 2 2 / 2: 3 3 3 3",
    "p edge 4 3 / e 1 2 2 / e 2 3 5 / e 3 4 4",
    "p edge 4 3 / e 1 2 2 / e 2 1 2 / e 2 3 5 / e 3 2 5 / e 3 4 4 / e 4 3 4",
    "4 3 001 / 2 2 / 1 2 3 5 / 2 5 4 4 / 3 4",
    f"{MARKET} coordinate real symmetric / 4 4 4 / 2 1 2.0 / 3 2 5.0 / 4 3 4.0 / 4 1 0",
    f"{MARKET} coordinate integer general / 4 4 6 / 1 2 2 / 2 1 2 / 3 2 5 / 2 3 5 / 4 3 4 / 3 4 4",
    f"{MARKET} array integer symmetric / 4 4 / 0 / 2 / 0 / 0 / 0 / 5 / 0 / 0 / 4 / 0",
    PATH,
)
def test_weights_are_read_from_every_format(text):
    (row,) = rows(MULTI, "-", "--columns", "graph6,edges,grundy", stdin=lines(text))
    assert (row["graph6"], row["edges"], row["grundy"]) == (
        *column("graph6", MULTI, PATH, "--columns=graph6"),
        "11",
        "11",
    )
    assert column("grundy", MULTI, "-", stdin=row["graph"]) == ["11"]


BOTH_WAYS = "0 1 2 / 1 2 5 / 1 0 2 / 2 1 5"


@cases(
    "text, said",
    ("0 1 2 / 1 2 -5", "line 2: the weight -5 is negative"),
    ("u,v,weight / a,b,2 / b,c,2.5", "line 3: the weight 2.5 is not whole"),
    ("u,v,weight / a,b,2 / b,c,", "line 3: this edge has no weight"),
    ("0,1,2 / 1,2,", "line 2: "),
    ("from,to,n / a,b,2 / b,c,3 / c,d,two", "line 4: the weight 'two'"),
    ("from,to,year,n / a,b,1999,2 / b,c,2001,3", "line 1: the columns 3 and 4 could both"),
    ("0;1;2,000 / 1;2;3", "line 1: the weight '2,000'"),
    ("0;1;2.000 / 1;2;3", "line 1: the weight 2.000 could be 2 or 2000"),
    ("0 1 1e9", "above the limit of 50000000 edges"),
    ("0 1 3e7 / 1 2 3e7", "too large"),
    (BOTH_WAYS, "line 3: the edge 1-0 is listed from its other end too"),
    ("0 1 / 1 2 / 1 0 / 2 1", "line 3: the edge 1-0 is listed from its other end too"),
    ("p edge 2 2 / e 1 2 / e 2 1", "line 3: the edge 2-1 is listed from its other end too"),
    (f"{MARKET} coordinate pattern symmetric / 3 3 3 / 2 1 / 3 2 / 1 2", "line 5: the edge 1-2 is listed"),
    (f"{MARKET} coordinate integer general / 2 2 2 / 1 2 2 / 2 1 3", "line 4: the edge 2-1 has the weight 3"),
    ("3 2 001 / 2 2 / 1 3 3 5 / 2 5", "line 3: the edge 2-1 has the weight 3 here, but 2"),
    ("0: 1 1 / 1: 0", "line 2: the edge 1-0 has the weight 1 here, but 2"),
    ("0 2 0 / 0 0 3 / 0 0 0", "line 2: the matrix is not symmetric"),
    ("0 1.5 0 / 1.5 0 2 / 0 2 0", "line 1: the entry '1.5'"),
    ("0 1 2 / 1 2 3 / 2 3 4", "could be a matrix or an edge list"),
    ("[(0, 1, 0), (0, 1, 1), (1, 2, 0)]", "or the keys"),
)
def test_a_doubtful_weight_is_refused_with_its_place(text, said):
    assert said in refusal(MULTI, "-", stdin=lines(text))


def test_an_option_says_how_an_edge_from_both_ends_counts():
    for text in (lines(BOTH_WAYS), "[(0, 1, 2), (1, 2, 5), (1, 0, 2), (2, 1, 5)]"):
        assert column("grundy", MULTI, "-", "--both-ways=once", stdin=text) == ["7"]
        assert column("grundy", MULTI, "-", "--both-ways=twice", stdin=text) == ["14"]
    assert "weight 3 here" in refusal(MULTI, "-", "--both-ways=once", stdin=lines("0 1 2 / 1 0 3"))


@cases(
    "question, said",
    ("solve graph-nim edges:0-1,0-1", "--multi"),
    ("solve graph-nim path(3) --both-ways once", "needs --multi"),
    (f"{MULTI} path(3) --both-ways often", "once or twice"),
    (f"{MULTI} path(3) --simple", "--simple"),
    (f"{MULTI} path(3) --certificate proof", "--certificate"),
    (f"{MULTI} line({PATH})", "leaves it out"),
    (f"{MULTI} {PATH} --columns arc_kayles.grundy", "would change arc-kayles"),
    (f"{MULTI} edges:0-1=70000,1-2,2-3", "the limit is 65535 edges"),
    (f"{MULTI} edges:0-1=50000 --columns winning_moves", "the limit for listing moves is 21475"),
    (f"{MULTI} {PATH} --after 1:0=3", "not a legal move"),
    (f"{MULTI} {PATH} --after 1:0=0", "not a legal move"),
    ("solve snort path(3) --multi", "only for graph-nim"),
    ("sequence graph-nim path(n) --multi", "not an option"),
)
def test_refusals(question, said):
    assert said in refusal(question)


def test_a_weight_without_multi_suggests_it_only_in_graph_nim():
    assert "--multi" in refusal("solve graph-nim -", stdin="0 1 3\n")
    assert "--multi" not in refusal("solve arc-kayles -", stdin="0 1 3\n")


@cases("misere", False, True)
def test_answers_are_those_of_the_rules(misere):
    """The last graphs are swept as boxes, one of them with values that need two words."""
    draw = random.Random(1)
    graphs = [
        {tuple(sorted(draw.choices(range(5), k=2))): draw.randint(1, 3) for _ in range(4)} for _ in range(40)
    ]
    graphs += [{(0, 1): 16, (1, 2): 1, (2, 3): 1, (3, 4): 1, (0, 4): 1, (2, 5): 16, (6, 7): 1}]
    graphs += [{(0, 1): 70, (1, 2): 1, (2, 3): 2, (3, 4): 1, (4, 5): 1, (5, 6): 2}]
    wanted = [str(grundy(tuple(graph), tuple(graph.values()), misere)) for graph in graphs]
    assert column("grundy", MULTI, *map(literal, graphs), *["--misere"] * misere) == wanted


def test_large_bundles_are_heaps():
    star = "a hub 1000000 / hub b 234567 / hub hub 3 / c d 77 / e f 0"
    (row,) = rows(MULTI, "-", "--columns=vertices,grundy,discrepancy,winning_move", stdin=lines(star))
    assert row == {
        "graph": "edges:0-1=1000000,1-1=3,1-2=234567,3-4=77,6-6=0",
        "vertices": "7",
        "grundy": str(1234570 ^ 77),
        "discrepancy": str(1234647 - (1234570 ^ 77)),
        "winning_move": "hub:a=1000000,hub=3,b=234490",
    }
    assert column("grundy", MULTI, "-", "--after", row["winning_move"], stdin=lines(star)) == ["0"]


def test_a_triangle_is_a_loss_exactly_when_its_weights_are_equal():
    assert column("outcome", MULTI, "edges:0-1=90,1-2=90,0-2=90", "edges:0-1=90,1-2=90,0-2=89") == ["P", "N"]


def test_an_endless_search_is_not_begun():
    heavy = "edges:0-1=20000,1-2=20000,0-2=19000"
    assert "memory" in sprague(MULTI, heavy, status=3).stderr
    assert column("grundy", MULTI, f"union({heavy},{heavy})") == ["0"]


def test_simple_graphs_get_the_same_answers():
    question = "graph-nim graphs(0..5) grid(6,6) broom(500,30) --columns edges,graph6,grundy,winning_move"
    assert rows(f"solve {question} --multi") == rows(f"solve {question}")


@cases("weights", {(0, 1): 2, (1, 1): 2, (1, 2): 1, (0, 2): 3}, {(0, 1): 3, (2, 3): 2})
def test_every_move_is_listed_once(weights):
    ends = tuple(weights)
    wanted = [(sum(option), grundy(ends, option)) for option in set(options(ends, tuple(weights.values())))]
    listed = rows("moves graph-nim --multi", literal(weights), "--columns=edges,grundy")
    assert sorted((int(row["edges"]), int(row["grundy"])) for row in listed) == sorted(wanted)


def test_one_sweep_serves_the_moves():
    graph = "edges:0-1=16,1-2=17,2-3=15"
    listed = rows("moves graph-nim --multi", graph, "--columns=graph6,grundy")
    alone = column("grundy", MULTI, "-", stdin="\n".join(row["graph6"] for row in listed))
    assert [row["grundy"] for row in listed] == alone


def test_a_move_may_repeat_a_neighbour():
    assert column("edges", MULTI, PATH, "--after", "1:0,2,2 2:3=4,1", "--columns=edges") == ["3"]


def test_play_answers_with_a_winning_move():
    said = sprague("play graph-nim --multi edges:0-1=5,2-3=5", stdin="0:1=3\nquit\n").stdout
    assert "sprague plays 2:3=3" in said


@cases("more", "", "--misere", "--after 0:1", "--both-ways once")
def test_a_result_file_is_solved_again(tmp_path, more):
    path = tmp_path / "a.h5"
    graphs = f"{PATH} edges:0-1=2,0-0,1-1=3,2-3" + (" multigraphs(5)" if "after" not in more else "")
    question = f"{MULTI} {graphs} --columns edges,graph6,grundy,discrepancy,winning_move,winning_moves {more}"
    sprague(question, "-o", path)
    assert rows("show", path) == rows(question)
    assert_solved_again(path)
    assert "row 1" in fault(forge(path, winning_move="1:2=6"))


def test_verify_trusts_no_mirror_of_the_simple_graph(tmp_path):
    path = tmp_path / "a.h5"
    sprague(f"{MULTI} edges:0-1=100,2-3=90 -o", path)
    assert left_out(path) and column("grundy", "show", path) == [str(100 ^ 90)]


def test_threads_and_ranks_agree():
    graphs = "multigraphs(7) blowout(grid(3,3),0,2) edges:0-1=30,1-2=30,2-3=29"
    question = f"{MULTI} {graphs} --columns grundy,winning_move"
    assert checksum_of(question, "--threads=1") == checksum_of(question, "--threads=2", ranks=3)


def test_counts_are_verified(make):
    assert_solved_again(make(f"{MULTI} multigraphs(6) --count-by edges,grundy"))


def test_a_drawing_marks_each_edge_that_the_move_takes(make):
    question = f"{MULTI} {PATH} --columns winning_move"
    for drawing in (sprague(question, "--format=dot"), sprague("show", make(question), "--format=dot")):
        edges = [line for line in drawing.stdout.splitlines() if " -- " in line]
        assert len(edges) == 11 and sum("penwidth" in edge for edge in edges) == 7


def test_play_shows_a_bundle_by_its_weight():
    assert (
        "1: 0=1000000 1 2\n"
        in sprague("play graph-nim --multi edges:0-1=1000000,1-1,1-2", stdin="quit\n").stdout
    )
