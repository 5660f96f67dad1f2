"""Runs the program as a user would."""

import os
import subprocess
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("SPRAGUE", str(TESTS.parent / "build" / "sprague"))
BUILD = Path(PROGRAM).parent
SAMPLES = TESTS / "samples"
SANITIZED = bool(os.environ.get("SPRAGUE_SANITIZE"))
BRIEF = "1.5s" if SANITIZED else "0.3s"  # for --time-each: ample for an easy row, on a busy machine too
ON_LOOPBACK = str(TESTS / "support" / "on_loopback")


def command(*arguments, ranks=0, program=PROGRAM):
    return ([ON_LOOPBACK, str(ranks)] if ranks else []) + [str(program), *map(str, arguments)]


def sprague(*arguments, status=0, ranks=0, stdin="", program=PROGRAM, **options):
    """Returns the finished process, with text for its output, once its exit status is as expected."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        command(*arguments, ranks=ranks, program=program),
        input=data,
        capture_output=True,
        timeout=400,
        check=False,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
    assert done.returncode in (status if isinstance(status, tuple) else (status,)), done.stderr
    return done


def table(text):
    header, *lines = (line.split("\t") for line in text.splitlines() if not line.startswith("# "))
    return [dict(zip(header, line, strict=True)) for line in lines]


def rows(*arguments, **options):
    return table(sprague(*arguments, **options).stdout)


def column(name, *arguments, **options):
    return [row[name] for row in rows(*arguments, **options)]


def facts(path):
    return {row["name"]: row["value"] for row in rows("show", path, "--info")}
