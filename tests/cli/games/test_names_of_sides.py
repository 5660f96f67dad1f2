"""A vertex may be called by the letter of a side, in the game that has that side and in any other."""

from forgery import passed
from harness import cases, column, refusal, sprague


@cases(
    "game, move",
    ("node-kayles", "D"),
    ("node-kayles", "L"),
    ("graph-nim", "D:S"),
    ("arc-kayles", "D-S"),
    ("colouring --colours 3", "D=1"),
    ("mb-domination", "D"),
    ("mb-domination", "S:D"),
    ("snort", "R:L"),
)
def test_a_letter_is_a_vertex_unless_it_names_the_mover(make, tmp_path, game, move):
    (tmp_path / "g.csv").write_text("source,target\nA,B\nB,D\nD,S\nS,L\nL,M\nM,C\n")
    question = (f"solve {game}", tmp_path / "g.csv", "--columns", "winning_move,winning_moves")
    assert passed(make(*question, "--after", move), "answers")
    assert "'D'" not in " ".join(column("move", f"moves {game}", tmp_path / "g.csv"))


def test_a_stored_position_is_drawn_with_its_claims(make):
    assert (
        'label="0 S"'
        in sprague("show", make("solve mb-domination path(5) --after S:0"), "--format=dot").stdout
    )


@cases(
    "question",
    "solve snort path(3) --where outcome=S",
    "solve mb-domination path(3) --where outcome=L",
    "graphs path(3) --where mb_domination.outcome=R",
)
def test_an_outcome_has_the_letters_of_its_own_game(question):
    assert "never" in refusal(question)
