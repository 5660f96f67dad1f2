"""Games on boards, in programs on the library, against the same rules in Python and the built-in games."""

import functools
from fractions import Fraction

from forgery import assert_solved_again, fault, forge, forge_question
from harness import BUILD, cases, column, decode_graph6, environment, facts, failure, refusal, rows, sprague
from runs import Run, checkpoint, checksum, checksum_of

BOARDS = {"program": BUILD / "tests" / "own" / "board_games"}
HACKENBUSH = {"program": BUILD / "hackenbush"}
INCIDENCE = {"program": BUILD / "incidence"}

OF_VALUES = (
    "outcome,value,temperature,mean,left_stop,thermograph,tree_size,diamond_z,diamond_meet_all,triangle_d"
)


def program_of(question):
    return HACKENBUSH if "hackenbush" in question else INCIDENCE if "incidence" in question else BOARDS


def solved(question, *more, **options):
    return rows(question, *more, **program_of(question), **options)


def mex(values):
    return min(set(range(len(values) + 1)) - set(values))


def outcome(wins, sides="LR"):
    return {(True, True): "N", (False, False): "P", (True, False): sides[0], (False, True): sides[1]}[
        wins(0), wins(1)
    ]


def without(items, item):
    return tuple(other for other in items if other != item)


# ---- Hackenbush ----


def standing(edges):
    reached = {0}
    for _ in edges:
        reached |= {v for ends, _ in edges if reached & set(ends) for v in ends}
    return tuple(edge for edge in edges if edge[0][0] in reached)


def cuts(edges, side):
    return [standing(without(edges, edge)) for edge in edges if edge[1] != "RL"[side]]


def picture(row):
    return standing(tuple(zip(decode_graph6(row["graph"])[1], row["position"], strict=True)))


@functools.cache
def red_blue_value(edges):
    """The simplest number between the options, found by going down the tree of numbers."""
    low = max(map(red_blue_value, cuts(edges, 0)), default=-99)
    high = min(map(red_blue_value, cuts(edges, 1)), default=99)
    value, step, last = Fraction(0), Fraction(1), None
    while not low < value < high:
        up = value <= low
        step /= 2 if step < 1 or last not in (None, up) else 1
        value, last = value + (step if up else -step), up
    return value


@functools.cache
def cutter_wins(edges, side, misere):
    options = cuts(edges, side)
    return any(not cutter_wins(option, 1 - side, misere) for option in options) if options else misere


def test_a_stalk_has_its_known_value():
    (row,) = solved("solve hackenbush path(9) --position LRLRRLLR --columns value,temperature,positions")
    assert (row["value"], row["temperature"], row["positions"]) == ("77/128", "-1/128", "9")


def test_red_and_blue_edges_have_the_values_of_the_rules():
    found = solved("solve hackenbush graphs(1..4) trees(6) --position all --columns value")
    found = [row for row in found if "." not in row["position"]]
    assert len(found) > 300
    assert [Fraction(row["value"]) for row in found] == [red_blue_value(picture(row)) for row in found]


@cases("misere", False, True)
def test_hackenbush_has_the_outcomes_of_the_rules(misere):
    found = solved("solve hackenbush graphs(1..4) --position all" + " --misere" * misere)
    for row in found:
        assert row["outcome"] == outcome(lambda side, row=row: cutter_wins(picture(row), side, misere)), row


def test_the_ground_does_not_join_what_stands_on_it():
    """As one part, these 40 stalks would have 4^40 positions."""
    edges = ",".join(f"0-{v},{v}-{v + 40},{v + 40}-{v + 80}" for v in range(1, 41))
    letters = "L" * 40 + "R" * 40 + "LRRR" * 10
    (row,) = solved(f"solve hackenbush edges:{edges} --position {letters} --columns value,outcome")
    assert (row["value"], row["outcome"]) == ("15", "L")  # 10 of 3/4, and 30 of 1/4


# ---- Scores, final moves, arcs and parameters ----


