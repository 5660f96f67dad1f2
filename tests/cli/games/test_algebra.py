"""Atomic weights, reduced forms, cooling and heating, and CGSuite's spellings of them."""

import re

from forgery import assert_solved_again, fault, forge, left_out
from harness import cases, column, refusal, rows, sprague

NEW = "all_small,atomic_weight,reduced,birthday"
GAMES = ("3", "-5/8", "v3*2", "{^^*|vv*}", "{2|1||1/4}", "{1*|*,{2|-3}}", "Tiny(1)")

RESULTS = {
    "Cool({3|1},1)": "2*",
    "Cool({3|1},9/8)": "2",
    "Cool(^,0)": "^",
    "Cool(*,-1/2)": "{1/2|-1/2}",
    "Cool(3/4,-1/4)": "3/4*",
    "Cool(7,-1/2)": "7",
    "Freeze(3/4)": "3/4",
    "Freeze(1+Tiny(1))": "{1|{1|0}}",
    "Heat(3/4,5)": "3/4",
    "Heat({1|0},1*)": "{2*|-1*}",
    "Heat({5|4},-9)": "0",
    "g := {3|1}; g.Freeze": "2*",
    "g := ^; g := g+g; g.AtomicWeight();": "2",
    "g := {1|0}.Heat(1)": "{2|-1}",
    "a={4|0}; a.Cool(a.Temperature - 1).Freeze().Heat(2) == a": "yes",
    "-{3|1}.Temperature": "-1",
    "2*.Heat(1)": "{3|1}",
    "mean=3; mean.Mean": "3",
    "2.Tiny + 2.Miny": "0",
    "^.Pow(2) - ^<2> + ^.PowTo(1+2) - ^[3]": "0",
    "((1/2).IsNumber)": "yes",
    "(1/2).IsInteger": "no",
    "^2000000*77777.AtomicWeight": "2000000",
    "*4294967295.IsAllSmall": "yes",
    "(1^5000).Birthday": "5002",
    "(1*5000).Cool(1) + *5000.Freeze.ReducedCanonicalForm": "1",
    "{0,*1023|0}.AtomicWeight - {0,*7|0}.AtomicWeight": "0",
}


def values(*expressions):
    return column("value", "value -", stdin="\n".join(expressions))


def test_functions_and_methods():
    assert dict(zip(RESULTS, values(*RESULTS), strict=True)) == RESULTS


def test_every_column_is_a_function_and_a_method():
    names = "value outcome kind integer_pair temperature mean left_stop right_stop left_integer_stop"
    names += " right_integer_stop thermograph subvalues birthday all_small reduced"
    spellings = [(name, name) for name in names.split()]
    spellings += [(name, name.title().replace("_", "")) for name in names.split()]
    spellings += [("value", "CanonicalForm"), ("outcome", "OutcomeClass"), ("all_small", "IsAllSmall")]
    spellings += [("reduced", "ReducedCanonicalForm")]
    table = rows("value -", "--columns", names.replace(" ", ","), stdin="\n".join(GAMES))
    for template in ("({0}).{1}", "g := {0}; g.{1}();", "{1}({0})"):
        found = values(*(template.format(game, method) for game in GAMES for _, method in spellings))
        assert found == [row[name] for row in table for name, _ in spellings]


@cases(
    "text, place, cause",
    ("*.Cool(-1)", 3, "above -1"),
    ("Cool(*,^)", 1, "only by a number"),
    ("*.Cool", 7, "expected '('"),
    ("*.Freeze(1)", 10, "expected ')'"),
    ("Tiny(1).AtomicWeight", 9, "not all-small"),
    ("*.Frieze", 3, "unknown method"),
    ("1/2.Mean", 1, "brackets"),
    ("-1.Temperature", 1, "brackets"),
    ("3+-1.Mean", 2, "brackets"),
    ("-*.IsAllSmall", 4, "last step"),
    ("(*.Kind)+1", 4, "last step"),
    ("g := *.Kind", 8, "last step"),
    ("g := {g|}", 7, "loopy"),
    ("1;2", 3, "only definitions"),
    ("g1={1|0};", 10, "expected a value"),
    ("^.Pow(1/2)", 3, "integers"),
    ("*5000.Heat(1)", 7, "overflow"),
    ("(-9223372036854775808).Birthday", 24, "overflow"),
    ("*.Cool(" * 5000, 7001, "nested too deeply"),
    ("+-" * 5000, 2001, "nested too deeply"),
    ids=lambda each: str(each)[:20],
)
def test_a_bad_call_is_pointed_at(text, place, cause):
    message = refusal("value", "--", text)
    assert re.search(rf"character {place}\b", message) and cause in message


