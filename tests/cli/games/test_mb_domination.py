"""Maker-Breaker domination from the command line."""

from forgery import assert_solved_again, fault, forge
from harness import BRIEF, cases, column, refusal, rows, sprague

SOLVE = "solve mb-domination"
SEARCHED = "cartesian(star(6),path(7))"  # one bit-set search gives up on it, so threads and ranks share it
HARD = "cartesian(star(9),path(31))"


def test_the_outcome_is_the_usual_column():
    found = rows(SOLVE, "cycle(5)", "star(3)", "caterpillar(2,2)", "empty(0..2)")
    assert list(found[0]) == ["graph", "outcome"]
    assert "".join(row["outcome"] for row in found) == "DNSDNS"


def test_dominator_wins_on_a_tree_exactly_if_it_has_a_perfect_matching():
    counts = rows(SOLVE, "trees(14)", "--count-by", "outcome,matching_number")
    assert {(row["outcome"] == "D", row["matching_number"] == "7") for row in counts} == {
        (True, True),
        (False, False),
    }


def test_moves_agree_with_winning_moves():
    moves = rows("moves mb-domination path(5) --after S:0")
    (winning,) = column("winning_moves", SOLVE, "path(5)", "--after", "S:0", "--columns", "winning_moves")
    assert [row["move"] for row in moves] == [f"{side}:{v}" for side in "DS" for v in range(1, 5)]
    assert [row["move"] for row in moves if row["wins"] == "yes"] == winning.split()
    assert winning.startswith("D:1 S:1")


@cases(
    "moves, position, outcome, winning",
    ("", "...", "N", "D:0 D:1 D:2 S:1"),
    ("0 1", "DS.", "N", "D:2 S:2"),
    ("1", ".D.", "D", "none"),
    ("S:0 S:1", "SS.", "S", "none"),
)
def test_after(moves, position, outcome, winning):
    after = ("--after", moves) if moves else ()
    (row,) = rows(SOLVE, "path(3)", *after, "--columns", "position_after,outcome,winning_moves")
    assert (row["position_after"], row["outcome"], row["winning_moves"]) == (position, outcome, winning)


@cases("moves", "0 0", "3", "1 0", "L:0")
def test_illegal_moves(moves):
    assert "is not a legal move" in refusal(SOLVE, "path(3)", "--after", moves)


def test_a_vertex_may_be_named_as_a_player_is(tmp_path):
    file = tmp_path / "named.csv"
    file.write_text("a,D\nD,S\n")
    (row,) = rows(SOLVE, file, "--after", "D:a", "--columns", "winning_moves")
    assert row["winning_moves"] == "D:D D:S"


def test_a_drawing_shows_claims_and_moves():
    drawing = sprague(
        SOLVE, "path(3)", "--after", "0 1", "--columns", "position_after,winning_move", "--format", "dot"
    ).stdout
    assert '0 [fillcolor="#a6d3f2" label="0 D"]' in drawing
    assert '1 [fillcolor="#f5b896" label="1 S"]' in drawing
    assert '2 [color="#cc79a7"' in drawing


def test_play():
    won = sprague("play mb-domination path(5)", stdin="1\n3\n").stdout
    assert "1D: 0 2" in won and won.endswith("You win.\n")
    lost = sprague("play mb-domination star(3) --second").stdout
    assert "sprague plays 0" in lost and lost.endswith("sprague wins.\n")


@cases(
    "question",
    "solve mb-domination graphs(0..6) --columns outcome,winning_move,winning_moves,position_after",
    "solve mb-domination connected(5) --after S:1 --columns outcome,winning_move,position_after",
    "solve mb-domination connected(7) --count-by outcome",
    "moves mb-domination graphs(1..4)",
)
def test_verify_solves_again(make, question):
    assert_solved_again(make(question))


@cases(
    "cells, message",
    ({"outcome": "D"}, "outcome"),
    ({"outcome": "P"}, "should be N"),
    ({"winning_move": "D:1 S:1"}, "that move loses"),
    ({"winning_move": "D:0 S:4"}, "no legal move"),
    ({"winning_move": "D:0", "outcome": "D"}, "outcome"),
    ({"position_after": "D..."}, "position_after"),
)
def test_verify_finds_a_forgery(make, cells, message):
    path = make(SOLVE, "star(3)", "--columns", "outcome,winning_move,position_after")
    assert message in fault(forge(path, **cells))


@cases("options, ranks", ("--threads 3 --memory 20M", 0), ("--threads 1", 3))
def test_a_shared_search(options, ranks):
    assert column("outcome", SOLVE, SEARCHED, *options.split(), ranks=ranks) == ["D"]


def test_a_hard_row_runs_out_of_time():
    assert column("outcome", SOLVE, HARD, "path(3)", "--time-each", BRIEF, status=3) == ["?", "N"]


def test_large_graphs():
    graphs = ("grid(99,99)", "spider(20001,20001,20001)", "subdivide(grid(40,40),1)")
    assert column("outcome", SOLVE, *graphs) == ["D", "N", "S"]
