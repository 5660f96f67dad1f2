"""`solve` and `graphs` as a user runs them: columns, tests, counts, limits and bad input."""

import collections
import json
import operator
import subprocess

import h5py
import pytest
from harness import BRIEF, PROGRAM, column, facts, rows, sprague

EVERYTHING = "vertices,edges,graph6,opposable,opposition,grundy,outcome,winning_move,discrepancy"


@pytest.fixture(scope="module")
def census():
    return rows("solve", "graph-nim", "graphs(1..6)", "--columns", EVERYTHING)


def test_default_columns():
    assert sprague("solve", "graph-nim", "path(4)").stdout == "graph\tgrundy\toutcome\npath(4)\t3\tN\n"
    assert sprague("graphs", "Wheel( 5 )").stdout == "graph\tvertices\tedges\nwheel(5)\t6\t10\n"


def test_columns_agree_with_each_other(census):
    assert len(census) == 1 + 2 + 4 + 11 + 34 + 156
    for row in census:
        assert int(row["discrepancy"]) == int(row["edges"]) - int(row["grundy"])
        assert (row["outcome"] == "P") == (row["grundy"] == "0") == (row["winning_move"] == "none")
        assert (row["opposable"] == "no") == (row["opposition"] == "none")
        assert row["opposable"] == "no" or row["outcome"] == "P"


