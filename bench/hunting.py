"""What a test on an invariant adds to a census, and what a call from Python costs."""

import os
import subprocess
import sys

from measure import ROOT, Bench, report, sprague

CENSUS = ("graphs", "graphs(10)", "--count-by", "edges")
TESTS = ["max_degree<10", "min_degree<=max_degree", "girth>2"]  # each keeps every row

CALLS = """
import time, networkx, sprague
graphs = [networkx.gnm_random_graph(7, 10, seed=seed) for seed in range(2000)]
began = time.perf_counter()
for graph in graphs:
    sprague.solve({game!r}, graph)
print(1000 * (time.perf_counter() - began) / len(graphs))
"""


def run(bench: Bench) -> None:
    plain, *tested = bench.fastest(sprague(*CENSUS), *(sprague(*CENSUS, "--where", test) for test in TESTS))
    for test, cost in zip(TESTS, tested, strict=True):
        ratio = cost.seconds / plain.seconds
        report(
            f"graphs(10) --where {test}",
            f"{cost.seconds:.2f} s / {plain.seconds:.2f} s = {ratio:.2f}",
            "goal 1.3",
            ratio <= 1.3,
        )
    environment = os.environ | {"PYTHONPATH": str(ROOT / "build" / "python")}
    for game in ("snort", "node-kayles", "graph-nim"):
        command = [sys.executable, "-c", CALLS.format(game=game)]
        each = min(float(subprocess.check_output(command, env=environment)) for _ in range(bench.repeats))
        report(f"{game} on a networkx graph of 7 vertices", f"{each:.2f} ms a call", "goal 1 ms", each < 1)
