"""Graph Nim under --multi: what the option costs on simple graphs, and searches and sweeps of multigraphs."""

from measure import Bench, report, sprague

SIMPLE = ("solve", "graph-nim", "complete(9)")
QUESTIONS = [["multigraphs(11)", "--count-by", "grundy"], ["edges:0-1=200,1-2=200,0-2=199"]]


def run(bench: Bench) -> None:
    without, multi = bench.fastest(sprague(*SIMPLE), sprague(*SIMPLE, "--multi"))
    report("complete(9), with --multi and without", f"{multi.seconds:.2f} s, {without.seconds:.2f} s")
    for question in QUESTIONS:
        (cost,) = bench.fastest(sprague("solve", "graph-nim", "--multi", *question))
        report(" ".join(question), f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB")
