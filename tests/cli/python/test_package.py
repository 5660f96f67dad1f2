"""The Python package. scripts/test-python runs this on installed copies too."""

import math
import multiprocessing
import os
import pickle
import random
import signal
import threading
import time
import xml.etree.ElementTree as ElementTree
from fractions import Fraction

import networkx as nx
import pytest
import sprague
from sprague import Labelling, Turn, Value

cases = pytest.mark.parametrize
HARD = ("graph-nim", "grid(9,9)")


def lettered(graph):
    return nx.relabel_nodes(graph, dict(zip(graph, "abcdefghijkl", strict=False)))


def test_cells_have_their_types():
    columns = ["outcome", "value", "temperature", "girth", "bipartite", "edges", "x=edges/4", "v=col.value"]
    (row,) = sprague.solve("snort", "path(5)", position="L...L", columns=columns)
    assert row == {
        "graph": "path(5)",
        "position": "L...L",
        "outcome": "N",
        "value": Value("{4|0,{1|-1}}"),
        "temperature": 2,
        "girth": math.inf,
        "bipartite": True,
        "edges": 4,
        "x": 1,
        "v": row["v"],
    }
    assert [type(cell) for cell in row.values()] == [
        str,
        str,
        str,
        Value,
        Fraction,
        float,
        bool,
        int,
        Fraction,
        Value,
    ]
    assert sprague.graphs("star(3000)", columns="automorphisms")[0]["automorphisms"] == math.factorial(3000)


def test_the_brooms_periods_are_proved_and_read_back(tmp_path):
    periods = sprague.sequence("graph-nim", "broom(n,2..200)")
    assert len(periods) == 199 and {row["status"] for row in periods} == {"proved"}
    assert {row["period"] % 12 for row in periods} == {0}
    sprague.sequence("graph-nim", ["broom(n,76)", "broom(13,n)"], output=tmp_path / "a.h5")
    results = sprague.read(tmp_path / "a.h5")
    assert results.facts["complete"] == "yes" and set(results.tables) == {"periods", "terms"}
    for family in ("broom(n,76)", "broom(13,n)"):
        terms = sprague.sequence("graph-nim", family, at=[1, 2, 498, 10**18])
        assert [results.term(family, row["n"]) for row in terms] == [row["grundy"] for row in terms]
    assert results.term("broom(13, n)", 10**40) > 10**39
    for family, n in (("broom(n,76)", 0), ("broom(n,76)", 1.5), ("path(n)", 3)):
        with pytest.raises(sprague.Error):
            results.term(family, n)


def test_options_are_keywords():
    assert sprague.solve("graph_nim", "graphs(5)", count_by="outcome") == [
        {"outcome": "N", "count": 26},
        {"outcome": "P", "count": 8},
    ]
    best = sprague.solve(
        "graph-nim",
        "trees(9)",
        where=["edges>1", "grundy>0"],
        columns={"gap": "edges-grundy"},
        top=1,
        by="-gap",
        threads=1,
        time_each=30,
    )
    assert [row["gap"] for row in best] == [0]
    assert [row["n"] for row in sprague.sequence("node-kayles", "path(n)", at=range(3, 10, 3))] == [3, 6, 9]
    assert (
        len(sprague.products("graphs(3)", ["path(2)", nx.path_graph(3)], product=["strong", "tensor"])) == 16
    )


def test_a_stored_table_has_the_cells_of_the_call(tmp_path):
    options = {"columns": "value,mean,girth,winning_move,edges/2,v=col.value"}
    rows = sprague.solve("snort", "connected(4)", **options)
    assert sprague.solve("snort", "connected(4)", output=tmp_path / "a.h5", **options) == rows
    assert sprague.read(tmp_path / "a.h5")["results"] == rows


