"""Outcomes of Clobber on paths, against the solver MCGS.

MCGS in the environment is the command that starts it, with its options, such as the database to load.
"""

import os
import random
import re
import shlex
import sys
from collections.abc import Mapping

from measure import Bench, report, sprague

# A word and how often it is repeated.
PATTERNS = {"LR": (16, 19, 22), "LLR": (14, 17, 20), "LLRR": (8, 10, 12)}

# The letters that are drawn from, and the lengths.
DRAWS = {"random": ("LR", (40, 45, 50)), "gapped": ("LR" * 6 + ".", (55, 65))}
SEEDS = 3

# These are far beyond the peer.
LONG_PATTERNS = {"LR": (45,), "LLR": (85,), "LLRR": (64,)}
LONG_DRAWS = {"random": ("LR", (110,)), "gapped": ("LR" * 10 + ".", (250,))}


def boards(
    patterns: Mapping[str, tuple[int, ...]], draws: Mapping[str, tuple[str, tuple[int, ...]]]
) -> dict[str, list[str]]:
    named = {f"({word})^{count}": [word * count] for word, counts in patterns.items() for count in counts}
    for name, (letters, lengths) in draws.items():
        for length in lengths:
            chance = random.Random(length)
            named[f"{SEEDS} {name} boards of {length}"] = [
                "".join(chance.choices(letters, k=length)) for _ in range(SEEDS)
            ]
    return named


def solve(bench: Bench, board: str) -> tuple[str, float]:
    """The outcome, and the processor time of the whole run."""
    question = ["solve", "clobber", f"path({len(board)})", "--position", board, "--columns", "outcome"]
    (cost,) = bench.fastest(sprague(*question, "--threads", "1"), keep_output=True)
    return cost.output.split()[-1], cost.processor


def ask_peer(bench: Bench, peer: list[str], board: str) -> tuple[str, float]:
    """The outcome, and the processor time of the two searches alone, without loading the database."""
    stones = board.translate(str.maketrans("LR", "XO"))
    (cost,) = bench.fastest([*peer, f"[clobber_1xn] {stones} {{B, W}}"], keep_output=True)
    left, right = (answer == "Win" for answer in re.findall(r"Got: (Win|Loss)", cost.output))
    seconds = sum(map(float, re.findall(r"Time \(ms\): (\S+)", cost.output))) / 1000
    return "PRLN"[2 * left + right], seconds * min(1, cost.processor / cost.seconds)


def against_peer(bench: Bench, peer: list[str], name: str, group: list[str]) -> None:
    ours = [solve(bench, board) for board in group]
    theirs = [ask_peer(bench, peer, board) for board in group]
    if [outcome for outcome, _ in ours] != [outcome for outcome, _ in theirs]:
        sys.exit(f"bench: the peer has other outcomes for {name}")
    own, other = (sum(seconds for _, seconds in answers) for answers in (ours, theirs))
    figure = f"{other:.2f} s / {own:.3f} s = {other / own:.1f}"
    report(f"clobber {name}, the peer over sprague", figure, "goal 1", other >= own)


def run(bench: Bench) -> None:
    if peer := shlex.split(os.environ.get("MCGS", "")):
        for name, group in boards(PATTERNS, DRAWS).items():
            against_peer(bench, peer, name, group)
    for name, group in boards(LONG_PATTERNS, LONG_DRAWS).items():
        report(f"clobber {name}", f"{sum(solve(bench, board)[1] for board in group):.2f} s")
