"""The language of --where, --columns and --count-by, against Python's own arithmetic."""

import json
import math
import operator
import random
from collections import Counter
from fractions import Fraction

from forgery import assert_solved_again, fault, forge, verified
from harness import BRIEF, cases, column, facts, refusal, rows, sprague
from runs import checksum

NUMBERS = ("vertices", "edges", "girth", "diameter", "triangles", "orbits")
TRUTHS = ("connected", "bipartite")
RELATIONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
BINARY = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "%": operator.mod}


def calculate(sign, a, b):
    """None stands for ?."""
    if a is None or b is None or (sign in "/%" and b == 0) or (sign == "%" and math.inf in (abs(a), abs(b))):
        return None
    result = BINARY[sign](a, b)
    return None if result != result else result if abs(result) == math.inf else Fraction(result)


def lift(function):
    return lambda *cells: None if None in cells else function(*cells)


def combine(word, a, b):
    settling = word == "or"
    return settling if settling in (a, b) else None if None in (a, b) else not settling


def number(chance, depth):
    """The text of an expression, with all its brackets, and a function that gives its value on a row."""
    if not depth or chance.random() < 0.15:
        name = chance.choice(NUMBERS)
        return name, lambda row: row[name]
    (left, a), (right, b), k = number(chance, depth - 1), number(chance, depth - 1), chance.choice([-3, 2, 5])
    sign = chance.choice(list(BINARY))
    return chance.choice(
        [
            (f"({left}) {sign} ({right})", lambda row: calculate(sign, a(row), b(row))),
            (f"({left}){sign}({k}/2)", lambda row: calculate(sign, a(row), Fraction(k, 2))),
            (f"{k} {sign} ({right})", lambda row: calculate(sign, Fraction(k), b(row))),
            (f"-({left})", lambda row: lift(operator.neg)(a(row))),
            (f"ABS({left})", lambda row: lift(abs)(a(row))),
            (f"min({left}, {right})", lambda row: lift(min)(a(row), b(row))),
            (f"max({left},{k},{right})", lambda row: lift(max)(a(row), Fraction(k), b(row))),
            ("edges - 4 xor orbits", lambda row: Fraction(int(row["edges"]) - 4 ^ int(row["orbits"]))),
        ]
    )


def truth(chance, depth):
    if not depth:
        name, sign = chance.choice(TRUTHS), chance.choice(list(RELATIONS))
        (left, a), (right, b) = number(chance, 2), number(chance, 1)
        compared = (f"{left} {sign} {right}", lambda row: lift(RELATIONS[sign])(a(row), b(row)))
        return chance.choice([(name, lambda row: row[name]), compared, compared])
    (left, a), (right, b), word = (
        truth(chance, depth - 1),
        truth(chance, depth - 1),
        chance.choice(["and", "or"]),
    )
    joined = (f"({left}) {word} ({right})", lambda row: combine(word, a(row), b(row)))
    return chance.choice(
        [
            joined,
            joined,
            (f"not ({left})", lambda row: lift(operator.not_)(a(row))),
            (f"({left}) xor ({right})", lambda row: lift(operator.xor)(a(row), b(row))),
        ]
    )


def exact(cell):
    return (
        cell
        if cell is None or isinstance(cell, bool)
        else float(cell)
        if "inf" in str(cell)
        else Fraction(cell)
    )


def answers(*arguments):
    printed = sprague(*arguments, "--format", "json", status=(0, 3))
    found = [
        {name: cell if name == "graph" else exact(cell) for name, cell in json.loads(line).items()}
        for line in printed.stdout.splitlines()
    ]
    assert (printed.returncode == 3) == any(None in row.values() for row in found), printed.stderr
    return found


def known():
    return answers("graphs graphs(1..5) --columns", ",".join(NUMBERS + TRUTHS))


