"""Help, lists, and what is said about a bad command line."""

import re
import shlex

from harness import cases, column, commands, refusal, sprague


@cases(
    "line, said",
    ("", "no command"),
    ("sequenze", "nearest is 'sequence'"),
    ("sequence graph-nim", "too few"),
    ("sequence graf-nim path(n)", "nearest is 'graph-nim'"),
    ("sequence graph-nim brom(n,2)", "nearest is 'broom'"),
    ("sequence graph-nim broom(n,2", "expected ',' or ')'"),
    ("sequence graph-nim broom(n)", "write broom(n,k)"),
    ("sequence graph-nim broom(3,2)", "the letter n"),
    ("sequence graph-nim tadpole(n,2001)", "too large"),
    ("sequence graph-nim tadpole(0,n)", "at least 1 vertex"),
    ("sequence graph-nim tadpole(17,n) --at 100001", "without a proof"),
    ("sequence graph-nim path(n) --by-period", "needs --format latex"),
    ("sequence graph-nim path(n) --by-period --format latex --terms 9", "cannot go with --terms"),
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
    ("sequence graph-nim tail(path(3),0..3,n)", "at tail(path(3),3,n): there is no vertex 3"),
    ("sequence graph-nim tail(edges:0-1,0-1,0,n)", "--simple"),
    ("sequence graph-nim tail(digraphs(2),0,n)", "is directed"),
    ("sequence graph-nim tail(grid(40,40),0,n)", "1000 vertices"),
    ("sequence graph-nim tail(connected(10),0,n)", "1000000 families"),
    ("sequence graph-nim double_broom(5000,n,5000)", "more smaller sequences"),
    ("sequence graph-nim bridge(path(2),0,path(2),0,0) --terms 2", "the letter n"),
    ("sequence graph-nim graphs(n) --terms 2", "many graphs"),
    ("sequence graph-nim connected(4)", "does not grow"),
    ("sequence graph-nim grid(n,n) --terms 1000", "too large"),
    ("sequence graph-nim wheel(n) --at 2", "begins at n = 3"),
    ("sequence node-kayles petersen(n,2) --terms 6", "at n = 4"),
    ("sequence snort path(n) --terms 3", "no Grundy values"),
    ("sequence graph-nim path(n) --time-each 1s", "--max-terms"),
    ("sequence graph-nim path(n) --format bfile", "--terms"),
    ("sequence graph-nim path(n) --where status=prooved", "nearest is 'proved'"),
    ("sequence graph-nim path(n) --where perod=1", "nearest is 'period'"),
    ("sequence graph-nim path(n) --count-by period --columns start", "--columns"),
    # Columns, tests and limits
    ("solve node-kayles path(3) --columns discrepancy", "solve graph-nim"),
    ("graphs path(3) --where grundy=0", "only for solve"),
    ("graphs path(3) --where edges", "expected a test"),
    ("graphs path(3) --where ''", "expected a test"),
    ("graphs path(3) --where edges=many", "character 7"),
    ("graphs path(3) --where edges=-99999999999999999999", "below 2^63"),
    ("graphs path(3) --where opposable=1", "yes or no"),
    ("graphs path(3) --count-by egdes", "edges"),
    ("graphs path(3) --count-by edges --columns edges", "cannot go with"),
    ("graphs path(3) --time-each soon", "90s"),
    ("graphs path(3) --time-each 0", "more than 0"),
    ("graphs path(100001)", "too large"),
    ("solve graph-nim path(3) --where outcome=W", "never 'W'"),
    ("solve graph-nim broom(n,2)", "sequence"),
    ("sequence col path(n)", "'solve'"),
    ("list games --format graph6", "graph6"),
    ("products path(2) path(2) --where product=strng", "nearest is 'strong'"),
    ("products path(2) path(2) --where product=all", "one product"),
    ("solve snort path(2) --where position=LB", "never 'LB'"),
    ("graphs path(2) --where graph=path(2..3)", "one graph"),
    # Positions and products
    ("solve snort path(3) --position ..", "3 vertices"),
    ("solve snort path(3) --position .Q.", "character 2"),
    ("solve snort path(21) --position all", "too large"),
    ("solve snort digraphs(2)", "directed"),
    ("solve snort path(3) --columns grundy", "isnort"),
    ("solve digraph-placement path(3)", "needs a position"),
    ("solve digraph-placement path(2) --position L.", "character 2"),
    ("solve graph-nim path(3) --position ...", "no position"),
    ("graphs digraphs(2) --columns opposable", "directed"),
    ("products path(2) digraphs(2)", "directed"),
    ("products path(2) graphs(10)", "too large"),
    ("products path(400) path(400)", "too large"),
    ("products - -", "once"),
    ("products path(2) path(2) --product strung", "strong"),
    ("products path(2) path(2) --product g1~h2", "expected g2 after 'g1~'"),
    ("products path(2) path(2) --product " + "(" * 500, "nesting"),
    # Values and the token games
    ("solve tron path(3)", "needs a position"),
    ("solve tron path(3) --position 1,1", "one vertex"),
    ("solve tron path(3) --position 0,3", "3 vertices"),
    ("solve tron path(3) --position L.R", "as in 0,3"),
    ("solve tron path(3) --position 0,-1", "as in 0,3"),
    ("solve tron path(257) --position 0,1", "too large"),
    ("solve yashima edges:0-1,0-1 --position 0,1", "--simple"),
    ("solve col path(257) --columns value", "too large"),
    ("solve col path(3) --columns different_colour", "yashima, tron"),
    ("solve graph-nim path(3) --columns value", "only for"),
    ("solve col path(3) --where value={1|", "character 4"),
    ("solve col path(3) --where mean>x", "unknown column 'x'"),
    ("solve col path(3) --where mean<>0", "!="),
    ("solve col path(3) --where kind=intger", "'integer'"),
    ("solve col path(3) --notation cgsuite", "columns value"),
    ("solve col path(3) --columns value --notation cgsweet", "cgsuite"),
    # The labeling games
    ("solve radio empty(2) --labels 0..3", "disconnected"),
    ("solve distance path(3) --labels 0..5 --gaps 1,2", "must not rise"),
    ("solve distance path(3)", "--labels 0..N"),
    ("solve radio path(3) --labels 0..5 --gaps 2", "only for the game distance"),
    ("solve edge-sum cycle(65)", "too large"),
    ("solve graceful complete(12)", "64 labels"),
    ("solve edge-sum path(3) --labels 1..10^9", "too large"),
    ("solve edge-sum path(3) --labels 1,2,2", "twice"),
    ("solve edge-sum path(3) --bias 0:1", "at least 1"),
    ("solve edge-sum path(3) --play achievment", "'achievement'"),
    ("solve edge-sum path(3) --where winner=alise", "alice"),
    ("solve edge-sum path(3) --circles 2", "link-smoothing"),
    ("solve edge-sum path(3) --columns outcome", "only for"),
    ("solve magic-edge edges:0-1,0-1", "--simple"),
    ("solve magic-edge path(3) --spaced", "weights"),
    ("solve snort path(3) --first bob", "labeling games"),
    # Times
    ("solve snort graphs(5) --time-limit 1-", "expected a time"),
    ("solve snort graphs(5) --time-limit 1:2:3:4", "expected a time"),
    ("solve snort graphs(5) --time-limit 1-2-3", "expected a time"),
    ("solve snort graphs(5) --time-limit :5", "expected a time"),
)
def test_bad_usage_names_the_cause(line, said):
    done = sprague(*shlex.split(line), status=2)
    assert said in done.stderr and done.stderr.count("\n") == 1 and not done.stdout


def test_options_stand_anywhere_until_two_dashes():
    assert column("n", "--terms=2", "SEQUENCE", "Graph-Nim", "--", "path(n)") == ["1", "2"]
    assert "'--terms'" in refusal("sequence graph-nim -- --terms")


@cases(
    "option, first, second",
    ("--columns", "edges", "vertices"),
    ("--count-by", "edges", "vertices"),
    ("--product", "tensor", "strong"),
)
def test_a_repeated_list_goes_on(option, first, second):
    question = ("products", "path(2)", "path(3)", option)
    assert sprague(*question, first, option, second).stdout == sprague(*question, f"{first},{second}").stdout


def test_help_covers_every_command():
    names = commands()
    assert {"sequence", "show", "list", "help"} <= set(names)
    for name in names:
        assert sprague("help", name).stdout.startswith(f"Usage: sprague {name} ")
        assert sprague(name, "--help").stdout == sprague("help", name).stdout
    assert re.match(r"sprague \d+\.\d+\.\d+", sprague("--version").stdout)


def test_lists():
    assert "graph-nim" in column("game", "list games")
    assert "broom(n,k)" in column("family", "list families")
    assert "saltus" in column("column", "list columns")