def incidence(row, prize):
    edges = decode_graph6(row["graph"])[1]

    @functools.cache
    def lead(marks, side):
        mine, worth = "LR"[side], (1, -prize)[side]
        leads = [
            worth * sum(v in edge and marks[sum(edge) - v] == mine for edge in edges)
            + lead(marks[:v] + mine + marks[v + 1 :], 1 - side)
            for v, mark in enumerate(marks)
            if mark == "."
        ]
        return (max, min)[side](leads, default=0)

    return [lead(row["position"], side) for side in (0, 1)]


@cases("question, prize", ("graphs(0..6)", 1), ("graphs(4) --position all", 3), ("connected(5)", 100))
def test_scores_are_those_of_the_rules(question, prize):
    for row in solved(f"solve incidence {question} --prize {prize}"):
        assert [int(row["left_score"]), int(row["right_score"])] == incidence(row, prize), row


@cases("name", "left_score", "right_score")
def test_a_bound_on_a_score_keeps_the_rows_that_meet_it(name):
    question = "solve incidence graphs(6) --prize 2"
    wanted = [row["graph"] for row in solved(question) if int(row[name]) >= -2]
    assert 0 < len(wanted) < 156
    assert column("graph", question, "--where", f"{name}>=-2", "--columns", "edges", **INCIDENCE) == wanted


def test_a_score_includes_the_moves_that_were_made():
    found = solved("moves incidence path(4) --prize 3 --after", "L:1 R:3", "--columns", "best,left_score")
    assert [(row["move"], row["best"], row["left_score"]) for row in found] == [
        ("L:0", "no", "2"),
        ("L:2", "yes", "2"),
        ("R:0", "no", "1"),
        ("R:2", "yes", "-2"),
    ]


def test_moves_may_add_vertices_and_lose_points():
    @functools.cache
    def lead(whole, halves, move):
        leads = [move - lead(whole - 1, halves + 2, move + 1)] if whole else []
        return max(leads + ([-move - lead(whole, halves - 1, move + 1)] if halves else []), default=0)

    for row in solved("solve subdivide graphs(0..4) --stake 7 --columns edges,left_score"):
        assert int(row["left_score"]) == 7 * lead(int(row["edges"]), 0, 1)


def claimer_wins(edges, makes, misere=False):
    """In Maker's game a triangle wins for Maker, and otherwise it loses for whoever closes it."""

    @functools.cache
    def wins(mine, theirs, side):
        free = set(edges) - mine - theirs
        for v, w in free:
            closes = any({(min(u, x), max(u, x)) for x in (v, w)} <= mine for u in range(6))
            if closes and not (makes and side):
                if makes:
                    return True
            elif not wins(theirs, mine | {(v, w)}, 1 - side):
                return True
        return not free and (misere or bool(makes and side))

    return lambda side: wins(frozenset(), frozenset(), side)


@cases(
    "question, sides, rules",
    ("make-triangle", "MB", (True,)),
    ("sim", "LR", (False,)),
    ("sim --misere", "LR", (False, True)),
)
def test_final_moves_decide_as_the_rules_say(question, sides, rules):
    found = solved(f"solve {question} graphs(0..5)")
    wanted = [outcome(claimer_wins(decode_graph6(row["graph"])[1], *rules), sides) for row in found]
    assert [row["outcome"] for row in found] == wanted


def test_maker_and_breaker_go_by_their_letters():
    assert [row["outcome"] for row in solved("solve make-triangle complete(4..7)")] == list("BMMM")
    found = solved("moves make-triangle complete(3) --position MM. --columns wins,outcome")
    assert [(row["move"], row["wins"], row["outcome"]) for row in found] == [
        ("M:1-2", "yes", "M"),
        ("B:1-2", "yes", "B"),
    ]


def test_the_second_player_wins_sim():
    assert [row["outcome"] for row in solved("solve sim complete(6)")] == ["P"]


@functools.cache
def walk(tokens, heaps, most, misere):
    options = [
        walk(tokens - {v} | {w}, heaps - {((v, w), heap)} | {((v, w), heap - taken)}, most, misere)
        for (v, w), heap in heaps
        for taken in range(1, min(heap, most) + 1)
        if v in tokens
    ]
    return mex(options) if options else int(misere)


