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


def run_growing(bench: Bench) -> None:
    bench.set_unit("Y", [baseline("plain_sequences"), "broom", "200", "6000"])
    bench.against_unit(question("tail(connected(7),0..6,n)"), 1)
    bench.against_unit(question("spider(1..30,1..30,1..30,n)"), 1, megabytes=1000)
    for workers in ("threads", "ranks"):
        bench.speedup(question("bridge(connected(5),0..4,connected(6),0..5,n)"), workers, 1.6)
