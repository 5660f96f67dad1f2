"""Help, lists, and what is said about a bad command line."""

import re
import shlex

import pytest
from harness import column, sprague


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "no command"),
        ("sequenze", "nearest is 'sequence'"),
        ("sequence graph-nim", "too few"),
        ("sequence graf-nim path(n)", "nearest is 'graph-nim'"),
        ("sequence graph-nim brom(n,2)", "nearest is 'broom'"),
        ("sequence graph-nim broom(n,2", "expected ',' or ')'"),
        ("sequence graph-nim broom(n)", "write broom(n,k)"),
        ("sequence graph-nim broom(3,2)", "the letter n"),
        ("sequence graph-nim spider(n,n)", "no period can be proved"),
        ("sequence graph-nim g6:DhC", "does not grow"),
        ("sequence graph-nim broom(n,edges:0-1)", "must be a number"),
        ("sequence graph-nim broom(n,-1)", "not negative"),
        ("sequence graph-nim broom(n,5..2)", "5..2 is empty"),
        ("sequence graph-nim broom(n,2..5:0)", "step of 0"),
        ("sequence graph-nim tadpole(n,2..5)", "at tadpole(n,2)"),
        ("sequence graph-nim broom(n,100001)", "too large"),
        ("sequence graph-nim broom(n,99999999999999999999)", "too large"),
        ("sequence graph-nim spider(1..999,1..999,1..999,n)", "too large"),
        ("sequence graph-nim cycle(n) --at 2", "begins at n = 3"),
        ("sequence graph-nim path(n) --at 10^19", "too large"),
        ("sequence graph-nim path(n) --at 1 --terms 1", "not both"),
        ("sequence graph-nim path(n) --terms", "needs a value"),
        ("sequence graph-nim path(n) --term 5", "nearest is 'terms'"),
        ("sequence graph-nim path(n) --threads 0", "at least 1"),
        ("sequence graph-nim path(n) --memory 4", "unit"),
        ("sequence graph-nim path(n) --columns perod", "nearest is 'period'"),
        ("sequence graph-nim path(n) --format xml", "--format 'xml'"),
        ("sequence graph-nim path(n) --info", "not an option of 'sequence'"),
        ("sequence graph-nim path(n) --checkpoint-every 10m", "needs -o"),
        ("sequence graph-nim path(n) --columns --stats", "needs a value"),
        ("sequence graph-nim path(n) --columns=--stats", "unknown column"),
        ("show missing.h5", "No such file"),
        ("list games more", "too many"),
    ],
)
def test_bad_usage_names_the_cause(line, said):
    done = sprague(*shlex.split(line), status=2)
    assert said in done.stderr and done.stderr.count("\n") == 1 and not done.stdout


def test_options_stand_anywhere_until_two_dashes():
    assert column("n", "--terms=2", "SEQUENCE", "Graph-Nim", "--", "path(n)") == ["1", "2"]
    assert "'--terms'" in sprague("sequence", "graph-nim", "--", "--terms", status=2).stderr


@pytest.mark.parametrize(
    ("option", "first", "second"),
    [
        ("--columns", "edges", "vertices"),
        ("--count-by", "edges", "vertices"),
        ("--product", "tensor", "strong"),
    ],
)
def test_a_repeated_list_goes_on(option, first, second):
    question = ("products", "path(2)", "path(3)", option)
    assert sprague(*question, first, option, second).stdout == sprague(*question, f"{first},{second}").stdout


def test_help_covers_every_command():
    listing = sprague("help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    names = [line.split()[0] for line in listing.splitlines()]
    assert {"sequence", "show", "list", "help"} <= set(names)
    for name in names:
        assert sprague("help", name).stdout.startswith(f"Usage: sprague {name} ")
        assert sprague(name, "--help").stdout == sprague("help", name).stdout
    assert re.match(r"sprague \d+\.\d+\.\d+", sprague("--version").stdout)


def test_lists():
    assert "graph-nim" in column("game", "list", "games")
    assert "broom(n,k)" in column("family", "list", "families")
    assert "saltus" in column("column", "list", "columns")