@cases(
    "game, options, moves",
    [
        ("node-kayles", {}, ["a", "b", "c"]),
        ("arc-kayles", {}, [("a", "b"), ("b", "c")]),
        ("graph-nim", {}, [("a", ("b",)), ("b", ("a", "c")), ("b", ("c",))]),
        ("snort", {"position": {"a": "L"}}, [("L", "a"), ("L", "b"), ("L", "c"), ("R", "b"), ("R", "c")]),
        ("isnort", {}, [Turn(letter, node) for node in "abc" for letter in "LR"]),
        ("tron", {"position": ("a", "c")}, [("L", "b"), ("R", "b")]),
        ("clobber", {"position": "LR."}, [("L", ("a", "b")), ("R", ("b", "a"))]),
        (
            "link-smoothing",
            {},
            [(side, (kind, edge)) for side in "LK" for edge in (("a", "b"), ("b", "c")) for kind in "cd"],
        ),
        ("graceful", {}, [Labelling(node, label) for node in "abc" for label in (1, 2, 3)]),
    ],
)
def test_moves_are_in_the_callers_nodes_and_can_be_given_back(game, options, moves):
    graph = lettered(nx.path_graph(3))
    listed = sprague.moves(game, graph, columns="wins,edges", **options)
    assert sorted(row["move"] for row in listed) == sorted(moves)
    winning = sprague.solve(game, graph, columns="winning_moves", **options)[0]["winning_moves"]
    assert winning == [row["move"] for row in listed if row["wins"]]
    for row in listed:
        assert (
            sprague.solve(game, graph, after=[row["move"]], columns="edges", **options)[0]["edges"]
            == row["edges"]
        )


def test_nodes_may_be_any_objects_and_graphs_with_one_code_keep_their_own():
    board = nx.grid_2d_graph(3, 3)
    (row,) = sprague.solve("snort", board, columns=["winning_move", "almost_opposition"])
    centre, pairs = row["almost_opposition"]
    assert row["winning_move"] == centre == (1, 1) and all(u in board and v in board for u, v in pairs)
    assert (
        sprague.solve("arc-kayles", board, after=[((0, 0), (0, 1))], columns="vertices")[0]["vertices"] == 7
    )
    stars = [nx.star_graph([f"hub{i}", i, -i - 1]) for i in range(30)]
    found = sprague.solve(
        "node-kayles",
        iter(["star(2)", *stars, "g6:Bo", nx.path_graph(2)]),
        columns="winning_move",
        where="edges=2",
    )
    assert [row["winning_move"] for row in found] == [0, *(f"hub{i}" for i in range(30)), 0]
    (row,) = sprague.products(
        lettered(nx.empty_graph(2)), nx.path_graph([7]), product="strong", columns="opposition,g_opposition"
    )
    assert row["opposition"] == [(("a", 7), ("b", 7))] and row["g_opposition"] == [("a", "b")]


def test_a_path_keeps_the_names_of_its_file(tmp_path):
    (tmp_path / "path(9)").write_text("source,target\nBern,Chur\nChur,New York\n")
    assert [row["move"] for row in sprague.moves("arc-kayles", tmp_path / "path(9)")] == [
        ("Bern", "Chur"),
        ("Chur", "New York"),
    ]
    assert sprague.solve("node-kayles", tmp_path / "path(9)", after=["New York"])[0]["grundy"] == 1


class SageGraph:
    """As much of Sage's class as the package uses."""

    def vertex_iterator(self):
        return iter("xyz")

    def edge_iterator(self, labels):
        return iter([("x", "y", "a label"), ("y", "z", None)])

    def weighted(self):
        return False

    def is_directed(self):
        return False


def test_other_kinds_of_graph():
    assert sprague.solve("graph-nim", SageGraph(), columns="winning_move")[0]["winning_move"] == (
        "y",
        ("x", "z"),
    )
    arcs = sprague.solve("digraph-placement", nx.DiGraph([(0, 1)]), position="LR", columns="value")
    assert (
        arcs[0]["value"]
        == sprague.solve("digraph-placement", "edges:0-1", position="LR", columns="value")[0]["value"]
    )
    double = nx.MultiGraph([(0, 1), (0, 1)])
    assert sprague.solve("link-smoothing", double, columns="edges")[0]["edges"] == 2
    assert sprague.solve("graph-nim", double, simple=True)[0]["grundy"] == 1
    assert sprague.solve("snort", nx.karate_club_graph(), columns="edges")[0]["edges"] == 78
    assert (
        sprague.graphs([nx.empty_graph(0), nx.path_graph(5000)], columns="vertices", allow_empty=True)[1][
            "vertices"
        ]
        == 5000
    )
    assert sprague.graphs([], allow_empty=True) == []


