"""Snort, opposability and products, against a pruned search of the queens board."""

from measure import Bench, baseline, report, run_once, sprague

QUEENS = ["solve", "snort", "queen(12,12)"]


def wasted_nodes() -> None:
    one, many = (
        run_once(sprague(*QUEENS, "--threads", "1", ranks=count)).counters["nodes"] for count in (1, 16)
    )
    report("snort queen(12,12), nodes of 16 ranks over one", f"{many / one:.2f}", "goal 2", many <= 2 * one)


def run(bench: Bench) -> None:
    bench.set_unit("Q", [baseline("plain_queens"), "12", "12"])
    bench.against_unit(QUEENS, 0.2)
    bench.against_unit(
        ["solve", "snort", "graphs(10)", "--count-by", "outcome,opposable,almost_opposable"], 0.6
    )
    bench.against_unit(["products", "graphs(1..5)", "graphs(1..5)"], 0.4)
    bench.against_unit(["products", "graphs(6)", "graphs(6)", "--columns", "opposable"], 1.0)
    for workers in ("threads", "ranks"):
        bench.speedup(QUEENS, workers, 1.5)
    wasted_nodes()