@cases("most, misere", (1, False), (3, False), (2, True))
def test_arcs_have_marks_and_parameters_count(most, misere):
    question = f"solve walk digraphs(3) --position all --most {most} --where edges<5" + " --misere" * misere
    for row in solved(question)[::7]:
        letters, heaps = row["position"].split("/")
        tokens = frozenset(v for v, letter in enumerate(letters) if letter == "t")
        arcs = frozenset(zip(decode_graph6(row["graph"])[1], map(int, heaps), strict=True))
        assert int(row["grundy"]) == walk(tokens, arcs, most, misere), row


def test_a_parameter_is_in_the_help_and_the_question_and_is_checked(make):
    assert "what an edge is worth to Right, 0 to 100 (default 1)" in sprague("help solve", **INCIDENCE).stdout
    for wrong in ("101", "-1", "1.5", "", "one"):
        assert "from 0 to 100" in refusal("solve incidence path(3)", f"--prize={wrong}", **INCIDENCE)
    assert "only for incidence" in refusal("solve snort path(3) --prize 2", **INCIDENCE)
    path = make("solve incidence graphs(4) --prize 02", **INCIDENCE)
    assert " --prize 2" in facts(path)["question"]
    assert "--force" in refusal("solve incidence graphs(4) -o", path, **INCIDENCE)
    assert "is wrong" in fault(forge_question(path, "--prize 2", "--prize 5"), **INCIDENCE)
    assert "damaged" in fault(forge_question(path, "--prize 5", "--prize 500"), **INCIDENCE)


# ---- Built-in games, written again ----


@cases(
    "own, built_in, rest",
    ("board-kayles", "node-kayles", "graphs(0..6) grid(4,5) path(65) cycle(100) star(255) complete(256)"),
    ("small-kayles", "node-kayles", "graphs(0..6) cycle(20) --misere --columns grundy"),
    ("board-kayles", "node-kayles", "graphs(0..6) union(path(5),cycle(7)) --misere --columns grundy"),
    ("board-snort", "snort", f"graphs(0..5) cycle(8) --columns {OF_VALUES}"),
    ("board-snort", "snort", "path(20) star(70) --columns value,outcome"),
    ("board-snort", "snort", "graphs(0..6) --misere"),
    ("board-placement", "digraph-placement", f"digraphs(3) --position all --columns {OF_VALUES},positions"),
    ("board-placement", "digraph-placement", "digraphs(4) --position LRRL --columns diamond_theorem_z"),
    ("board-placement", "digraph-placement", "digraphs(4) --position LRRL --columns winning_moves"),
    ("board-snort", "snort", "graphs(4) --columns guide_options_z,guide_options_d"),
    ("board-yashima", "yashima", f"connected(5) --position 0,3 --columns {OF_VALUES},diamond_theorem_z"),
)
def test_a_built_in_game_written_again_has_the_same_rows(own, built_in, rest):
    assert solved(f"solve {own} {rest}") == rows(f"solve {built_in} {rest}")


@cases(
    "question, limit",
    ("solve board-kayles path(257)", "256 vertices"),
    ("solve small-kayles path(21)", "20 vertices"),
    ("solve hackenbush complete(8) --position all", "2^32"),
)
def test_a_limit_is_named(question, limit):
    assert limit in refusal(question, **program_of(question))


# ---- Positions and play ----


@cases(
    "question, message",
    ("hackenbush path(4) --position LRx", "one of '.LR' for each edge"),
    ("hackenbush path(4) --position LRLR", "each edge, which makes 3, and has 4"),
    ("walk path(2) --position t.", "has no /"),
    ("walk path(2) --position t./1/1", "character 5"),
    ("board-yashima path(3)", "needs a position: give two"),
    ("board-yashima path(3) --position 0,3", "'0,3' is wrong: give two"),
    ("board-yashima path(3) --position all", "cannot list all"),
    ("sim path(3) --position L", "takes no position"),
    ("make-triangle path(3) --misere", "--misere is for"),
    ("hackenbush path(3) --misere --columns value", "normal play"),
)
def test_a_wrong_question_is_refused(question, message):
    assert message in refusal(f"solve {question}", **program_of(question))


