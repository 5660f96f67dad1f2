"""`verify` rejects a change to any kind of cell or table, and names it."""

from functools import partial

import pytest
from forgery import COUNTS, PERIODS, VALUES, drop_row, fault, forged, left_out, produce, set_cells
from harness import column


@pytest.fixture
def make(tmp_path):
    return partial(produce, tmp_path / "result.h5")


@pytest.mark.parametrize(
    ("row", "cells", "message"),
    [
        (1, {"start": 13}, "row 1, tadpole(n): start is 13, but should be 189"),
        (1, {"start": 190, "length": 201}, "start is 190, but should be 189"),
        (2, {"period": 96}, "row 2, broom(n,76): period is 96, but should be 48"),
        (2, {"period": 12}, "period is 12, but should be 48"),
        (3, {"saltus": 1}, "saltus is 1, but should be 0"),
        (3, {"first": 1}, "first is 1, but should be 3"),
        (4, {"offset": 0}, "row 4, spider(90,n): offset is 0"),
        (4, {"length": 2**62}, "but should be 12"),
        (1, {"recurrence_from": 189, "recurrence_to": 201}, "recurrence_from is 189, but should be at least"),
        (2, {"recurrence_from": 9000, "recurrence_to": 9012}, "by a multiple of 48"),
        (5, {"status": "open"}, "but should be ?"),
        (5, {"status": "likely"}, "status is likely"),
        (6, {"period": -(2**63)}, "period is no natural number"),
        (7, {"family": "spider(n)"}, "row 7: family is spider(n), but should be path(n)"),
    ],
)
def test_forged_periods(make, row, cells, message):
    path = make(PERIODS)
    with forged(path) as file:
        set_cells(file, row, **cells)
    assert message in fault(path)


def test_a_forged_term_or_value(make):
    path = make(PERIODS)
    with forged(path) as file:
        file["terms/grundy"][187] = 25
        file["terms/grundy"][-1] += 1
    assert "row 1, tadpole(n): /terms/grundy[187] for n = 188 is 25, but should be 20" in fault(path)
    with forged(path) as file:
        file["terms/grundy"][187] = 20
    assert "row 7, path(n): /terms/grundy" in fault(path)
    with forged(make(VALUES)) as file:
        set_cells(file, 2, grundy=25)
    assert "row 2, tadpole(n) at n = 188: grundy is 25, but should be 20" in fault(path)
    with forged(make(VALUES)) as file:
        set_cells(file, 5, n=189)
    assert "n is 189, but should be 188" in fault(path)


@pytest.mark.parametrize(
    ("question", "name", "cell", "message"),
    [
        ("graphs path(4)", "vertices", 5, "should be 4"),
        ("graphs path(4)", "edges", 4, "should be 3"),
        ("graphs path(4)", "graph6", "C~", "should be Ch"),
        ("graphs cycle(6)", "opposable", 0, "should be yes"),
        ("graphs cycle(6)", "oppositions", 2, "should be 1"),
        ("graphs cycle(6)", "opposition", "none", "there is one"),
        ("graphs cycle(6)", "opposition", "0-1,2-5,3-4", "pairs two neighbours"),
        ("graphs cycle(6)", "opposition", "0-2,1-4,3-5", "no symmetry"),
        ("graphs cycle(6)", "opposition", "0-3,1-4", "leaves a vertex out"),
        ("graphs cycle(6)", "opposition", "0-3,1-4,2-6", "no disjoint pairs"),
        ("graphs cycle(200)", "opposition", "0-100", "leaves a vertex out"),
        ("graphs path(5)", "almost_opposable", 0, "should be yes"),
        ("graphs path(5)", "almost_oppositions", 9, "should be"),
        ("graphs path(5)", "almost_opposition", "1:0-4", "no neighbour of the centre"),
        ("graphs path(5)", "compatibly_almost_opposable", 0, "should be yes"),
        ("graphs path(5)", "compatible_opposition", "2:0-4", "no symmetry"),
        ("graphs path(5)", "compatible_opposition", "1:0-4,1-3", "pairs the centre"),
        ("solve graph-nim complete(4)", "grundy", 3, "should be 2"),
        ("solve graph-nim complete(4)", "discrepancy", 3, "should be 4"),
        ("solve graph-nim path(4)", "winning_move", "0:1", "that move loses"),
        ("solve graph-nim path(400)", "winning_move", "1:0,3", "no legal move"),
        ("solve node-kayles path(3)", "winning_move", "0", "that move loses"),
        ("solve node-kayles path(3)", "outcome", "P", "should be N"),
        ("solve arc-kayles path(4)", "winning_move", "0-1", "that move loses"),
        ("solve arc-kayles path(4)", "winning_move", "none", "the first player wins"),
        ("solve isnort path(3) --position .L.", "winning_move", "1R", "no legal move"),
        ("solve isnort path(3)", "grundy", 0, "should be 1"),
        ("solve snort path(3) --position L..", "winning_move", "L:1", "Right wins by starting"),
        ("solve snort path(3) --position L..", "winning_move", "L:1 R:0", "no legal move"),
        ("solve snort cycle(4)", "response_pairs", "0-2", "should be 0-2,1-3"),
        ("solve col path(3) --position L..", "outcome", "N", "should be"),
        ("solve digraph-placement edges:0-1 --position LR", "outcome", "N", "should be L"),
        ("products path(3) path(3) --product strong", "theorem", "4.6", "should be 4.4"),
        ("products path(3) path(3) --product strong", "edges", 12, "should be 20"),
        ("products cycle(4) path(3) --product tensor", "g_opposition", "0-1,2-3", "pairs two neighbours"),
        ("products cycle(4) path(3) --product tensor", "h_almost_opposable", 0, "should be yes"),
    ],
)
def test_a_forged_cell(make, question, name, cell, message):
    path = make(f"{question} --columns {name}")
    with forged(path) as file:
        set_cells(file, 1, **{name: cell})
    found = fault(path)
    assert "row 1, " in found and f": {name} is " in found and message in found