@cases("seed", *range(3))
def test_columns_are_exact_and_their_normal_form_means_the_same(make, seed):
    chance = random.Random(seed)
    formulas = {f"c{i}": (number if i % 2 else truth)(chance, 3 if i % 2 else 2) for i in range(60)}
    listed = ",".join(f"{name} = {text}" for name, (text, _) in formulas.items())
    wanted = [
        {"graph": row["graph"]} | {name: value(row) for name, (_, value) in formulas.items()}
        for row in known()
    ]
    assert answers("graphs graphs(1..5) --columns", listed) == wanted
    path = make("graphs graphs(1..5) --columns", listed, status=3)
    assert {line["status"] for line in verified(path) if line["check"] == "answers"} == {"ok"}
    question = facts(path)["question"]
    normal = question.partition(" --columns ")[2]
    assert answers("graphs graphs(1..5) --columns", normal) == wanted
    assert facts(make("graphs graphs(1..5) --columns", normal, status=3))["question"] == question
    stored = make("graphs graphs(1..5) --columns", ",".join(NUMBERS + TRUTHS))
    assert answers("show", stored, "--columns", listed) == wanted


@cases("seed", *range(12))
def test_a_row_is_kept_dropped_or_in_doubt_as_three_valued_logic_says(seed):
    text, value = truth(random.Random(seed), 2)
    verdicts = [(row["graph"], value(row)) for row in known()]
    found = answers("graphs graphs(1..5) --columns edges --where", text)
    assert [(row["graph"], row["edges"] is not None or None) for row in found] == [
        each for each in verdicts if each[1] is not False
    ]
    counts = {row["held"]: row["count"] for row in answers("graphs graphs(1..5) --count-by", f"held={text}")}
    assert counts == Counter(verdict for _, verdict in verdicts)


@cases(
    "formula, cell",
    ("edges+2*vertices", "11"),
    ("edges-1-1", "1"),
    ("edges/2/3", "1/2"),
    ("0-edges%2", "-1"),
    ("(-edges)%2", "1"),
    ("edges*0.25", "3/4"),
    ("edges xor 1+1", "1"),
    ("edges xor 3 = 0", "yes"),
    ("2<edges<=3", "yes"),
    ("1<edges<3", "no"),
    ("not edges=1 and edges=2", "no"),
    ("edges=3 or edges=1 and edges=2", "yes"),
    ("girth+1", "inf"),
    ("1/girth", "0"),
    ("girth=inf", "yes"),
    ("bipartite=TRUE", "yes"),
    ("edges>=+3", "yes"),
    ("edges<100000000000000000000000", "yes"),
)
def test_precedence_and_spellings(formula, cell):
    assert column("x", "graphs path(4) --columns", f"x={formula}") == [cell]


def test_a_formula_names_its_column_and_a_name_serves_in_later_clauses(make):
    question = (
        "solve graph-nim trees(7) --where gap>0,twice<9 --columns",
        "gap=edges-grundy, twice=2*gap,grundy/edges,-gap,max(gap,3),outcome=P",
    )
    printed = rows(*question)
    assert list(printed[0]) == ["graph", "gap", "twice", "grundy/edges", "(-gap)", "max(gap,3)", "outcome=P"]
    assert printed and all(int(row["twice"]) == 2 * int(row["gap"]) < 9 for row in printed)
    path = make(*question)
    assert rows("show", path) == printed
    assert column("grundy/edges", "show", path, "--columns", "grundy/edges") == [
        row["grundy/edges"] for row in printed
    ]
    assert_solved_again(path)
    assert "gap is 9, but should be" in fault(
        forge(make("solve graph-nim trees(7) --columns gap=edges-grundy"), gap=9)
    )


