"""Maker-Breaker domination: a census against that of Snort in an earlier release, and some single graphs."""

from measure import PROGRAM, Bench, report

CENSUS = ["connected(10)", "--count-by", "outcome"]
MOST_OVER_SNORT = 3

QUESTIONS = [
    "trees(20) --count-by outcome",
    "bipartite(13) --count-by outcome",
    "grid(301,301)",
    "subdivide(grid(150,150),1)",
    "cartesian(star(4),path(9))",
]


def run(bench: Bench) -> None:
    snort, own = bench.fastest(
        [bench.earlier or str(PROGRAM), "solve", "snort", *CENSUS],
        [str(PROGRAM), "solve", "mb-domination", *CENSUS],
    )
    ratio = own.seconds / snort.seconds
    report(
        f"mb-domination connected(10), over snort in {'the earlier' if bench.earlier else 'this'} build",
        f"{own.seconds:.2f} s / {snort.seconds:.2f} s = {ratio:.2f}",
        f"goal {MOST_OVER_SNORT}",
        ratio <= MOST_OVER_SNORT,
    )
    for question in QUESTIONS:
        (cost,) = bench.fastest([str(PROGRAM), "solve", "mb-domination", *question.split(), "--threads", "1"])
        report(question, f"{cost.processor:.2f} s")
