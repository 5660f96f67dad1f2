"""Games of one's own, in programs on the library."""

import functools
import shutil
import subprocess

import harness
import pytest
from forgery import assert_solved_again, fault, forge, passed
from harness import BUILD, SANITIZED, TESTS, cases, column, environment, failure, refusal, rows, sprague
from runs import Run, checkpoint, checksum, checksum_of

OWN = {"program": BUILD / "tests" / "own_games"}
CHOMP = {"program": BUILD / "chomp"}
SOUND = ["my-kayles", "whole-kayles", "misere-kayles", "my-snort", "triangle", "chips", "vary"]
LARGE = ("grid(3,6)", "cycle(19)", "union(petersen(5,2),path(9))")


def mex(values):
    return min(set(range(len(values) + 1)) - set(values))


def misere_kayles(order, edges):
    @functools.cache
    def wins(left):
        near = [{v, *(a + b - v for a, b in edges if v in (a, b))} for v in left]
        return not left or any(not wins(left - taken) for taken in near)

    return "N" if wins(frozenset(range(order))) else "P"


def chips(order, edges):
    @functools.cache
    def value(heaps):
        open_edges = [edge for edge in edges if all(heaps[v] for v in edge)]
        return mex([value(tuple(n - (v in edge) for v, n in enumerate(heaps))) for edge in open_edges])

    return str(value(tuple(sum(v in edge for edge in edges) for v in range(order))))


def vary(order, edges):
    @functools.cache
    def value(left, last):
        degrees = {v: sum(v in edge and left >= set(edge) for edge in edges) for v in left}
        return mex([value(left - {v}, degree) for v, degree in degrees.items() if degree != last])

    return str(value(frozenset(range(order)), None))


@cases(
    "game, name, solve",
    ("misere-kayles", "outcome", misere_kayles),
    ("chips", "grundy", chips),
    ("vary", "grundy", vary),
)
def test_answers_are_those_of_the_rules(game, name, solve):
    found = rows("solve", game, "graphs(0..5)", "trees(7)", "--columns", name, **OWN)
    assert [row[name] for row in found] == [solve(*harness.decode_graph6(row["graph"])) for row in found]


@cases(
    "own, built_in, name",
    ("my-kayles", "node-kayles", "grundy"),
    ("whole-kayles", "node-kayles", "grundy"),
    ("my-snort", "snort", "outcome"),
)
def test_a_built_in_game_written_again_has_the_same_answers(own, built_in, name):
    graphs = ("graphs(0..7)", *(LARGE if name == "grundy" else ["grid(3,4)", "star(20)"]))
    assert column(name, "solve", own, *graphs, **OWN) == column(name, "solve", built_in, *graphs)


@cases(
    "own, built_in, name",
    ("my-kayles", "node-kayles", "grundy"),
    ("whole-kayles", "node-kayles", "grundy"),
    ("my-snort", "snort", "outcome"),
)
def test_misere_play_is_that_of_the_built_in_game(make, own, built_in, name):
    rest = "graphs(0..6) union(path(4),cycle(5)) --misere"
    assert column(name, f"solve {own} {rest}", **OWN) == column(name, f"solve {built_in} {rest}")
    assert_solved_again(make(f"solve {own} {rest} --columns {name},winning_move", **OWN), **OWN)


def test_a_misere_game_has_no_misere_form():
    assert "--misere is for" in refusal("solve misere-kayles path(3) --misere", **OWN)


def test_a_state_may_have_64_vertices_and_no_more():
    graphs = ("path(64)", "queen(8,8)", "complete(64)")
    assert rows("solve my-kayles", *graphs, **OWN) == rows("solve node-kayles", *graphs)
    assert "64 vertices" in refusal("solve my-kayles path(65)", **OWN)


def test_chomp_has_its_known_values():
    assert column("grundy", "solve chomp complete(1..7)", **CHOMP) == [str(n % 3) for n in range(1, 8)]
    for row in rows("solve chomp bipartite(1..8) --columns vertices,edges,grundy", **CHOMP):
        assert int(row["grundy"]) == int(row["vertices"]) % 2 + 2 * (int(row["edges"]) % 2)


def test_moves_have_the_names_that_the_game_gives():
    found = rows("solve triangle path(2..4) --columns outcome,winning_move", **OWN)
    assert [(row["outcome"], row["winning_move"]) for row in found] == [
        ("R", "R:0"),
        ("N", "L:0-2 R:0"),
        ("L", "L:0-2"),
    ]


def test_a_stopped_run_goes_on_with_other_ranks(path):
    question = ("solve", "chomp", "wheel(13)" if SANITIZED else "wheel(15)", "graphs(6)")
    with Run(*question, "-o", path, "--threads", 1, "--checkpoint-every", "0.05s", **CHOMP) as run:
        run.stop_at(checkpoint(path) / "aid-table-0")
    assert "going on" in sprague(*question, "-o", path, "--threads", 1, ranks=3, **CHOMP).stderr
    assert checksum(path) == checksum_of(*question, "--threads", 2, **CHOMP)