def test_kept_tables_never_change_an_answer():
    chance = random.Random(1)
    questions = [
        (game, nx.gnm_random_graph(n, chance.randrange(2 * n), seed=i), columns)
        for i in range(60)
        for game, n, columns in [
            ("snort", 9, "outcome,value"),
            ("col", 9, "temperature"),
            ("graph-nim", 7, "grundy"),
            ("node-kayles", 24, "grundy"),
            ("arc-kayles", 12, "winning_move"),
        ]
    ]
    together = [sprague.solve(game, graph, columns=columns) for game, graph, columns in questions]
    for (game, graph, columns), answer in zip(questions, together, strict=True):
        sprague.forget()
        assert sprague.solve(game, graph, columns=columns) == answer


def test_tables_are_kept_until_they_are_forgotten():
    question = {"game": "graph-nim", "graphs": "wheel(10)", "columns": "grundy"}
    (answer,) = sprague.solve(**question)
    start = time.process_time()
    assert sprague.solve(**question) == [answer]
    again = time.process_time() - start
    sprague.forget()
    start = time.process_time()
    sprague.solve(**question)
    assert time.process_time() - start > 5 * again


def test_unanswered_cells_are_none_with_a_warning():
    with pytest.warns(sprague.Unanswered, match="ran out of time") as caught:
        assert sprague.solve(*HARD, columns="grundy", time_each=0.05)[0]["grundy"] is None
    assert caught[0].filename == __file__
    with pytest.warns(sprague.Note, match="no period is proved"):
        sprague.sequence("arc-kayles", "grid(3,n)", terms=3)


@cases(
    "work",
    [
        lambda: sprague.solve(*HARD),
        lambda: sprague.solve("node-kayles", "queen(17,17)"),
        lambda: sprague.graphs("graphs(12)", count_by="girth"),
        lambda: sprague.sequence("graph-nim", "broom(n,0..90000)"),
        lambda: Value("{*,^|v,*}+*900+{0,*|v}+Tiny(*)"),
    ],
)
def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_work(work):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs ignore it
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        try:
            work()
        finally:
            timer.cancel()
    assert sprague.solve("node-kayles", "queen(1..8,8)")[-1]["grundy"] == 3


def test_threads_and_forked_processes_may_ask():
    found = {}
    threads = [
        threading.Thread(target=lambda n=n: found.update({n: sprague.solve("graph-nim", f"star({n})")}))
        for n in range(8)
    ]
    for thread in threads:
        thread.start()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        forked = pool.starmap_async(sprague.solve, [("graph-nim", f"star({n})") for n in range(8)]).get(30)
    for thread in threads:
        thread.join()
    assert forked == [found[n] for n in range(8)] and [rows[0]["grundy"] for rows in forked] == list(range(8))


