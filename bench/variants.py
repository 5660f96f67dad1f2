"""Link smoothing against the baseline of Graph Nim, and a labeling game against a search without symmetry."""

from impartial import graph_nim_baseline
from measure import Bench, baseline

CYCLE = ["solve", "edge-sum", "cycle(13)"]


def run(bench: Bench) -> None:
    bench.set_unit("Z", [graph_nim_baseline(), "8"])
    bench.against_unit(["solve", "link-smoothing", "wheel(5000)"], 0.6)
    bench.set_unit("E", [baseline("plain_edge_sum"), "12"])
    bench.against_unit(["solve", "edge-sum", "cycle(12)"], 1 / 15)
    for workers in ("threads", "ranks"):
        bench.speedup(CYCLE, workers, 1.5)