def test_other_rules_under_the_same_name_do_not_resume_a_file(path):
    question = ("solve", "chomp", "graphs(4)", "-o", path)
    sprague(*question, **CHOMP)
    renamed = {"env": environment(FIRST_NAME="chomp"), **OWN}
    assert "--force" in refusal(*question, **renamed)
    assert "is wrong" in failure("verify", path, **renamed)
    assert "program that adds that game" in sprague("verify", path, status=3).stdout


@cases("game", *SOUND)
def test_sound_rules_conform_and_verify(make, game):
    assert "conforms on 64 graphs" in sprague("conform", game, "graphs(0..5)", "trees(7)", **OWN).stdout
    assert_solved_again(make(f"solve {game} graphs(0..5) --columns outcome,winning_move", **OWN), **OWN)


@cases("question", "sequence chomp wheel(n) --terms 3", "solve chomp graphs(5) --count-by grundy")
def test_verify_covers_the_other_tables(make, question):
    assert set(column("status", "verify", make(question, **CHOMP), **CHOMP)) == {"ok"}


@cases(
    "game, move, message",
    ("my-kayles", "banana", "no legal move"),
    ("my-kayles", "L:20", "no legal move"),
    ("my-kayles", "41", "no legal move"),
    ("my-kayles", "none", "contradicts outcome"),
    ("my-snort", "20", "no legal move"),
    ("my-snort", "L:20 R:banana", "no legal move"),
    ("my-snort", "L:41 R:20", "no legal move"),
    ("my-snort", "R:20 L:20", "no legal move"),
    ("my-snort", "L:20", "contradicts outcome"),
    ("my-snort", "R:20", "contradicts outcome"),
)
def test_a_move_is_examined_even_in_a_row_that_is_not_solved_again(make, game, move, message):
    path = make(f"solve {game} star(3) --columns outcome,winning_move", **OWN)
    assert passed(path, "rows", **OWN) == ["1 consistent, with legal moves"]
    assert message in fault(forge(path, 1, graph="path(41)", winning_move=move), "--time-each", "1ms", **OWN)


@cases(
    "game, promise",
    ("numbered", "renumbered"),
    ("no-sum", "no games by themselves"),
    ("endless", "need not end"),
    ("one-ended", "only one of its ends"),
    ("counted-sum", "cannot be SPR_IMPARTIAL_SUM"),
    ("impartial-final", "must be SPR_PARTIZAN"),
)
def test_a_broken_promise_is_named(game, promise):
    assert promise in failure("conform", game, **OWN)


def test_endless_play_gets_no_answer():
    assert column("grundy", "solve endless path(3) --memory 64M", status=3, **OWN) == ["?"]


@cases("name", "snort", "whole-kayles", "My game", "")
def test_a_bad_name_is_refused(name):
    assert "game" in failure("list games", env=environment(FIRST_NAME=name), **OWN)


def test_only_added_games_conform():
    assert "'verify'" in refusal("conform snort")
    assert column("game", "list games", **CHOMP) == [*column("game", "list games"), "chomp"]


# What a program for release 1.0.0 may do, and the layout that its binary has.
FIRST_RELEASE = """
#include <assert.h>
#include <sprague.h>
static_assert(sizeof(spr_state) == 600 && offsetof(spr_state, marks) == 536, "the state");
static_assert(sizeof(spr_ruleset) == 5 * sizeof(void *) && SPR_MISERE == 3, "the stride of rulesets");
static void moves(const spr_state *now, spr_mover *mover) { spr_move(mover, now, "%u", now->order); }
int main(int argc, char **argv) {
    static const spr_ruleset game = {"mine", "what it is", SPR_IMPARTIAL, moves, NULL};
    switch (game.kind) {
    case SPR_IMPARTIAL: case SPR_IMPARTIAL_SUM: case SPR_PARTIZAN: case SPR_MISERE: break;
    }
    return spr_main(argc, argv, &game, 1);
}
"""


@cases("compiler, language", ("cc", "c"), ("c++", "c++"))
def test_a_program_for_the_first_release_builds_without_warnings(compiler, language):
    if not shutil.which(compiler):
        pytest.skip(f"there is no {compiler}")
    flags = ("-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{TESTS.parent / 'include'}")
    subprocess.run([compiler, *flags, "-x", language, "-"], input=FIRST_RELEASE, text=True, check=True)


def test_a_result_file_of_the_first_release_verifies():
    assert_solved_again(TESTS / "own" / "release_1_0_0.h5", **OWN)
