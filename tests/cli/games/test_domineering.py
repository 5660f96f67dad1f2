"""Domineering and partizan Arc Kayles, as a user asks about them."""

from forgery import assert_solved_again, fault, forge
from harness import BRIEF, cases, column, refusal, rows, sprague

COLUMNS = "outcome,value,temperature,thermograph,winning_move,guide_options_z,diamond_z,positions,tree_size"


def test_values_of_empty_boards():
    boards = ["grid(2,2)", "grid(3,2)", "grid(2,3)", "grid(3,5)", "grid(4,5)", "grid(5,5)"]
    values = ["{1|-1}", "{1/2|-2}", "{2|-1/2}", "-1", "1", "0"]
    assert column("value", "solve domineering --columns value", *boards) == values


@cases("ranks", 0, 3)
def test_a_row_is_told_from_a_column(ranks):
    question = "solve domineering grid(1,7) grid(7,1) grid(1,256) grid(256,1) --columns value"
    assert column("value", question, ranks=ranks) == ["-3", "3", "-128", "128"]


def test_a_stored_row_is_still_a_row(tmp_path):
    path = tmp_path / "a.h5"
    sprague("solve domineering grid(1..4,1..3) --columns", COLUMNS, "-o", path)
    assert_solved_again(path)
    assert column("value", "show", path)[:4] == ["0", "-1", "-1", "1"]
    assert "row 2" in fault(forge(path, 2, graph="grid(2,1)"))


def test_as_the_column_of_another_game(tmp_path):
    path = tmp_path / "a.h5"
    sprague("solve snort grid(1,4) grid(4,1) grid(2,3) --columns domineering.value -o", path)
    assert column("domineering.value", "show", path) == ["-2", "2", "{2|-1/2}"]
    assert_solved_again(path)
    assert "row or a column" in refusal("graphs path(4) --columns domineering.value")


def test_a_code_is_a_board_if_it_is_numbered_as_one():
    codes = sprague("graphs grid(2,3) grid(3,2) --format graph6").stdout
    assert column("value", "solve domineering - --columns value", stdin=codes) == ["{2|-1/2}", "{1/2|-2}"]
    code = sprague("graphs grid(1,4) --format graph6").stdout
    assert "write grid(1,4) or grid(4,1)" in refusal("solve domineering -", stdin=code)


@cases(
    "question, message",
    ("domineering cycle(4)", "numbered row by row"),
    ("domineering torus(3,3)", "numbered row by row"),
    ("domineering grid(2,2,2)", "numbered row by row"),
    ("domineering grid(5)", "row or a column"),
    ("domineering grid(16,17)", "256 vertices"),
    ("domineering grid(2,2) --position L...", "one of '.x' for each vertex"),
    ("domineering grid(3,11) --position all", "32 vertices"),
    ("domineering grid(2,2) --after L:0-1", "not a legal move"),
    ("partizan-arc-kayles path(4) --position LRLR", "the graph has 3 edges"),
    ("partizan-arc-kayles path(4) --position LKR", "for each edge"),
    ("partizan-arc-kayles complete(7) --position all", "20 edges"),
    ("partizan-arc-kayles complete(24)", "256 edges"),
    ("partizan-arc-kayles path(4) --position LRL --after L:1-2", "not a legal move"),
)
def test_refusals(question, message):
    assert message in refusal(f"solve {question}")


def test_domineering_is_arc_kayles_with_upright_edges_for_left():
    edges = [(v, w) for v in range(12) for w in (v + 1, v + 4) if w < 12 and (w % 4 or w == v + 4)]
    letters = "".join("RL"[w == v + 4] for v, w in edges)
    board, graph = (
        rows(f"moves {game} grid(3,4) --after L:5-1 --columns move,wins,{COLUMNS}")
        for game in ("domineering", f"partizan-arc-kayles --position {letters}")
    )
    for row in board + graph:
        del row["position"], row["positions"]  # a square that no domino can cover has no edge
    assert board == graph and len(board) == 11


@cases(
    "question, count",
    ("solve domineering grid(3,3) --position all", 512),
    ("solve partizan-arc-kayles graphs(1..3) complete(4) --position all", 1 + 4 + 40 + 729),
    ("moves domineering grid(3,3) --position x........", 10),
    ("moves partizan-arc-kayles wheel(4) --position LR.L.RLx --after R:2-0", 1),
)
def test_verify_solves_every_row_again(tmp_path, question, count):
    path = tmp_path / "a.h5"
    sprague(question, "--columns", f"{COLUMNS},winning_moves,position_after", "-o", path)
    assert len(rows("show", path)) == count
    assert_solved_again(path)


def test_a_position_after_moves_is_a_start():
    question = "solve partizan-arc-kayles cycle(7) --columns position_after,value --position"
    (played,) = rows(question, "LR.LRL.", "--after", "L:0-1")
    assert played["position_after"] == "xxxLRL."
    assert column("value", question, "xxxLRL.") == [played["value"]]


@cases("options, ranks", ("--threads 2", 0), ("--threads 1", 3), ("--threads 1 --memory 20M", 0))
def test_shared_work(options, ranks):
    assert column("outcome", f"solve domineering grid(6,8) {options}", ranks=ranks) == ["R"]
    assert column("value", f"solve domineering grid(5,5) --columns value {options}", ranks=ranks) == ["0"]


@cases("question", "domineering grid(16,16)", "partizan-arc-kayles grid(11,12)")
def test_a_large_board_can_be_stopped(question):
    assert column("outcome", f"solve {question} --threads 1 --time-each {BRIEF}", status=3) == ["?"]


def test_play():
    said = sprague("play domineering grid(2,2)", stdin="0-1\n0-2\n").stdout
    assert "not a legal move" in said and said.endswith("You win.\n")


def test_the_winning_moves_of_a_row_are_verified(tmp_path):
    sprague("solve domineering grid(1,5) grid(5,1) --columns winning_moves -o", tmp_path / "a.h5")
    assert_solved_again(tmp_path / "a.h5")


@cases("own, other", ("snort", "partizan_arc_kayles"), ("partizan-arc-kayles", "snort"))
def test_letters_do_not_pass_between_vertices_and_edges(tmp_path, own, other):
    sprague(f"solve {own} connected(1..4) --columns {other}.value -o", tmp_path / "a.h5")
    assert_solved_again(tmp_path / "a.h5")
    assert "is no position of" in refusal(f"solve {own} cycle(4) --position L... --columns {other}.value")


def test_edges_are_drawn_with_their_owners(tmp_path):
    assert "0 R 1\nL\n2 - 3\n" in sprague("play partizan-arc-kayles grid(2,2) --position RLx.").stdout
    question = "partizan-arc-kayles cycle(4) --position RLx."
    assert "0: 1(R) 3(L)\n1: 0(R)\n2: 3\n3: 0(L) 2\n" in sprague(f"play {question}").stdout
    sprague(f"solve {question} -o", tmp_path / "a.h5")
    for call in ([f"solve {question}"], ["show", tmp_path / "a.h5"]):
        drawing = sprague(*call, "--format", "dot").stdout
        assert "  0;\n" in drawing and "0 -- 1 [label=R" in drawing and "1 -- 2 [style=dotted" in drawing
