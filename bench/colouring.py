"""The colouring game: the rate of the census for one more colour that hurts, and one hard position."""

from measure import Bench, report, sprague

GRAPHS = 274668  # on 9 vertices
GRID = ["solve", "colouring", "grid(4,8)", "--colours", "4"]


def run(bench: Bench) -> None:
    for first in ("alice", "bob"):
        census = ("solve", "colouring", "graphs(9)", "--first", first, "--count-by", "monotone")
        (cost,) = bench.fastest(sprague(*census, "--threads", "1"))
        report(" ".join(census[1:]), f"{cost.seconds:.2f} s = {1e6 * cost.seconds / GRAPHS:.1f} us a graph")
    for workers in ("threads", "ranks"):
        bench.speedup(GRID, workers, 1.5)
