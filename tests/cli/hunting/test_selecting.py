"""--top, --per and --limit: against sorting all the rows, and in every kind of run."""

import itertools
import subprocess
from fractions import Fraction

from forgery import assert_solved_again, drop_row, fault, forge_table, verified
from harness import BRIEF, cases, column, command, facts, refusal, rows, sprague
from runs import Run, checkpoint, checksum, checksum_of, shards

SELECTIONS = [
    ("solve graph-nim graphs(1..6)", "grundy", 7, "grundy", ""),
    ("solve graph-nim graphs(2..6)", "grundy,edges,bipartite,x=-grundy/vertices", 2, "x", "bipartite,edges"),
    ("solve snort connected(5)", "outcome,temperature", 3, "temperature", "outcome"),
    ("solve tron path(3..4) --position all", "outcome,mean", 4, "mean", ""),
    ("moves node-kayles grid(2,3..5)", "grundy,wins", 2, "grundy", "wins"),
    ("graphs graphs(5) cycle(3..9)", "girth,regular", 3, "girth", "regular"),
    ("products graphs(3) graphs(3)", "edges,opposable", 2, "edges", "product"),
    ("sequence graph-nim broom(n,0..30)", "start,period", 2, "start", "period"),
    ("sequence graph-nim path(n) cycle(n) --terms 90", "grundy", 5, "grundy", "family"),
]


def value_of(cell):
    try:
        return Fraction(cell)
    except ValueError:
        return float(cell) if cell == "inf" else cell


def options_for(columns, top, by, per):
    return ("--columns", columns, "--top", top, "--by", by, *(("--per", per) if per else ()))


@cases("question, columns, top, by, per", *SELECTIONS)
def test_the_top_rows_are_those_that_sorting_gives(make, tmp_path, question, columns, top, by, per):
    def group(row):
        return [value_of(row[name]) for name in per.split(",") if name]

    ordered = sorted(rows(question, "--columns", columns), key=lambda row: (group(row), -value_of(row[by])))
    wanted = [row for _, alike in itertools.groupby(ordered, group) for row in list(alike)[:top]]
    options = options_for(columns, top, by, per)
    assert rows(question, *options) == rows(question, *options, "--threads", 3) == wanted
    every = make(question, "--columns", columns)
    assert rows("show", every, *options[2:]) == wanted
    path = make(question, *options)
    assert rows("show", path) == wanted
    assert any("the best rows" in line["detail"] for line in verified(path))
    sprague("merge", *shards(tmp_path, (question, *options), 3), "-o", tmp_path / "merged.h5")
    assert checksum(tmp_path / "merged.h5") == checksum(path)
    assert "belongs here" in fault(drop_row(path, len(wanted)))


@cases(
    "question",
    "solve graph-nim graphs(1..6) --where grundy>7",
    "moves node-kayles path(3..14) --where wins",
    "products graphs(3) graphs(2) --where opposable",
    "sequence graph-nim broom(n,0..40) --where start>170",
    "sequence graph-nim path(n) cycle(n) --terms 9",
)
def test_a_limit_gives_the_first_rows(make, tmp_path, question):
    every = rows(question)
    assert len(every) > 11 and rows(question, "--limit", 10**6) == every
    assert rows("show", make(question), "--limit", 11) == every[:11]
    assert rows(question, "--limit", 11, "--threads", 3) == every[:11]
    path = make(question, "--limit", 11)
    assert rows("show", path) == every[:11] and {line["status"] for line in verified(path)} == {"ok"}
    sprague("merge", *shards(tmp_path, (question, "--limit", 11), 3), "-o", tmp_path / "merged.h5")
    assert checksum(tmp_path / "merged.h5") == checksum(path)
    assert fault(drop_row(path, 11))


@cases("selection", "--top 4 --by grundy --per edges", "--where grundy>11 --limit 30")
def test_ranks_select_the_same_rows(selection):
    question = f"solve graph-nim graphs(7) trees(13..14) {selection}"
    assert checksum_of(question, ranks=3) == checksum_of(question, "--threads", 1)


def test_a_limit_ends_a_run_that_would_take_days(make):
    assert_solved_again(make("solve snort graphs(12) --where outcome=N --limit 3"))
    assert len(rows("graphs geng(14,-c) --where edges>13 --limit 2")) == 2
    assert len(rows("solve snort path(1..3) queen(30,30) --limit 3", ranks=2)) == 3
    assert len(rows("sequence graph-nim path(n) --terms 10^18 --where grundy=8 --limit 4")) == 4
    assert column("value", "value 1 2 {1|0} --limit 2") == ["1", "2"]


def test_a_limit_ends_an_endless_pipe_and_never_meets_a_later_fault(path):
    with subprocess.Popen(["yes", "Bw"], stdout=subprocess.PIPE) as endless:
        done = subprocess.run(
            command("graphs - --limit 5 -o", path), stdin=endless.stdout, capture_output=True, timeout=60
        )
        endless.kill()
    assert done.returncode == 0 and len(rows("show", path)) == 5
    assert len(rows("graphs - --limit 2", stdin="Bw\nBw\nnonsense(\n")) == 2


