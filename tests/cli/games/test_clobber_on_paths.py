"""Clobber on paths, which has a search of its own, with each way of running it."""

import subprocess

from harness import BUILD, cases, column, rows, sprague

RANDOM = "LRRLRLLLRLRRLRLRRRLLRLLRRLRLLLRRLRLRRLLRLRRRLRLL"


def question(board, columns="outcome"):
    return f"solve clobber path({len(board)}) --position {board} --columns {columns}"


@cases("options, ranks", ("--threads 3", 0), ("--threads 1", 3), ("--memory 4M", 0))
def test_the_way_of_running_changes_no_winning_move(options, ranks):
    asked = question(RANDOM, "outcome,winning_move")
    assert rows(f"{asked} {options}", ranks=ranks) == rows(f"{asked} --threads 1")


@cases("board", "LR" * 11, "LLR" * 8, "LLRR" * 6, RANDOM[:24], f"{RANDOM[:14]}.{RANDOM[30:42]}")
def test_the_checker_accepts_each_outcome(tmp_path, board):
    (outcome,) = column("outcome", question(board), "--certificate", tmp_path / "proof")
    checked = subprocess.run([BUILD / "sprague-check", tmp_path / "proof"], capture_output=True, check=True)
    assert checked.stdout.decode().split()[-2:] == [board, f"outcome={outcome}"]


def test_a_board_and_its_negative_cancel():
    negative = RANDOM.translate(str.maketrans("LR", "RL"))
    assert column("outcome", question(f"{RANDOM}.{negative[::-1]}.{'LR' * 3}")) == ["P"]


def test_a_row_that_takes_too_long_is_given_up():
    given_up = sprague(question("LR" * 128), "--time-each", "100ms", status=3)
    assert given_up.stdout.split()[-1] == "?"