def test_a_file_may_give_positions():
    found = solved("solve make-triangle -", stdin="Bw mm.\nBw MB.\npath(3) all\n")
    assert [(row["position"], row["outcome"]) for row in found[:3]] == [
        ("MM.", "N"),
        ("MB.", "B"),
        ("..", "B"),
    ]
    assert len(found) == 11


def test_the_position_after_a_move_starts_the_same_game():
    for row in solved("moves hackenbush cycle(5) --position LR.LR --columns graph6,position_after,value"):
        (again,) = solved(
            f"solve hackenbush g6:{row['graph6']} --columns value --position", row["position_after"]
        )
        assert again["value"] == row["value"]


def test_a_test_may_name_a_position():
    assert len(solved("solve walk edges:0-1 --position all --where position=t./3")) == 1


def test_letters_on_edges_are_no_position_of_another_game():
    assert "no position of snort" in refusal(
        "solve hackenbush cycle(3) --position LRL --columns snort.value", **HACKENBUSH
    )


def test_play_shows_the_letters_of_edges():
    said = sprague("play hackenbush path(4) --position LR.", stdin="2-3\n", **HACKENBUSH).stdout
    assert "1: 0(L) 2(R)" in said and "sprague plays 1-2" in said
    assert "position: t../212" in sprague("play walk edges:0-1,1-2,2-0 --position t../212", **BOARDS).stdout


def test_arcs_keep_their_direction_in_play():
    found = solved("moves walk edges:0-1,1-2,2-0 --position t../212 --after 0-1=1")
    assert [row["move"] for row in found] == ["1-2=1"]


def test_a_scored_game_is_played_to_its_score():
    said = sprague("play incidence star(3) --second --side R", stdin="1\n3\n", **INCIDENCE).stdout
    assert "sprague plays 0" in said and "You score -1." in said


# ---- Result files, ranks and checkpoints ----

QUESTIONS = (
    "solve hackenbush graphs(3) path(4) --position all --columns guide_options_z,guide_options_d",
    "solve hackenbush connected(4) --position all --count-by outcome",
    "solve walk digraphs(2) --position all --count-by grundy",
    "solve walk digraphs(3) --count-by position",
    "solve board-placement cycle(4) --position lrrl --count-by value",
    "solve snort cycle(4..5) --columns outcome,hackenbush.value",
    f"solve hackenbush graphs(4) --columns {OF_VALUES},positions,winning_move,diamond_theorem_z",
    "moves hackenbush cycle(4) --position LR.L --after L:0-1 --columns wins,value,winning_moves",
    "solve board-snort graphs(4) --misere --columns outcome,winning_move",
    "solve board-yashima connected(5) --position 0,3 --columns value,positions,diamond_theorem_z",
    "solve incidence graphs(3) --position all --prize 2 --columns left_score,right_score,best_moves",
    "moves incidence cycle(5) --after L:0 --columns best,right_score",
    "solve make-triangle graphs(4) complete(5) --columns outcome,winning_move,winning_moves",
    "moves walk complete(3) --position t../213 --most 3 --columns wins,grundy",
    "solve board-kayles complete(70) --columns grundy,winning_move",
)


@cases("question", *QUESTIONS)
def test_results_verify(make, question):
    assert_solved_again(make(question, **program_of(question)), **program_of(question))


@cases(
    "question",
    "board-kayles cycle(n) --terms 9",
    "small-kayles cycle(n) --terms 9 --misere",
    "walk path(n) --terms 3",
)
def test_the_terms_of_a_sequence_verify(make, question):
    report = rows("verify", make(f"sequence {question}", **BOARDS), **BOARDS)
    assert {line["status"] for line in report} == {"ok"} and "values" in {line["check"] for line in report}


@cases(
    "question, cells",
    ("solve hackenbush path(4) --position LRL --columns value", {"value": "1/2"}),
    ("solve hackenbush path(4) --position LRL --columns tree_size", {"tree_size": 7}),
    ("solve incidence star(3)", {"right_score": 0}),
    ("solve make-triangle complete(4)", {"outcome": "N"}),
    ("solve make-triangle complete(4)", {"outcome": "R"}),
)
def test_verify_finds_a_wrong_cell(make, question, cells):
    program = program_of(question)
    assert next(iter(cells)) in fault(forge(make(question, **program), 1, **cells), **program)