def test_a_file_that_a_limit_has_cut_short_is_known_again(tmp_path, path):
    (tmp_path / "in.g6").write_text("Bw\n" * 20000)
    sprague("graphs", tmp_path / "in.g6", "--limit", 2, "-o", path)
    assert "already" in sprague("graphs", tmp_path / "in.g6", "--limit", 2, "-o", path).stdout
    (tmp_path / "in.g6").write_text("Bg\n" * 20000)
    assert "other input" in refusal("graphs", tmp_path / "in.g6", "--limit", 2, "-o", path)


def test_a_row_that_might_belong_is_shown_and_one_that_cannot_is_no_failure(make, tmp_path):
    question = ("solve graph-nim path(2) grid(7,7) path(3..4) --columns grundy --time-each", BRIEF)
    assert column("grundy", *question, "--top", 2, "--by", "grundy", status=3) == ["3", "2", "?"]
    assert column("grundy", *question, "--top", 2, "--by", "-edges") == ["1", "2"]
    assert column("grundy", *question, "--top", 1, "--by", "edges", status=3) == ["?"]
    assert column("grundy", *question, "--where", "grundy>1", "--limit", 1, status=3) == ["?", "2"]
    assert column("grundy", *question, "--limit", 1) == ["1"]
    for options in (
        ("--top", 2, "--by", "grundy"),
        ("--top", 2, "--by", "-edges"),
        ("--where", "grundy>1", "--limit", 1),
    ):
        whole = make(*question, *options, status=(0, 3))
        parts = shards(tmp_path, (*question, *options, "--force"), 2, status=(0, 3))
        sprague("merge", *parts, "-o", tmp_path / "merged.h5", "--force", status=(0, 3))
        assert checksum(tmp_path / "merged.h5") == checksum(whole)
        assert facts(tmp_path / "merged.h5")["unanswered"] == facts(whole)["unanswered"]
        assert verified(whole)


@cases("selection", "--top 3 --by grundy --per max_degree", "--where grundy>9,vertices>15 --limit 9000")
def test_a_stopped_run_keeps_what_it_has_selected(path, selection):
    question = f"solve graph-nim trees(13..17) {selection}"
    with Run(question, "-o", path, "--threads", 1, "--checkpoint-every", "50ms") as run:
        run.stop_at(checkpoint(path) / "rows-000002")
    assert "going on" in sprague(question, "-o", path).stderr
    assert checksum(path) == checksum_of(question)


def test_verify_notices_rows_out_of_order(make):
    path = make("solve graph-nim graphs(5) --top 4 --by grundy")
    assert "order" in fault(
        forge_table(path, lambda columns: [cells.reverse() for cells in columns.values()])
    )


def test_memory_bounds_the_rows_that_are_kept():
    assert len(rows("graphs graphs(9) --top 5 --by edges --memory 5M")) == 5
    assert "--top" in refusal("graphs graphs(9) --top 1000000 --by edges --memory 5M")


@cases(
    "options, cause",
    ("--top 3", "needs --by"),
    ("--by edges", "needs --top"),
    ("--per edges --limit 2", "needs --top"),
    ("--top 0 --by edges", "--top"),
    ("--top 1 --by outcome", "is text"),
    ("--top 1 --by edges,grundy", "one expression"),
    ("--top 1 --by edges --limit 1", "not both"),
    ("--limit 1 --count-by edges", "cannot go with --limit"),
    ("--limit 1 --certificate proof.txt", "cannot go with"),
)
def test_what_makes_no_sense_is_refused(options, cause):
    assert cause in refusal(f"solve graph-nim path(3) {options}")


@cases("game", "snort", "clobber", "digraph-placement", "partizan-arc-kayles", "domineering", "tron")
@cases("selection", "--limit 3", "--top 3 --by mean")
def test_verify_takes_all_positions_in_the_order_of_the_run(make, game, selection):
    assert_solved_again(make(f"solve {game} grid(2,2) --position all {selection}"))


@cases("clause", "--columns grundy,n/grundy", "--where n/grundy>1", "--top 2 --by n/grundy")
def test_verify_accepts_terms_whose_formula_has_no_value(make, clause):
    assert verified(make(f"sequence graph-nim path(n) --terms 5 {clause}", status=3))


@cases("by", "n", "-n", "grundy*40-n", "abs(n-700)", "min(n,900)+grundy")
def test_terms_are_ranked_by_a_formula_that_rises_or_falls(by):
    question = (
        "sequence graph-nim path(n) broom(3,n) --top 5 --per n%2 --terms 2000 --columns",
        f"x={by}",
        "--by",
    )
    at_once, one_by_one = (
        [(row["family"], row["n"]) for row in rows(*question, x)] for x in ("x", "x+n*n-n*n")
    )
    assert at_once == one_by_one
    assert len(rows("sequence graph-nim path(n) --terms 10^15 --top 2 --by", by)) == 2
