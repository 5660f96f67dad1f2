"""Proving periods, against the quadratic recurrence."""

from measure import Bench, baseline


def question(family: str) -> list[str]:
    return ["sequence", "graph-nim", family]


def run(bench: Bench) -> None:
    bench.set_unit("Y", [baseline("plain_sequences"), "broom", "200", "6000"])
    bench.against_unit(question("broom(n,0..1000)"), 0.25, megabytes=200)
    bench.against_unit(question("broom(n,0..4000)"), 6, megabytes=2000)
    bench.against_unit(question("tadpole(n,3..160)"), 0.5)
    for family in ("broom(n,0..3000)", "tadpole(n,3..300)"):
        for workers in ("threads", "ranks"):
            bench.speedup(question(family), workers, 1.6)
