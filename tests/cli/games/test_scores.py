"""Scored games from outside, against the domination games written again in Python."""

import functools
import operator
from fractions import Fraction

import networkx
from forgery import assert_solved_again, fault, forge
from harness import BRIEF, cases, column, refusal, rows, sprague
from runs import checksum_of, stats

GAMES = [(game, first) for game in ("domination", "total-domination") for first in ("dominator", "staller")]


def length_after(code, game, first, moves):
    graph = networkx.from_graph6_bytes(code.encode())
    reach = [frozenset(graph[v]) | ({v} if game == "domination" else set()) for v in sorted(graph)]

    @functools.cache
    def rest(dominated, stalls):
        lengths = [1 + rest(dominated | own, not stalls) for own in reach if own - dominated]
        return (max if stalls else min)(lengths, default=0)

    dominated = frozenset().union(*(reach[v] for v in moves))
    return len(moves) + rest(dominated, (first == "staller") != len(moves) % 2)


@cases("game, first", *GAMES)
def test_moves_and_best_moves(make, game, first):
    question = f"{game} connected(5) g6:GhCGGC --first {first} --after 1"
    listed = make(f"moves {question} --columns length,best")
    assert_solved_again(listed)
    best = {}
    for row in rows("show", listed):
        code = row["graph"].removeprefix("g6:")
        assert int(row["length"]) == length_after(code, game, first, [1, int(row["move"])])
        assert (row["best"] == "yes") == (int(row["length"]) == length_after(code, game, first, [1]))
        best.setdefault(row["graph"], []).extend([row["move"]] * (row["best"] == "yes"))
    solved = make(f"solve {question} --columns length,best_move,best_moves,position_after")
    for row in rows("show", solved):
        moves = best.get(row["graph"], ["none"])
        assert (row["best_move"], row["best_moves"], row["position_after"]) == (
            moves[0],
            " ".join(moves),
            "1",
        )
    assert_solved_again(solved)


@cases(
    "question, change",
    ("solve domination path(7)", {"length": 4}),
    ("solve domination path(7) --columns best_move", {"best_move": "0"}),
    ("solve domination path(7) --columns best_moves", {"best_moves": "1"}),
    ("moves domination path(7) --columns best", {"best": 1}),
)
def test_verify_finds_a_false_cell(make, question, change):
    assert next(iter(change)) in fault(forge(make(question), **change))


@cases("first", "dominator", "staller")
def test_a_test_of_a_bound_agrees_with_the_length(first):
    signs = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne}
    signs |= {">": operator.gt, ">=": operator.ge}
    question = f"solve domination trees(8) --first {first}"
    lengths = [int(length) for length in column("length", question)]
    tests = {}
    for sign, holds in signs.items():
        for bound in (Fraction(-1, 2), 0, 3, Fraction(7, 2), 4, 10**15, float("inf")):
            tests[f"length{sign}{bound}"] = [holds(length, bound) for length in lengths]
            tests[f"{bound}{sign}length"] = [holds(bound, length) for length in lengths]
    named = ",".join(f"t{i}=({test})" for i, test in enumerate(tests))
    found = rows(question, "--columns", named)
    for i, (test, wanted) in enumerate(tests.items()):
        assert [row[f"t{i}"] == "yes" for row in found] == wanted, test


@cases("game, first", *GAMES)
def test_both_starters_in_one_run(make, game, first):
    path = make(
        f"solve {game} connected(2..6) --first {first} --columns length_dominator_first,length_staller_first"
    )
    for row in rows("show", path):
        for starter in ("dominator", "staller"):
            assert int(row[f"length_{starter}_first"]) == length_after(row["graph"], game, starter, [])
    assert_solved_again(path)


def test_a_bound_is_tested_without_finding_the_length():
    question = "solve domination trees(14) --threads 1 --stats --where"
    nodes = [stats(sprague(question, test).stderr)["nodes"] for test in ("length>8", "length+0>8")]
    assert 0 < 3 * nodes[0] < nodes[1]


def test_threads_ranks_and_one_table_share_a_hard_position():
    question = "solve domination leaves(grid(4,6),1,41) --first staller"
    alone = checksum_of(question, "--threads", 1)
    assert alone == checksum_of(question, "--threads", 3) == checksum_of(question, "--one-table", ranks=2)


def test_a_row_that_runs_out_of_time_is_unanswered():
    question = f"solve domination path(5) grid(12,12) --time-each {BRIEF}"
    assert column("length", question, status=3) == ["3", "?"]
    assert column("length", question, "--where", "length>55", status=3) == ["?"]


def test_play_keeps_the_best_score():
    said = sprague("play domination path(7) --first staller", stdin="hint\n0\n3\n6\n4\n5\n").stdout
    assert "0 is best" in said and "The game took 4 moves." in said


@cases(
    "question, cause",
    ("solve total-domination empty(2)", "isolated vertex"),
    ("solve domination path(257)", "limit for the domination games is 256"),
    ("solve domination path(3) --first alice", "--first"),
    ("solve domination path(3) --columns winning_move", "with a winner"),
    ("solve snort path(3) --columns best_move", "solve domination"),
    ("solve domination path(3) --after 1 --after 0", "0 is not a legal move"),
    ("solve domination path(3) --misere", "last move wins"),
)
def test_refusals(question, cause):
    assert cause in refusal(question)