@cases(
    "question, test, kept",
    ("solve tron path(3) --position all", "position=0,2,edges>1", 1),
    ("solve tron path(3) --position all", "position=0,2 or (position=1,0)", 2),
    ("solve tron path(3) --position all", "position=0,2,3*edges>1,bipartite", 1),
    ("solve graph-nim complete(2..4)", "winning_move=0:1,2,3,connected", 1),
    ("solve graph-nim complete(2..4)", 'winning_move="0:1,2,3"', 1),
    ("solve graph-nim edges:0-1,1-2 path(3)", "graph=edges:0-1,1-2,not regular", 1),
    ("solve graph-nim grid(2,2..3)", "(graph = GRID(2, 3))", 1),
    ("solve snort path(1..5)", "value={1|-1} or value={0,*|0}, outcome=n", 1),
    ("solve snort path(1..5)", "value<>0 and not value=*", 4),
    ("solve snort path(1..3)", "graph6=A_ or graph6=@", 2),
    ("solve snort path(1..3)", "graph=graph6", 0),
    ("products path(2..3) path(2..3) --product strong", "g=h", 2),
    ("sequence graph-nim broom(n,0..3)", "status=PROVED and family!=broom(n,2)", 3),
)
def test_where_text_ends_and_that_its_normal_form_reads_back(make, question, test, kept):
    assert len(rows(question, "--where", test)) == kept
    path = make(question, "--where", test)
    first = facts(path)["question"], checksum(path)
    assert {line["status"] for line in verified(path)} <= {"ok", "not checked"}
    make(question, "--where", first[0].partition(" --where ")[2].partition(" --columns ")[0])
    assert (facts(path)["question"], checksum(path)) == first


@cases(
    "option, text, cause",
    (
        "--where",
        "edges > 1 and grundi = 2",
        "at character 15 of 'edges > 1 and grundi = 2': unknown column 'grundi'",
    ),
    ("--where", "outcome=P,bipartit", "never 'P,bipartit'"),
    ("--where", "outcome=P or outcome=Q", "never 'Q'"),
    ("--where", "winning_move=0:1,bipartit", "unknown column 'bipartit'"),
    ("--where", "winning_move=winning_mvoe", "is like winning_move"),
    ("--where", "winning_move=arc_kayles.winnig_move", "is no column"),
    ("--where", "snrt.outcome=P", "the nearest is 'snort'"),
    ("--where", "snort.grundy=0", "grundy is only for"),
    ("--where", "grundy>", "at the end of"),
    ("--where", "(grundy>1", "expected an operator or ')'"),
    ("--where", "grundy>1)", "at character 9"),
    ("--where", "2edges>1", "as in 2*edges"),
    ("--where", "edges^2>1", "nim-sum is xor"),
    ("--where", "edges>1 && grundy>1", "as words"),
    ("--where", "grundy+1", "expected a test"),
    ("--where", "outcome+1=2", "'outcome' is text"),
    ("--where", "bipartite>1", "expected yes or no"),
    ("--where", "edges<>1", "confused"),
    ("--where", "edges/2 xor 1=0", "whole numbers"),
    ("--where", "edges/0=1", "divides by zero"),
    ("--where", "edges<9223372036854775807+1", "below 2^63"),
    ("--where", "edges<inf-inf", "no value"),
    ("--where", "min(edges)=1", "two numbers"),
    ("--where", 'graph="path', "not closed"),
    ("--where", "(" * 65 + "edges=1" + ")" * 65, "the limit is 64"),
    ("--where", "not " * 30000 + "bipartite", "the limit is 64"),
    ("--where", "edges" + "+1" * 30000 + ">1", "the limit is 1000"),
    ("--columns", "grundi=0", "the same in every row"),
    ("--columns", "count=edges+1", "choose another"),
    ("--columns", "value=edges+1", "choose another"),
    ("--count-by", "edges mod 2", "unknown column 'mod'"),
    ids=lambda text: text[:30],
)
def test_a_mistake_is_refused_with_its_place_before_any_work(option, text, cause):
    said = refusal("solve graph-nim graphs(12)", option, text)
    assert said.startswith(f"sprague: {option}: ") and cause in said


def test_the_deepest_and_the_longest_are_accepted():
    assert rows("graphs path(3) --where", "(" * 64 + "edges" + "+0" * 990 + "=2" + ")" * 64)
    chain = ",".join(f"a{i + 1}=a{i}-a{i}+a{i}" for i in range(200))
    assert column("a200", "graphs path(3) --columns", f"a0=edges,{chain}") == ["2"]


