"""Domineering: outcomes, and values beside a peer.

DOMINEERING_PEER may name a program. Given ROWS COLUMNS, it prints the value of the empty board in braces.
With `all THREADS` after those, it prints how many of the board's positions have the value 0.
DOMINEERING_PARALLEL_PEER is the same, but shares one board among RAYON_NUM_THREADS threads.
"""

import os
import sys

from measure import PROGRAM, Bench, report, run_once, sprague

OUTCOMES = [(7, 7), (6, 8), (8, 8)]
VALUES = [(1, 1), (4, 5), (5, 5), (3, 8), (2, 16), (4, 6)]  # the first is the time to start
LARGER_VALUES = [(5, 6), (4, 8), (2, 22)]  # without the peer


def solve(board: tuple[int, int], threads: int, *options: str) -> list[str]:
    return sprague("solve", "domineering", "grid({},{})".format(*board), "--threads", str(threads), *options)


def alone(bench: Bench, board: tuple[int, int], column: str) -> None:
    one, two = bench.fastest(*(solve(board, threads, "--columns", column) for threads in (1, 2)))
    figure = f"{one.seconds:.3f} s, {two.seconds:.3f} s, {one.megabytes:.0f} MB"
    report("domineering {} by {}, {}, one and two threads".format(*board, column), figure)


def last_cell(output: str) -> str:
    return output.splitlines()[1].split("\t")[-1]


def side_by_side(bench: Bench, name: str, peer: list[str], own: list[str], has_goal: bool = True) -> None:
    """The peer may list options in another order, so sprague spells its answer again."""
    theirs, ours = bench.fastest(peer, own, keep_output=True)
    respelt = run_once([str(PROGRAM), "value", theirs.output.strip(), "--columns", "value"], keep_output=True)
    if last_cell(respelt.output) != last_cell(ours.output):
        sys.exit(f"bench: the peer has another answer for {name}")
    ratio = theirs.seconds / ours.seconds
    figure = f"{theirs.seconds:.3f} s / {ours.seconds:.3f} s = {ratio:.1f}"
    report(f"{name}, the peer over sprague", figure, "goal 1" if has_goal else "", ratio >= 1 or not has_goal)


def against_peer(bench: Bench, peer: str, parallel_peer: str) -> None:
    for threads, program in enumerate([peer, parallel_peer] if parallel_peer else [peer], 1):
        os.environ["RAYON_NUM_THREADS"] = str(threads)
        suffix = ("one thread", "two threads")[threads - 1]
        for board in VALUES:
            name = "start-up" if board == (1, 1) else "domineering {} by {}".format(*board)
            own = solve(board, threads, "--columns", "value")
            side_by_side(bench, f"{name}, {suffix}", [program, *map(str, board)], own, board != (1, 1))
        own = solve((4, 5), threads, "--position", "all", "--where", "value=0", "--count-by", "value")
        side_by_side(bench, f"all positions on 4 by 5, {suffix}", [peer, "4", "5", "all", str(threads)], own)


def run(bench: Bench) -> None:
    peer = os.environ.get("DOMINEERING_PEER")
    for board in OUTCOMES:
        alone(bench, board, "outcome")
    for board in LARGER_VALUES if peer else VALUES + LARGER_VALUES:
        alone(bench, board, "value")
    if peer:
        against_peer(bench, peer, os.environ.get("DOMINEERING_PARALLEL_PEER", ""))