@cases(
    "call, cause",
    [
        (lambda: sprague.solve("snrot", "path(3)"), "the nearest is 'snort'"),
        (lambda: sprague.solve(None, "path(3)"), "name of a game"),
        (lambda: sprague.solve("snort", "path(3"), "expected"),
        (lambda: sprague.solve("snort", "path(10000000)"), "too large"),
        (lambda: sprague.solve("snort", "no such file"), "No such file"),
        (lambda: sprague.solve("snort", "-"), "standard input"),
        (lambda: sprague.solve("snort", "--help"), "No such file"),
        (lambda: sprague.solve("snort", "path(3)\0"), "zero"),
        (lambda: sprague.solve("snort", "\ud800"), "surrogate"),
        (lambda: sprague.solve("snort", 7), "networkx"),
        (lambda: sprague.solve("snort", [(0, 1)]), "networkx"),
        (lambda: sprague.solve("snort", []), "no graph"),
        (lambda: sprague.solve("snort", "path(3)", colums="value"), "columns"),
        (lambda: sprague.solve("snort", "path(3)", where="edges >"), "at the end"),
        (lambda: sprague.solve("snort", "path(3)", format="csv"), "command line"),
        (lambda: sprague.solve("snort", "path(3)", threads=0), "threads"),
        (lambda: sprague.solve("snort", nx.path_graph(3), after=[5]), "no node"),
        (lambda: sprague.solve("snort", nx.path_graph(3), after="1"), "list of moves"),
        (lambda: sprague.solve("snort", nx.path_graph(3), after=[1, 1]), "--after"),
        (
            lambda: sprague.solve("snort", [nx.path_graph(3)] * 20 + [nx.DiGraph([(0, 1)])]),
            "the graph at index 20",
        ),
        (lambda: sprague.solve("graph-nim", nx.karate_club_graph()), "simple=True"),
        (lambda: sprague.graphs(nx.karate_club_graph(), columns="graph_nim.outcome"), "simple=True"),
        (lambda: sprague.solve("graph-nim", nx.MultiGraph([(0, 1), (0, 1)])), "--simple"),
        (lambda: sprague.graphs("graphs(10)", memory="10M"), "thin out"),
        (lambda: sprague.solve(*HARD, time_limit=0.05), "time-limit"),
        (lambda: sprague.sequence("snort", "path(n)"), "no Grundy values"),
        (lambda: sprague.sequence("graph-nim", nx.path_graph(3)), "families"),
        (lambda: sprague.read(__file__), "not an HDF5 file"),
        (lambda: sprague.read("/no/such/file.h5"), "No such file"),
        (lambda: Value("{1|"), "expected"),
        (lambda: Value("1<2"), "comparison"),
        (lambda: Value(Fraction(1, 3)), "power of"),
        (lambda: Value(0.5), "dyadic"),
        (lambda: Value("{" * 100000), "deep"),
        (lambda: Value(2**62) * 8, "large|overflow"),
    ],
)
def test_bad_input_raises_an_error(call, cause):
    with pytest.raises(sprague.Error, match=cause):
        call()


def test_a_damaged_file_raises_an_error_or_reads_whole(tmp_path):
    rows = sprague.solve("graph-nim", "trees(11)", output=tmp_path / "a.h5")
    data, chance, refused = (tmp_path / "a.h5").read_bytes(), random.Random(2), 0
    for _ in range(40):
        place = chance.randrange(len(data))
        (tmp_path / "b.h5").write_bytes(data[:place] + chance.randbytes(8) + data[place + 8 :])
        try:
            assert sprague.read(tmp_path / "b.h5").rows == rows
        except sprague.Error:
            refused += 1
    assert refused


def test_values_are_numbers_of_a_kind():
    switch, star, up = Value("{3|1}"), Value("*"), Value("^")
    assert switch + star > 0 and switch.is_confused_with(2) and not switch <= 2 and not switch >= 2
    assert (
        star + star == 0
        and not star + star
        and 2 * up > star
        and up * 5 == Value("^5")
        and -3 * up == Value("v3")
        and 0 * up == 0
    )
    assert 1 - switch == Value("{0|-2}") == -(switch - 1) and sum([switch, switch]) == 4
    assert {Value("1/2"), Fraction(1, 2), Value("{0|1}")} == {Fraction(1, 2)} and Value("-(2^)") == -Value(
        "2^"
    )
    assert (switch.temperature, switch.mean, switch.left_stop, switch.right_stop) == (1, 2, 3, 1)
    assert (switch.outcome, switch.kind, Value("Tiny(2)").written_as("cgsuite")) == (
        "L",
        "integer-pair",
        "Tiny(2)",
    )
    assert pickle.loads(pickle.dumps(switch)) == switch == eval(repr(switch))
    with pytest.raises(TypeError):
        switch + 0.5