def test_failed_arithmetic_leaves_its_row_unanswered_unless_a_test_guards_it():
    done = sprague("graphs path(1..2) --columns vertices/edges", status=3)
    assert "path(1)\t?" in done.stdout and "path(1) met arithmetic that has no value" in done.stderr
    assert column("graph", "graphs path(1..3) --where", "vertices/edges>3/2 and edges>0") == ["path(2)"]
    done = sprague("graphs complete(20..21) --columns x=automorphisms+1", status=3)
    assert f"\t{math.factorial(20) + 1}\n" in done.stdout and "complete(21) overflowed" in done.stderr


def test_a_cell_that_runs_out_of_time_matters_only_if_it_could_change_the_verdict(make):
    question = ("solve graph-nim grid(7,7) path(3) --columns edges --time-each", BRIEF, "--where")
    assert column("edges", *question, "grundy=2 or edges>9") == ["84", "2"]
    assert column("edges", *question, "grundy=2 and edges<9") == ["2"]
    assert column("edges", *question, "grundy=2 or edges<9", status=3) == ["?", "2"]
    assert column("edges", *question, "not (grundy=1 or edges<2)", status=3) == ["?", "2"]
    path = make(
        "solve graph-nim grid(7,7) path(3) --columns edges,grundy --where",
        "grundy=2 or edges>9",
        "--time-each",
        BRIEF,
        status=3,
    )
    assert rows("show", path, "--count-by", "edges") == [
        {"edges": "2", "count": "1"},
        {"edges": "84", "count": "1"},
    ]


TERMS = "sequence graph-nim tadpole(n,3) broom(4,n) cycle(n)"


@cases(
    "clauses",
    ("--count-by", "family,n%5,grundy>3"),
    ("--where", "n%12=7 or grundy=0", "--count-by", "family,grundy%3"),
    ("--where", "n>3*grundy+100, abs(n-700)>40", "--count-by", "family,min(grundy,5)"),
    ("--where", "n/2%3=1/2 and max(n,400)<2*n-300", "--count-by", "family,grundy<n"),
    ("--where", "n<50 and n*n>grundy xor 3", "--columns", "grundy,n-grundy"),
    ("--top", "3", "--by", "grundy%7", "--per", "family,n%2"),
)
def test_terms_that_are_taken_a_period_at_a_time_are_those_taken_one_by_one(make, tmp_path, clauses):
    every = tmp_path / "every.h5"
    sprague(TERMS, "--terms", 5000, "-o", every)
    assert rows(TERMS, "--terms", 5000, *clauses) == rows("show", every, *clauses)
    assert {line["status"] for line in verified(make(TERMS, "--terms", 5000, *clauses))} == {"ok"}
    assert rows(TERMS, "--terms", 10**18, *clauses)


def test_remainders_are_counted_and_verified_far_out(make):
    path = make("sequence graph-nim path(n) --terms", 12 * 10**16, "--count-by", "n%4", "--where", "n%3=0")
    assert column("count", "show", path) == [str(10**16)] * 4
    assert_solved_again(path)


def test_the_periods_take_formulas(make):
    question = "sequence graph-nim broom(n,2..9) --columns period,laps=start/period --where period%12=0"
    path = make(question)
    assert rows("show", path) == rows(question) and "laps" in rows(question)[0]
    assert {line["status"] for line in verified(path)} == {"ok"}


@cases(
    "test",
    "winning_move=none && edges>2",
    "winning_move=none adn edges>2",
    "winning_move=0:1 || edges>2",
    "winning_move=none, bipartit",
    "winning_move=nnoe",
    "opposition=nnoe",
    "graph6!=C~ && edges>4",
)
def test_text_does_not_swallow_a_mistyped_test(test):
    assert "is never" in refusal("solve graph-nim graphs(4) --where", test)
