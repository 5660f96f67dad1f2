"""`verify` on link smoothing, the labeling games, and rows that only name their graph."""

from functools import partial

import pytest
from forgery import fault, forged, left_out, produce, set_cells
from harness import rows

FORESTS = "two_trees,two_forests,witness"
CIRCLES = "least_circles_link_first,least_circles_knot_first"
SMOOTHING = f"--columns outcome,winning_move,{FORESTS},{CIRCLES},edges,graph6"
LABELING = "--max-span 5 --columns winner,winning_move,winning_spans,monotone"
LINKS = "3_1 [[1,5,2,4],[3,1,4,6],[5,3,6,2]]\n4_1 [[4,2,5,1],[8,6,1,5],[6,3,7,4],[2,7,3,8]]\n"


@pytest.fixture
def make(tmp_path):
    return partial(produce, tmp_path / "result.h5")


def fault_after(path, row=1, **cells):
    with forged(path) as file:
        set_cells(file, row, **cells)
    return fault(path)


@pytest.mark.parametrize(
    "question",
    [
        f"link-smoothing multigraphs(0..6) graphs(0..4) edges:0-0,0-1,1-1,2-2 {SMOOTHING}",
        f"link-smoothing multigraphs(5) graphs(0..3) --circles 2 {SMOOTHING}",
        f"link-smoothing multigraphs(4) --simple {SMOOTHING}",
        f"link-smoothing graphs(6) wheel(200) grid(12,12) complete(70) --columns {FORESTS}",
        "link-smoothing multigraphs(6) --where two_forests>3,outcome!=P --count-by outcome,two_trees",
        f"magic-edge graphs(0..4) {LABELING}",
        f"magic-total graphs(0..3) --play avoidance --modulus 3 {LABELING}",
        f"distance graphs(1..4) --labels 0..4 --gaps 3,1,1 --modulus 7 --pass both {LABELING}",
        f"radio connected(1..4) --labels 0,2,3,5,8 --bias 2:1 --first bob {LABELING}",
        f"graceful graphs(0..4) multigraphs(3) {LABELING}",
        f"edge-sum graphs(1..4) --repeats yes --spaced --play achievement --pass alice {LABELING}",
        f"local-difference graphs(4) --labels 1..3 --bias 1:2 --play avoidance {LABELING}",
        "local-sum star(2..3) --columns least_span",
        "edge-difference trees(4) --where winner=bob --count-by least_span",
    ],
)
def test_sound_files_are_solved_again(make, question):
    report = rows("verify", make(f"solve {question}"))
    assert {line["status"] for line in report} == {"ok"}
    assert {line["check"] for line in report} & {"answers", "counts"}


@pytest.mark.parametrize(
    ("question", "column", "cell", "complaint"),
    [
        ("link-smoothing wheel(3)", "outcome", "L", "should be P"),
        ("link-smoothing cycle(3)", "winning_move", "L:d0-1 K:d0-1", "that move loses"),
        ("link-smoothing cycle(3)", "winning_move", "L:d0-0 K:c0-1", "no legal move"),
        ("link-smoothing wheel(3)", "two_trees", 0, "should be yes"),
        ("link-smoothing wheel(99)", "two_forests", 197, "should be 198"),
        ("link-smoothing wheel(3)", "least_circles_knot_first", 1, "should be 3"),
        ("link-smoothing wheel(3)", "witness", "forests:0-1,0-2,1-2|0-3,1-3,2-3", "has a cycle"),
        ("link-smoothing wheel(3)", "witness", "forests:0-1,0-2,0-3|0-1,1-2,1-3", "more often"),
        ("link-smoothing wheel(3)", "witness", "forests:0-1,0-2,0-3|1-2,1-3", "do not let Knot win"),
        ("link-smoothing complete(5)", "witness", "partition:0,1|2,3,4", "too many edges lie between"),
        ("link-smoothing cycle(3)", "witness", "partition:0|1|2", "Knot can win"),
        ("link-smoothing union(complete(6),path(1))", "witness", "dense", "no two disjoint spanning trees"),
        ("edge-sum path(3)", "winner", "bob", "should be alice"),
        ("edge-sum path(3)", "winning_move", "none", "the first player wins"),
        ("distance path(2) --labels 0..2", "winning_move", "0=1", "that move loses"),
        ("magic-edge path(4)", "winning_move", "0-1=4", "no legal move"),
        ("distance path(2)", "least_span", 3, "should be 2"),
        ("distance path(2) --max-span 4", "winning_spans", "2,4", "should be 2,3,4"),
        ("distance path(2) --max-span 4", "monotone", 0, "should be yes"),
    ],
)
def test_a_forged_cell_is_caught(make, question, column, cell, complaint):
    assert complaint in fault_after(make(f"solve {question} --columns {column}"), **{column: cell})


def test_forged_counts_tests_and_options_are_caught(make):
    assert "count is" in fault_after(
        make("solve link-smoothing multigraphs(4) --count-by outcome"), outcome="K"
    )
    path = make("solve link-smoothing wheel(3) --where outcome=P --columns vertices")
    assert "asks for outcome=P" in fault_after(path, graph="path(4)")
    path = make("solve distance path(2) --max-span 1 --columns least_span", status=3)
    assert "Alice wins with no span" in fault_after(path, least_span=1)
    with forged(path) as file:
        file.attrs.modify("question", "solve distance path(2) --bias 0:1")
    assert "damaged at --bias" in fault(path)


def test_large_rows_are_left_out_but_held_to_their_witness(make):
    path = make("solve link-smoothing wheel(99) --columns outcome,witness")
    assert left_out(path).startswith("1 row: too large")
    assert "contradicts outcome" in fault_after(path, outcome="L")
    path = make("solve link-smoothing wheel(15)")
    assert left_out(path, "--time-each", "20ms").startswith("1 row: out of time")
    path = make("solve distance path(12) --labels 0..40")
    assert left_out(path, "--memory", "100K").startswith("1 row: too large")


@pytest.mark.parametrize(
    ("command", "column"), [("solve link-smoothing", "two_forests"), ("graphs", "vertices")]
)
def test_named_links_are_rebuilt_from_graph6(make, command, column):
    assert "2 rows: the graph is only named" in left_out(make(f"{command} - --columns {column}", stdin=LINKS))
    path = make(f"{command} - --columns {column},graph6", stdin=LINKS)
    assert left_out(path) == "the graphs came from a file"
    assert f"row 2, 4_1: {column} is 1, but should be" in fault_after(path, 2, **{column: 1})
