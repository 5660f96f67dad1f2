"""`sequence`: known answers, the text formats, and limits."""

import csv
import io
import json
import os
import pty
import subprocess

import pytest
from harness import column, command, rows, sprague

NIM = ("sequence", "graph-nim")


def test_known_periods():
    found = rows(*NIM, "path(n)", "cycle(n)", "tadpole(n)", "broom(n,76)", "Broom( n, 122 )")
    assert [(row["family"], row["period"], row["status"]) for row in found] == [
        ("path(n)", "12", "proved"),
        ("cycle(n)", "1", "proved"),
        ("tadpole(n)", "12", "proved"),
        ("broom(n,76)", "48", "proved"),
        ("broom(n,122)", "288", "proved"),
    ]
    assert [row["start"] for row in found[:3]] == ["72", "3", "189"]


def test_ranges_vary_the_last_fastest():
    assert column("family", *NIM, "spider(1..2,n,3..7:4)") == [
        f"spider({a},n,{b})" for a in (1, 2) for b in (3, 7)
    ]


def test_a_far_term_follows_from_the_period():
    (period,) = rows(*NIM, "broom(n,152)")
    start, length = int(period["start"]), int(period["period"])
    terms = column("grundy", *NIM, "broom(n,152)", "--terms", start + length)
    points = [5, 10**9 + 7, 10**18]
    folded = [n if n < start else start + (n - start) % length for n in points]
    assert column("grundy", *NIM, "broom(n,152)", "--at", "5,1000000007,10^18") == [
        terms[n - 1] for n in folded
    ]


def test_formats_hold_the_same_cells():
    question = (*NIM, "broom(n,2..3)", "broom(n,200)", "--max-terms", 400)
    plain = rows(*question, status=3)
    assert plain[2]["period"] == "?"
    assert list(csv.DictReader(io.StringIO(sprague(*question, "--format", "csv", status=3).stdout))) == plain
    lines = sprague(*question, "--format=table", status=3).stdout.splitlines()
    assert [line.split() for line in lines[1:]] == [list(row.values()) for row in plain]
    objects = [json.loads(line) for line in sprague(*question, "--format=json", status=3).stdout.splitlines()]
    assert [{name: "?" if v is None else str(v) for name, v in row.items()} for row in objects] == plain
    assert objects[0]["period"] == 12


def test_a_terminal_gets_an_aligned_table():
    ours, theirs = pty.openpty()
    subprocess.run(command(*NIM, "path(n)"), stdout=theirs, check=True, timeout=60)
    assert os.read(ours, 4096).decode().startswith("family   start  period")


@pytest.mark.parametrize("limit", [("--max-terms", 300), ("--memory", "4K")])
def test_a_limit_gives_open_rows_and_says_why(limit):
    done = sprague(*NIM, "cycle(n)", "broom(n,122)", "tadpole(n,50)", *limit, status=3)
    assert done.stdout.splitlines()[1:] == [
        "cycle(n)\t3\t1\t0\tproved",
        "broom(n,122)\t?\t?\t?\topen",
        "tadpole(n,50)\t?\t?\t?\topen",
    ]
    assert "broom(n,122)" in done.stderr and limit[0] in done.stderr


def test_progress_and_counters_go_to_standard_error():
    done = sprague(*NIM, "broom(n,1500)", "--progress", "--stats", "--threads", 1)
    assert len(done.stdout.splitlines()) == 2
    assert "of 1501 brooms" in done.stderr and "\nnodes\t" in done.stderr