@pytest.mark.parametrize("relation", ["=", "==", "!=", "<", "<=", ">", ">="])
def test_a_tested_column_need_not_be_printed(census, relation):
    names = {"=": "eq", "==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
    holds = getattr(operator, names[relation])
    wanted = [row["graph"] for row in census if holds(int(row["grundy"]), 9) and row["opposable"] == "no"]
    question = ("solve", "graph-nim", "graphs(1..6)", "--columns", "edges", "--where")
    assert column("graph", *question, f"Grundy {relation} 9, opposable=NO") == wanted
    assert column("graph", *question, f"grundy{relation}9", "--where", "opposable=false") == wanted


def test_a_tested_value_may_hold_commas(census):
    wanted = [row["graph"] for row in census if row["winning_move"] == "0:3,4"]
    assert wanted
    assert (
        column("graph", "solve", "graph-nim", "graphs(1..6)", "--where", "winning_move=0:3,4,outcome=n")
        == wanted
    )


def test_a_cheap_test_spares_the_costly_columns():
    question = ("solve", "graph-nim", "complete(3..30:27)", "--where", "grundy=0,edges<9")
    assert column("graph", *question) == ["complete(3)"]


def test_counts_are_sorted_by_value(census):
    wanted = collections.Counter((row["outcome"], int(row["edges"])) for row in census)
    got = rows("solve", "graph-nim", "graphs(1..6)", "--count-by", "outcome,edges")
    assert [((row["outcome"], int(row["edges"])), int(row["count"])) for row in got] == sorted(wanted.items())


def test_graph6_output_can_be_piped_back():
    losses = sprague(
        "solve", "node-kayles", "connected(6)", "--where", "outcome=P", "--format", "graph6"
    ).stdout
    assert column("grundy", "solve", "node-kayles", "-", stdin=losses) == ["0"] * losses.count("\n") != []


def test_json_has_types_and_nulls():
    question = ("solve", "arc-kayles", "grid(12,12)", "grid(11,13)", "--columns", "opposable,grundy")
    lines = sprague(*question, "--time-each", BRIEF, "--format", "json", status=3).stdout.splitlines()
    assert [list(json.loads(line).values())[1:] for line in lines] == [[True, 0], [False, None]]


def test_a_row_out_of_time_keeps_its_cheaper_columns():
    done = sprague(
        "solve", "graph-nim", "path(4)", "wheel(40..41)", "path(5)", "--time-each", BRIEF, status=3
    )
    assert done.stdout.splitlines()[1:] == [
        "path(4)\t3\tN",
        "wheel(40)\t?\tN",
        "wheel(41)\t?\tN",
        "path(5)\t1\tN",
    ]
    assert "2 rows are unanswered: wheel(40) and 1 more ran out of time" in done.stderr


@pytest.mark.parametrize("graph", ["complete(11)", "spider(8^60)", "wheel(30)"])
def test_a_row_out_of_memory_does_not_stop_the_others(graph):
    done = sprague(
        "solve",
        "graph-nim",
        graph,
        "path(4)",
        "--columns",
        "grundy",
        "--memory",
        "1M",
        status=3,
    )
    assert done.stdout.splitlines()[1:] == [f"{graph}\t?", "path(4)\t3"]
    assert "ran out of memory" in done.stderr


def test_counting_oppositions_keeps_to_the_memory():
    question = ("graphs", "empty(4000)", "empty(6)", "--columns", "oppositions")
    done = sprague(*question, "--memory", "1M", status=3)
    assert (
        done.stdout.split()[-4:] == ["empty(4000)", "?", "empty(6)", "15"] and "out of memory" in done.stderr
    )


def test_a_row_whose_test_is_unanswered_is_not_lost():
    question = (
        "solve",
        "graph-nim",
        "cycle(4..5)",
        "wheel(40)",
        "--where",
        "grundy=0",
        "--time-each",
        "0.1s",
    )
    assert column("edges", *question, "--columns", "edges", status=3) == ["4", "5", "?"]
    assert column("edges", *question, "--count-by", "edges", status=3) == ["4", "5", "?"]
    assert sprague(*question, "--format", "graph6", "--columns", "grundy", status=3).stdout == "Cl\nDhc\n"
    assert sprague(*question, "--format", "graph6", status=3).stdout == "Cl\nDhc\n"


def test_rows_before_a_bad_line_are_printed():
    done = sprague("solve", "graph-nim", "-", stdin="A_\n" * 5000 + "A!\nA_\n", status=2)
    assert done.stdout.count("\n") == 5001
    assert "line 5001" in done.stderr


def test_a_pipe_is_answered_while_it_stays_open():
    with subprocess.Popen(
        [PROGRAM, "solve", "graph-nim", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        process.stdin.write("path(4)\n")
        process.stdin.flush()
        assert [process.stdout.readline() for _ in range(2)][1] == "path(4)\t3\tN\n"
        process.stdin.close()
    assert process.returncode == 0


def test_only_games_on_edges_mind_repeated_ones():
    edges = "0 1\n1 2\n2 1\n2 3\n"
    assert column("grundy", "solve", "node-kayles", "-", stdin=edges) == ["0"]
    for game in ("graph-nim", "arc-kayles"):
        said = sprague("solve", game, "-", stdin=edges, status=2).stderr
        assert all(part in said for part in ("line 3", "2-1", "--simple"))
    assert column("grundy", "solve", "graph-nim", "-", "--simple", stdin=edges) == ["3"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("solve", "node-kayles", "path(3)", "--columns", "discrepancy"), "solve graph-nim"),
        (("graphs", "path(3)", "--where", "grundy=0"), "only for solve"),
        (("graphs", "path(3)", "--where", "edges"), "expected a test"),
        (("graphs", "path(3)", "--where", ""), "expected a test"),
        (("graphs", "path(3)", "--where", "edges=many"), "whole number"),
        (("graphs", "path(3)", "--where", "edges=-99999999999999999999"), "whole number"),
        (("graphs", "path(3)", "--where", "opposable=1"), "yes or no"),
        (("graphs", "path(3)", "--count-by", "egdes"), "edges"),
        (("graphs", "path(3)", "--count-by", "edges", "--columns", "edges"), "cannot go with"),
        (("graphs", "path(3)", "--time-each", "soon"), "90s"),
        (("graphs", "path(3)", "--time-each", "0"), "more than 0"),
        (("graphs", "path(100001)"), "too large"),
        (("solve", "graph-nim", "path(3)", "--where", "outcome=W"), "never 'W'"),
        (("solve", "graph-nim", "broom(n,2)"), "sequence"),
        (("sequence", "col", "path(n)"), "'solve'"),
        (("list", "games", "--format", "graph6"), "graph6"),
    ],
)
def test_bad_usage_says_why(arguments, said):
    done = sprague(*arguments, status=2)
    assert said in done.stderr
    assert not done.stdout


def test_text_after_a_graph_is_refused():
    assert "line 2" in sprague("solve", "graph-nim", "-", stdin="A_\nA_ LR\n", status=2).stderr


def test_result_files_hold_rows_or_counts(tmp_path):
    for name, options in (
        ("results", ("--columns", EVERYTHING)),
        ("counts", ("--count-by", "grundy,opposable")),
    ):
        question = ("solve", "graph-nim", "graphs(0..5)", *options)
        sprague(*question, "-o", tmp_path / f"{name}.h5")
        assert sprague("show", tmp_path / f"{name}.h5").stdout == sprague(*question).stdout
        with h5py.File(tmp_path / f"{name}.h5") as file:
            assert [str(value) for value in file[name]["grundy"]] == column("grundy", *question)


def test_a_result_file_knows_its_input(tmp_path):
    source, output = tmp_path / "graphs.txt", tmp_path / "out.h5"
    source.write_text("path(4)\n")
    sprague("solve", "graph-nim", source, "-o", output)
    assert "already" in sprague("solve", "graph-nim", "-", "-o", output, stdin="path(4)\n").stdout
    source.write_text("path(5)\n")
    assert "other input" in sprague("solve", "graph-nim", source, "-o", output, status=2).stderr
    before = facts(output)["input"]
    sprague("solve", "graph-nim", source, "-o", output, "--force")
    assert facts(output)["input"] != before
