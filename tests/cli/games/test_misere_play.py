"""--misere from outside: that it reaches every command, and never mixes with normal play."""

from forgery import assert_solved_again, fault, forge, forge_question, left_out
from harness import cases, column, refusal, rows, sprague
from runs import Run, checkpoint, checksum_of


@cases(
    "question",
    "graph-nim graphs(4) --columns grundy,discrepancy",
    "node-kayles graphs(5) --columns grundy",
    "arc-kayles graphs(5) --columns grundy",
    "isnort graphs(3) --position all --columns grundy",
    "snort graphs(3) --position all --columns outcome",
    "col graphs(3) --position all --columns outcome",
    "digraph-placement digraphs(3) --position LRL --columns outcome",
    "yashima connected(4) --position all --columns outcome",
    "tron connected(4) --position all --columns outcome",
    "clobber connected(3) --position all --columns outcome",
    "domineering grid(1..2,1..3) --position all --columns outcome",
    "partizan-arc-kayles graphs(3) --position all --columns outcome",
    "magic-edge path(3..4) cycle(4) --columns winner",
)
def test_moves_and_answers_pass_verify(make, question):
    assert_solved_again(make(f"solve {question},winning_move,winning_moves --misere"))
    assert_solved_again(make(f"moves {question},wins --misere"))


def test_a_player_without_a_move_wins():
    (row,) = rows("solve graph-nim empty(2) --misere --columns grundy,outcome,winning_move")
    assert list(row.values())[1:] == ["1", "N", "none"]
    assert "You win." in sprague("play node-kayles path(4) --misere", stdin="1\n").stdout


def test_misere_achievement_is_avoidance():
    question = "solve edge-sum connected(4) --labels 1..4 --play"
    assert (
        rows(question, "achievement", "--misere")
        == rows(question, "avoidance")
        != rows(question, "achievement")
    )


def test_every_game_of_a_question_is_misere():
    wanted = column("grundy", "solve node-kayles graphs(5) --misere")
    assert wanted != column("grundy", "solve node-kayles graphs(5)")
    for question in ("graphs", "solve snort", "solve node-kayles"):
        found = column("node_kayles.grundy", f"{question} graphs(5) --misere --columns node_kayles.grundy")
        assert found == wanted


def test_a_sequence_is_searched_and_has_no_period(make):
    path = make("sequence graph-nim path(n) --misere --terms 14")
    assert [int(row["n"]) - 1 for row in rows("show", path) if row["grundy"] == "0"] == [1, 4, 9, 12]
    assert left_out(path) == ""
    assert "7" in fault(forge(path, grundy=7))
    assert column("status", "sequence graph-nim path(n) --misere --time-each 100ms", status=3) == ["open"]


def test_verify_tells_the_two_kinds_of_play_apart(make):
    path = make("solve arc-kayles grid(2,2) --misere")
    assert "grundy" in fault(forge_question(path, " --misere", ""))


def test_threads_ranks_and_checkpoints(tmp_path):
    """Lemoine and Viennot found the value 1 for misère Cram on 5x7."""
    question, path = "solve arc-kayles grid(5,7)", tmp_path / "a.h5"
    with Run(question, "--misere", "-o", path, "--threads", 1, "--checkpoint-every", "20ms") as run:
        run.stop_at(checkpoint(path) / "aid-tree-0")
    assert "--misere" in refusal(question, "-o", path)
    assert column("grundy", question, "--misere", "-o", path, ranks=2)[0] == "1"
    small = "solve snort grid(4,5) path(21) --misere"
    assert checksum_of(small, "--threads", 1) == checksum_of(small, "--threads", 3)


@cases(
    "question, cause",
    ("solve snort path(3) --columns value", "for normal play"),
    ("solve snort path(3) --columns response_pairs", "for normal play"),
    ("solve graph-nim path(3) --columns col.temperature", "for normal play"),
    ("solve snort path(3) --certificate /dev/null", "for normal play"),
    ("solve link-smoothing path(3)", "last move wins"),
    ("solve graceful path(3)", "last move wins"),
    ("graphs path(3)", "needs a column"),
    ("value 1", "not an option"),
)
def test_refusals(question, cause):
    assert cause in refusal(question, "--misere")
