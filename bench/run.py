#!/usr/bin/env python3
"""Times sprague beside plain baselines and peers, and prints the ratios."""

import argparse
import shlex
import sys

import certificates
import clobber
import cluster
import colouring
import domineering
import estimates
import files
import hunting
import impartial
import limits
import maker_breaker
import multigraphs
import search
import sequences
import simulation
import snort
import storing
import tables
import values
import variants
from measure import PROGRAM, Bench

TOPICS = {
    "sequences": sequences.run,
    "growing": sequences.run_growing,
    "impartial": impartial.run,
    "multigraphs": multigraphs.run,
    "search": search.run,
    "snort": snort.run,
    "values": values.run,
    "variants": variants.run,
    "clobber": clobber.run,
    "domineering": domineering.run,
    "maker-breaker": maker_breaker.run,
    "colouring": colouring.run,
    "certificates": certificates.run,
    "hunting": hunting.run,
    "files": files.run,
    "limits": limits.run,
    "cluster": cluster.run,
    "tables": tables.run,
    "forecasts": simulation.run_forecasts,
    "simulated-tree": simulation.run_tree,
    "simulated-census": simulation.run_census,
    "storing": storing.run,
    "estimates": estimates.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"{', '.join(TOPICS)} (default: all)")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each command; the fastest counts")
    parser.add_argument(
        "--peer",
        default="",
        metavar="COMMAND",
        help="for values: prints the Snort temperatures of a graph6 file",
    )
    parser.add_argument(
        "--earlier",
        default="",
        metavar="PROGRAM",
        help="for sequences, files, search and maker-breaker: another build of sprague",
    )
    parser.add_argument("--cram-peer", default="", metavar="PROGRAM", help="for search: igsolve")
    parser.add_argument("--queens-peer", default="", metavar="PROGRAM", help="for search: queens")
    options = parser.parse_args()
    if unknown := set(options.topics) - set(TOPICS):
        parser.error(f"unknown topic {unknown.pop()}")
    if not PROGRAM.exists():
        sys.exit("bench: build first, with scripts/run --version")
    bench = Bench(
        options.repeats, shlex.split(options.peer), options.earlier, options.cram_peer, options.queens_peer
    )
    for topic in options.topics or TOPICS:
        print(f"\n{topic}")
        TOPICS[topic](bench)


if __name__ == "__main__":
    main()