def test_values_cool_heat_and_have_weights():
    switch, ups = Value("{3|1}"), Value("^^*")
    assert switch.cool(1) == switch.freeze() == Value("2*") and switch.cool(Fraction(3, 2)) == 2
    assert switch.heat("*") == Value("{3*|1*}") and switch.heat("*").reduced == switch
    assert (ups.all_small, ups.atomic_weight, ups.birthday) == (True, 2, 3)
    assert (switch.all_small, switch.atomic_weight) == (False, None)
    with pytest.raises(sprague.Error, match="above -1"):
        switch.cool(-1)
    with pytest.raises(sprague.Error, match="no value"):
        Value("*.OutcomeClass")
    small, hot = sprague.solve("snort", "path(1..2)", columns=["atomic_weight", "reduced"])
    assert isinstance(small["atomic_weight"], Value) and small["atomic_weight"] == 0
    assert (hot["atomic_weight"], hot["reduced"]) == ("undefined", Value("+-1"))


def test_huge_values_add_without_their_names_clashing():
    first, second = (row["value"] for row in sprague.solve("snort", "path(21..22)", columns="value"))
    assert str(first).startswith("g1=") and str(second).startswith("g1=")
    assert first - first == 0 and first.is_confused_with(second) == (
        not first <= second and not first >= second
    )
    assert first != second and first == Value(str(first)) and (first + 1).mean == first.mean + 1


def test_a_notebook_can_typeset_a_value_and_draw_its_thermograph(tmp_path):
    assert Value("{1/2^|*}")._repr_latex_() == r"$\{1/2{\uparrow} \mid {\ast}\}$"
    thermograph = Value("{2|1||0}").thermograph()
    assert thermograph.right == [(0, 0), (Fraction(3, 4), Fraction(3, 4))]
    thermograph.save(tmp_path / "a.svg")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert thermograph._repr_svg_() == (tmp_path / "a.svg").read_text()


def test_all_that_is_offered_has_a_docstring():
    assert all(getattr(sprague, name).__doc__ for name in sprague.__all__)


def test_the_sides_of_maker_breaker_are_turns():
    graph = nx.path_graph("aDc")
    (row,) = sprague.solve("mb-domination", graph, columns="winning_move")
    assert row["winning_move"] == [("D", "c"), ("S", "D")]
    for move in row["winning_move"]:
        assert sprague.solve("mb-domination", graph, after=[tuple(move)])[0]["outcome"] == move.letter


def test_a_position_by_edges():
    (row,) = sprague.solve(
        "partizan-arc-kayles", nx.cycle_graph("abcd"), position={("b", "a"): "L", ("c", "d"): "R"}
    )
    assert row["position"] == "L..R"
    for position in ({"a": "L"}, {("a", "c"): "L"}):
        with pytest.raises(sprague.Error, match="no edge"):
            sprague.solve("partizan-arc-kayles", nx.cycle_graph("abcd"), position=position)


def test_options_that_python_spells_its_own_way():
    def solve(**options):
        return sprague.solve("distance", "path(4..5)", columns="least_span", **options)

    assert solve(repeats=False) == solve(repeats="no") != solve(repeats=True)
    assert solve(pass_="bob", bias=(1, 2)) == solve(**{"pass": "bob", "bias": "1:2"})


def test_a_column_with_a_new_name_keeps_its_game(tmp_path):
    (row,) = sprague.graphs(
        nx.path_graph("abc"), columns={"m": "isnort.winning_move"}, output=tmp_path / "a.h5"
    )
    assert "results" in sprague.read(tmp_path / "a.h5")
    assert sprague.graphs(nx.path_graph("abc"), columns={"m": "isnort.winning_move"})[0]["m"] == ("L", "b")
    assert row["graph"] == "Bg"


def test_a_shard_never_names_the_nodes_of_another_graph():
    with pytest.raises(sprague.Error, match="differ only in their nodes"):
        sprague.solve("node-kayles", [nx.path_graph("abc"), nx.path_graph("xyz")], shard="2/2")