def test_what_is_no_game_has_no_columns():
    assert "has no reduced" in refusal("value 1>0 --columns reduced")
    assert "has no mean" in refusal("value *.Kind --columns mean")
    assert "gives no game" in refusal("value 1 --where value=*.Kind")


def test_deep_and_wide_forms_take_little_time():
    deep = "g0=^^*;" + "".join(f"g{n}={{g{n - 1}|vv*}};" for n in range(1, 1500))
    wide = "g := " + "".join(f"+-{2**n}" for n in range(50)) + ";"
    assert values(
        f"{deep} g1499.Heat(1).Cool(1) == g1499",
        f"{deep} g1499.AtomicWeight + (-g1499).AtomicWeight",
        f"{wide} (g+*).Reduced.Heat(3).Cool(3) == g",
    ) == ["yes", "0", "yes"]


@cases("limit, lack", ("--time-each 50ms", "time"), ("--memory 8M", "memory"))
def test_limits_stop_an_operator(limit, lack):
    done = sprague(f"value *1000.Heat(1) *.Heat(1) {limit}", status=3)
    assert f"out of {lack}" in done.stderr and done.stdout.endswith("\t?\n*.Heat(1)\t{1|-1}\n")


@cases(
    "test, kept",
    ("atomic_weight<0", ["v3*2"]),
    ("atomic_weight<>0", ["{^^*|vv*}"]),
    ("atomic_weight!=-3", [game for game in GAMES if game != "v3*2"]),
    ("atomic_weight!=undefined", ["v3*2", "{^^*|vv*}"]),
    ("value>atomic_weight", ["v3*2"]),
    ("reduced=0,not all_small", ["Tiny(1)"]),
    ("reduced=value", ["3", "-5/8", "{2|1||1/4}"]),
    ("reduced=Heat(3,1)", ["3"]),
)
def test_tests_compare_games(test, kept):
    assert column("expression", "value -", "--where", test, stdin="\n".join(GAMES)) == kept


def test_notations_and_latex():
    question = "value {{3*|2}|*} {^^*|vv*} --columns atomic_weight,reduced"
    assert column("reduced", question, "--notation", "cgsuite") == ["{3|2||0}", "0"]
    latex = sprague(question, "--format", "latex").stdout
    assert r"& undefined & $\{\{3 \mid 2\} \mid 0\}$" in latex and r"& ${\ast}$ & $0$" in latex


@cases(
    "question",
    f"solve clobber path(6) --position all --columns value,{NEW} --notation cgsuite",
    f"solve col trees(7) --columns {NEW}",
    "solve snort connected(5) path(9) --columns reduced --notation shared",
    "solve snort connected(4) --where atomic_weight!=0,reduced=value --columns w=atomic_weight",
    "solve clobber path(6) --position all --count-by atomic_weight,value --notation cgsuite",
    "solve snort connected(5) --count-by reduced,col.value --notation cgsuite",
)
def test_sound_files_are_solved_again(make, question):
    assert_solved_again(make(question))


@cases("name, cell", ("atomic_weight", "1"), ("reduced", "*"), ("all_small", 1), ("birthday", 2))
def test_forged_cells_are_caught(make, name, cell):
    assert "should be" in fault(forge(make(f"solve snort path(3) --columns {name}"), 1, **{name: cell}))
    path = forge(make(f"value {{2|-2}} --columns {name},value"), 1, **{name: cell})
    assert "the stored value gives" in fault(path)


def test_verify_knows_results_that_are_no_games(make):
    path = make("value *.Kind ^.IsAllSmall; {1|0}.Thermograph *.Outcome g:=1")
    assert "4 rows: a comparison" in left_out(path)
    assert "value is yes" in fault(forge(path, 5, value="yes"))
    assert "no value" in fault(forge(make("value * --columns reduced"), 1, reduced="undefined"))
