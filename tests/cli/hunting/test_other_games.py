"""Columns of several games in one pass, against a pass for each."""

from forgery import assert_solved_again, fault, forge
from harness import BRIEF, cases, column, refusal, rows, sprague
from runs import checksum_of

COLUMNS = [
    "graph_nim.grundy",
    "graph_nim.winning_move",
    "graph_nim.discrepancy",
    "node_kayles.grundy",
    "arc_kayles.outcome",
    "snort.value",
    "snort.temperature",
    "col.value",
    "col.winning_move",
    "isnort.grundy",
    "link_smoothing.outcome",
    "graceful.winner",
]


def alone(name, graphs, *options):
    game, own = name.split(".")
    return column(own, "solve", game.replace("_", "-"), graphs, "--columns", own, *options)


@cases("question", "graphs", "solve snort", "solve arc-kayles")
def test_each_game_answers_as_it_does_alone(make, question):
    path = make(f"{question} connected(2..5) --columns", ",".join(COLUMNS))
    found = rows("show", path)
    for name in COLUMNS:
        assert [row[name] for row in found] == alone(name, "connected(2..5)"), name
    assert_solved_again(path)
    assert "isnort.grundy is 9" in fault(forge(path, **{"isnort.grundy": 9}))


def test_threads_and_ranks_agree():
    question = (
        "graphs graphs(7) --where",
        "snort.outcome != col.outcome",
        "--count-by",
        "graph_nim.grundy xor node_kayles.grundy,col.mean",
    )
    assert (
        checksum_of(*question, "--threads", 1)
        == checksum_of(*question, "--threads", 4)
        == checksum_of(*question, ranks=3)
    )


def test_values_of_two_games_are_compared_as_games(make):
    both = rows(
        "solve snort path(1..4) --position all --columns",
        "value,col.value,more=value>=col.value,same=col.value=value",
    )
    asked = [f"{row['value']} {sign} {row['col.value']}" for row in both for sign in (">=", "==")]
    assert [row[name] for row in both for name in ("more", "same")] == column(
        "value", "value -", stdin="\n".join(asked)
    )
    assert_solved_again(
        make("solve snort path(3) --position all --columns v=col.value --where value<>col.value")
    )


def test_the_position_and_the_options_carry_over():
    assert column("yashima.value", "solve tron cycle(5) --position all --columns yashima.value") == alone(
        "yashima.value", "cycle(5)", "--position", "all"
    )
    assert column(
        "edge_sum.winner", "solve graceful trees(2..6) --first bob --columns edge_sum.winner"
    ) == alone("edge_sum.winner", "trees(2..6)", "--first", "bob")
    assert column(
        "link_smoothing.outcome", "solve snort multigraphs(4) --columns link_smoothing.outcome"
    ) == alone("link_smoothing.outcome", "multigraphs(4)")


def test_a_product_can_be_played_on(make):
    found = rows("products graphs(3) path(2..3) --columns opposable,snort.outcome,node_kayles.grundy")
    assert all(
        row["snort.outcome"] == "P" and row["node_kayles.grundy"] == "0"
        for row in found
        if row["opposable"] == "yes"
    )
    assert {row["snort.outcome"] for row in found} == {"N", "P"}
    assert_solved_again(make("products graphs(3) path(2) --columns snort.outcome,node_kayles.grundy"))


def test_moves_have_the_names_of_a_file():
    (row,) = rows(
        "graphs - --columns node_kayles.winning_move,arc_kayles.winning_move",
        stdin="source,target\na,b\nb,c\n",
    )
    assert list(row.values())[1:] == ["b", "a-b"]


def test_a_second_game_obeys_time_each_and_may_outlast_the_first_effort():
    (row,) = rows("solve snort grid(7,7) --columns outcome,graph_nim.grundy --time-each", BRIEF, status=3)
    assert (row["outcome"], row["graph_nim.grundy"]) == ("N", "?")
    assert column("arc_kayles.grundy", "solve snort grid(5,5..6) --columns arc_kayles.grundy") == ["0", "2"]
    assert sprague("solve snort grid(9,9) --columns graph_nim.grundy --time-limit 0.2s", status=1)


@cases(
    "question, cause",
    ("graphs path(3) --columns clobber.outcome", "needs a position"),
    ("graphs path(3) --columns snort.edges", "of no game"),
    ("graphs path(3) --columns snort.winning_moves", "use 'solve snort'"),
    ("graphs edges:0-1,0-1 --columns graph_nim.grundy", "--simple"),
    ("solve col edges:0-1 --position LR --columns digraph_placement.outcome", "as arcs"),
    ("graphs digraphs(2) --columns snort.outcome", "directed"),
    ("graphs path(300) --columns snort.outcome,col.value", "256 vertices"),
    ("solve tron path(3) --position 0,1 --columns snort.outcome", "position"),
    ("moves snort path(3) --columns col.outcome", "without --after"),
)
def test_what_another_game_cannot_do_is_refused(question, cause):
    assert cause in refusal(question)