@pytest.mark.parametrize(
    ("question", "cells"),
    [
        ("solve graph-nim path(100) --columns grundy,outcome", {"outcome": "P"}),
        ("solve graph-nim path(100) --columns grundy,discrepancy", {"discrepancy": 7}),
        ("solve graph-nim path(100) --columns outcome,winning_move", {"winning_move": "none"}),
        ("graphs cycle(100) --columns opposable,opposition", {"opposition": "none"}),
        ("graphs cycle(100) --columns opposable,oppositions", {"oppositions": 0}),
        ("graphs path(99) --columns compatibly_almost_opposable,almost_opposable", {"almost_opposable": 0}),
        ("products cycle(10) path(9) --product strong", {"opposable": 0}),
    ],
)
def test_rows_too_large_to_solve_must_be_consistent(make, question, cells):
    path = make(question)
    assert "1 row: too large" in left_out(path)
    with forged(path) as file:
        set_cells(file, 1, **cells)
    assert "contradicts" in fault(path)


def test_the_first_wrong_row_and_its_wrong_cell_are_named(make):
    path = make("solve node-kayles graphs(7)")
    wins = [row for row, outcome in enumerate(column("outcome", "show", path), 1) if outcome == "N"]
    with forged(path) as file:
        set_cells(file, wins[600], grundy=0)
    assert f"row {wins[600]}, " in fault(path, "--sample", 1) and "grundy is 0, but should be" in fault(path)
    with forged(path) as file:
        set_cells(file, wins[300], grundy=9)
    assert all(f"row {wins[300]}, " in fault(path, "--threads", threads) for threads in (1, 3))


def test_rows_must_be_those_of_the_question(make):
    path = make("solve snort connected(4) --columns edges")
    for where, message in (("edges>3", "asks for edges>3"), ("outcome=P", "outcome is N, but the question")):
        with forged(path) as file:
            file.attrs.modify(
                "question", f"solve snort connected(4) --where {where} --columns graph,position,edges"
            )
        assert message in fault(path)
    for question, message in (
        ("graphs graphs(4)", "has 10 rows, but the family has 11"),
        ("solve col path(2) --position all", "has 8 rows, but the family has 9"),
        ("graphs graphs(4) --where opposable=no", "meet the tests"),
        (PERIODS + " --no-terms", "row 2: family is cycle(n), but should be broom(n,76)"),
    ):
        with forged(make(question)) as file:
            drop_row(file, 2)
        assert message in fault(path)
        with forged(path) as file:
            file.attrs.modify("question", file.attrs["question"] + " --shard 1/2")
        assert "shard" in left_out(path)


def test_forged_counts(make):
    path = make(COUNTS)
    first, second, *_ = map(int, column("count", "show", path))
    with forged(path) as file:
        set_cells(file, 2, count=second + 1)
    assert "counts 12 rows, but the family has 11" in fault(path, "--sample", 10)
    with forged(path) as file:
        set_cells(file, 1, count=first - 1)
    assert f"row 1, grundy=0: count is {first - 1}, but should be {first}" in fault(path)
    assert "too many to solve again" in left_out(path, "--sample", 10)
    with forged(make(COUNTS + " --where edges>0")) as file:
        drop_row(file, 2)
    assert "row 2: the row grundy=1" in fault(path)
    with forged(make(COUNTS)) as file:
        set_cells(file, 2, grundy=0)
    assert "out of order" in fault(path, "--sample", 1)
    with forged(make(COUNTS + ",outcome")) as file:
        set_cells(file, 1, outcome="N")
    assert "contradicts grundy" in fault(path, "--sample", 1)
