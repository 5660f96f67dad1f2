"""The colouring game from the command line, against known values and against its rules written again."""

import functools

from forgery import assert_solved_again, fault, forge, forge_question
from harness import BRIEF, cases, column, decode_graph6, refusal, rows, sprague
from runs import Run, checkpoint, checksum_of

SCANS = "game_chromatic_number,winning_colours,monotone"


def legal_moves(edges, colours, state):
    return [
        (v, colour)
        for v in range(len(state))
        for colour in range(1, colours + 1)
        if not state[v] and all(state[a + b - v] != colour for a, b in edges if v in (a, b))
    ]


def coloured(state, v, colour):
    return (*state[:v], colour, *state[v + 1 :])


@functools.cache
def winner(edges, colours, state, mover):
    other = "bob" if mover == "alice" else "alice"
    moves = legal_moves(edges, colours, state)
    if not moves:
        return "alice" if all(state) else "bob"
    wins = any(winner(edges, colours, coloured(state, *move), other) == mover for move in moves)
    return mover if wins else other


@cases("first,second", ("alice", "bob"), ("bob", "alice"))
@cases("colours", 2, 3)
def test_every_reply_follows_the_rules(first, second, colours):
    wanted = []
    for code in column("graph", "graphs graphs(1..5)"):
        order, edges = decode_graph6(code)
        edges, state = tuple(edges), coloured((0,) * order, 0, 2)
        for move in legal_moves(edges, colours, state):
            who = winner(edges, colours, coloured(state, *move), first)
            wanted.append([code, "{}={}".format(*move), who, "yes" if who == second else "no"])
    found = rows(f"moves colouring graphs(1..5) --colours {colours} --first {first} --after 0=2")
    assert [list(row.values()) for row in found] == wanted


@cases(
    "graph,number",
    ("petersen(5,2)", 4),
    ("empty(0)", 0),
    ("empty(64)", 1),
    ("star(63)", 2),
    ("path(64)", 3),
    ("multipartite(32,32)", 3),
    ("complete(64)", 64),
)
def test_known_game_chromatic_numbers(graph, number):
    name = "game_chromatic_number"
    assert column(name, "solve coloring", graph, "--columns", name) == [str(number)]


def test_the_smallest_tree_that_needs_four_colours_has_14_vertices():
    found = rows("solve colouring trees(1..14) --where game_chromatic_number>3 --columns vertices")
    assert [row["vertices"] for row in found] == ["14"]


def test_a_large_tree_needs_no_search_with_four_colours():
    (row,) = rows("solve colouring corona(path(16),empty(3)) --colours 4 --columns winner,winning_move")
    assert row["winner"] == "alice" and row["winning_move"] != "none"


def test_the_default_column_follows_the_options(make):
    assert rows("solve colouring path(4)") == [{"graph": "path(4)", "game_chromatic_number": "3"}]
    assert rows("solve colouring path(4) --colors 3") == [{"graph": "path(4)", "winner": "alice"}]
    assert_solved_again(make("solve colouring graphs(4) --first bob"))


def test_both_spellings_ask_one_question():
    assert checksum_of("solve colouring graphs(5) --colors 3 --first alice") == checksum_of(
        "solve colouring graphs(5) --colours 3"
    )


@cases(
    "question,words",
    ("solve colouring path(3) --columns winner", "needs --colours"),
    ("moves colouring path(3)", "needs --colours"),
    ("play colouring path(3)", "needs --colours"),
    ("solve colouring path(3) --colours 0", "at least 1"),
    ("solve colouring path(3) --colors 10001", "--colors"),
    ("solve colouring path(3) --colours 2 --colors 3", "not both"),
    ("solve colouring path(3) --colours 2 --first carol", "alice or bob"),
    ("solve colouring path(65) --colours 3", "64 vertices"),
    ("solve colouring path(3) --colours 2 --after 0=1 --columns monotone", "only for the start"),
    ("solve snort path(3) --colours 2", "only for the colouring game"),
)
def test_refusals(question, words):
    assert words in refusal(question)


@cases("moves", "0=0", "0=3", "3=1", "0", "0=1x", "0=1 0=2", "0=1 1=1")
def test_illegal_moves(moves):
    assert f"{moves.split()[-1]} is not" in refusal("solve colouring path(3) --colours 2 --after", moves)


def test_play_and_drawing():
    said = sprague("play colouring path(4) --colours 2", stdin="0=1\n3=1\n").stdout
    assert "sprague plays 2=2" in said and said.endswith("sprague wins.\n")
    assert '1 [xlabel="=2"]' in sprague("solve colouring path(4) --colours 3 --after 1=2 --format dot").stdout


@cases(
    "question",
    f"solve colouring graphs(0..5) --first bob --colours 3 --columns winner,winning_move,{SCANS}",
    "solve colouring graphs(5) --count-by game_chromatic_number,monotone",
    "moves colouring connected(4) --colours 2 --after 0=1 --columns winner,winning_moves,wins",
    "solve colouring path(3) --colours 70 --after 1=70 --columns winner,winning_move",
    "graphs graphs(4) --columns colouring.winning_colours",
)
def test_verify_solves_it_again(make, question):
    assert_solved_again(make(question))


@cases(
    "name,cell,words",
    ("winner", "bob", "should be alice"),
    ("winning_move", "0=1", "that move loses"),
    ("winning_move", "none", "the player to move wins"),
    ("game_chromatic_number", 3, "should be 2"),
    ("winning_colours", "1,3", "should be 2,3"),
    ("monotone", False, "should be yes"),
)
def test_verify_finds_a_wrong_cell(make, name, cell, words):
    assert words in fault(forge(make("solve colouring path(3) --colours 2 --columns", name), **{name: cell}))


@cases(
    "name,cell,words",
    ("winning_move", "0=3", "no legal move"),
    ("game_chromatic_number", 42, "largest degree"),
    ("winning_colours", "41,2", "no rising list"),
    ("winning_colours", "2", "must end with"),
)
def test_verify_finds_an_impossible_cell_beyond_the_plain_solver(make, name, cell, words):
    path = forge(make("solve colouring star(40) --colours 2 --columns", name), **{name: cell})
    assert words in fault(path, "--time-each", "0.02s")


def test_verify_finds_a_damaged_option(make):
    path = make("solve colouring path(3) --colours 2 --first bob")
    forge_question(path, "bob", "rob")
    assert "--first" in fault(path)


def test_threads_ranks_and_a_small_table_agree():
    question = (
        f"solve colouring petersen(12,5) torus(4,5) graphs(6) --colours 4 --columns winning_move,{SCANS}"
    )
    alone = checksum_of(question, "--threads", 1)
    assert checksum_of(question, "--threads", 3, "--memory", "16M") == alone
    assert checksum_of(question, "--threads", 1, ranks=3) == alone


def test_a_long_search_stops_in_time():
    question = "solve colouring queen(8,8) path(3) --columns game_chromatic_number --time-each"
    assert column("game_chromatic_number", question, BRIEF, status=3) == ["?", "2"]


def test_a_search_goes_on_from_its_checkpoint(path):
    question = ("solve colouring grid(5,6) --colours 4 --threads 1 -o", path)
    with Run(*question, "--checkpoint-every", "0.05") as run:
        run.stop_at(checkpoint(path) / "aid-tree-0")
    sprague(*question)
    assert column("winner", "show", path) == ["alice"]