@cases(
    "question", "solve hackenbush grid(3,4) --columns value,outcome", "solve incidence grid(3,5) graphs(5)"
)
def test_a_stopped_run_goes_on_with_other_ranks(path, question):
    program = program_of(question)
    with Run(question, "-o", path, "--threads", 1, "--checkpoint-every", "0.02s", **program) as run:
        run.stop_at(checkpoint(path) / ("aid-values-0" if program is HACKENBUSH else "aid-table-0"))
    assert "going on" in sprague(question, "-o", path, "--threads", 1, ranks=3, **program).stderr
    assert checksum(path) == checksum_of(question, "--threads", 2, **program)


# ---- Promises ----


@cases(
    "question",
    "hackenbush graphs(0..4) trees(7)",
    "incidence graphs(0..5)",
    "board-kayles",
    "board-snort graphs(0..5)",
    "board-placement digraphs(3)",
    "sim graphs(4)",
    "make-triangle graphs(4)",
    "walk digraphs(3)",
    "subdivide graphs(3)",
)
def test_sound_rules_conform(question):
    assert " conforms on " in sprague(f"conform {question}", **program_of(question)).stdout


def test_conform_takes_a_position_and_parameters():
    assert " conforms on " in sprague("conform board-yashima graphs(4) --position 0,3", **BOARDS).stdout
    assert " conforms on " in sprague("conform numbered-if-odd graphs(5) --number 4", **BOARDS).stdout
    assert "not for sim" in refusal("conform sim --number 4", **BOARDS)


def test_conform_takes_positions_from_a_file():
    assert "with their positions" in refusal("conform board-yashima", **BOARDS)
    assert (
        "on 2 graphs" in sprague("conform board-yashima -", stdin="cycle(5) 0,2\nC~ 1,3\n", **BOARDS).stdout
    )


@cases(
    "game, promise",
    ("no-partizan-sum", "no games by themselves"),
    ("moving-ground", "changes the ground"),
    ("left-for-ever", "need not end"),
    ("numbered-if-odd", "with --number 3: the"),
    ("numbered-if-large", "grid(7,10)"),
    ("numbered-if-marked", "with --position"),
    ("numbered-if-one-way digraphs(4)", "renumbered"),
    ("numbered-score", "the answer changes"),
    ("deleting-start", "deletes a vertex at the start"),
    ("early-parameter", "uses a parameter in 'read_position'"),
    ("counted-board-sum", "cannot be a sum"),
    ("unscored", "only the moves of SPR_BOARD_SCORED"),
    ("valued-final", "must be SPR_BOARD_FINAL_MOVES"),
)
def test_a_broken_promise_is_named(game, promise):
    assert promise in failure(f"conform {game}", **BOARDS)


@cases(
    "number, message",
    *enumerate(
        ("mark 256", "a loop", "vertex 999", "no parameter 1", "1000000 points", "more than 256 vertices")
    ),
)
def test_a_move_past_a_limit_ends_the_run(number, message):
    assert message in failure(f"solve past-a-limit path(2) --limit-number {number}", **BOARDS)


def test_endless_play_gets_no_value():
    assert column("value", "solve left-for-ever path(2) --columns value", status=3, **BOARDS) == ["?"]


@cases(
    "flaw, message",
    ("no-moves", "needs its moves"),
    ("no-kind", "its kind"),
    ("snort", "already a game"),
    ("same-letters", "different letters"),
    ("spells-all", "the word all"),
    ("two-readers", "both letters and"),
    ("too-large", "most_vertices"),
    ("idle-ground", "no sum"),
    ("taken-name", "--threads is already an option"),
    ("stored-name", "--build is already an option"),
    ("twice", "two parameters"),
    ("out-of-range", "not from 1 to 5"),
)
def test_a_faulty_description_is_refused(flaw, message):
    assert message in failure("list games", env=environment(FLAW=flaw), **BOARDS)
