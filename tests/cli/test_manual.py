"""The manual: its examples run and print what it says, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from harness import BUILD, ON_LOOPBACK, PROGRAM, TESTS, cases, sprague

ROOT = TESTS.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(
    r"(\$ )?((timeout \w+ |mpirun .*? )?"
    r"((build/)?sprague|sprague-check|scripts/run|chomp|hackenbush|incidence) (?!conforms).*|python3 .*)"
)

# On these pages the work takes up to days. It is begun and stopped, so what reads its results may miss them.
LONG = ("README.md", "cluster.md", "results.md", "usage.md")

STOPPED = r"stopped by --time-limit|\.h5'.*(No such file|not finished)"

PROLOGUE = r"""
set -o pipefail
timeout() { shift; "$@"; }
mpirun() { shift 2; [ "$1" != --bind-to ] || shift 2; launcher=("$ON_LOOPBACK" 2); "$@"; }
chomp() { "${launcher[@]}" "$BUILD/chomp" "$@"; }
hackenbush() { "$BUILD/hackenbush" "$@"; }
incidence() { "$BUILD/incidence" "$@"; }
sprague-check() { [ "$LONG" = yes ] || "$BUILD/sprague-check" "$@"; }
python3() { "$PYTHON" "$@"; }
sprague() {
    case $LONG:$1 in
    *:submit) "$PROGRAM" submit --dry-run "${@:2}" ;;
    yes:solve | yes:sequence | yes:graphs | yes:products)
        "${launcher[@]}" "$PROGRAM" "$@" --time-limit 0.2s --memory 500M ;;
    yes:verify) "$PROGRAM" "$@" --time-limit 2s ;;
    *) "${launcher[@]}" "$PROGRAM" "$@" ;;
    esac
}
"""


def examples(page):
    """Each is a language, its code, and the lines that it is said to print."""
    text = re.sub(r" \\\n +", " ", page.read_text())
    found = []
    for block in re.finditer(r"^```(\w*)\n(.*?)^```|(?:^    [^\n]*\n)+", text, re.MULTILINE | re.DOTALL):
        if block[1] == "python":
            found.append(("python", block[2], []))
        elif block[1] in (None, "console"):
            printed = []
            for line in map(str.strip, (block[2] or block[0]).splitlines()):
                if example := EXAMPLE.fullmatch(line):
                    found.append(("shell", example[2], []))
                    printed = found[-1][2] if example[1] else []
                else:
                    assert not line.startswith("$ "), line
                    printed.append(line)
    return found


@pytest.fixture(scope="module")
def periods(tmp_path_factory):
    """The file of the README's first command, which other pages go on with."""
    folder = tmp_path_factory.mktemp("first")
    run(examples(PAGES[0])[0], folder, long=False)
    return folder / "periods.h5"


def run(example, folder, long):
    language, code, printed = example
    words = [sys.executable, "-c", code]
    if language == "shell":
        words = ["bash", "-c", PROLOGUE + re.sub("build/sprague|scripts/run", "sprague", code)]
    names = {"PROGRAM": PROGRAM, "BUILD": str(BUILD), "ON_LOOPBACK": ON_LOOPBACK, "PYTHON": sys.executable}
    names["LONG"] = "yes" if long and not printed else "no"
    done = subprocess.run(
        words, cwd=folder, env=os.environ | names, capture_output=True, text=True, timeout=200, check=False
    )
    stopped = names["LONG"] == "yes" and re.search(f"{STOPPED}|could be checked: .* out of time", done.stderr)
    open_rows = done.returncode == 3 and any("open" in line.split() for line in printed)
    assert done.returncode == 0 or stopped or open_rows, f"{code}\n{done.stderr}"
    if printed:
        assert [line.split() for line in done.stdout.splitlines()] == [line.split() for line in printed], code


@cases("page", *[page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, periods, tmp_path):
    shutil.copy(periods, tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for example in examples(page):
        run(example, tmp_path, page.name in LONG)


def test_no_example_is_passed_over():
    for page in PAGES:
        shown = re.findall(r"^(?:    |\$ ).*\bsprague [a-z]+ ", page.read_text(), re.MULTILINE)
        assert len(shown) <= len(examples(page)), page


@cases("name", "chomp", "hackenbush")
def test_the_printed_game_is_the_example(name):
    assert (ROOT / f"examples/{name}/{name}.c").read_text() in (ROOT / "docs/extending.md").read_text()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@cases("page", *PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in PAGES[0].read_text() for page in PAGES[1:])


def test_the_examples_of_the_help_are_accepted(tmp_path):
    listed = sprague("help").stdout
    commands = re.findall(r"^  ([a-z]+) ", listed.split("Commands:")[1].split("\n\n")[0], re.MULTILINE)
    text = listed + "".join(sprague("help", command).stdout for command in commands)
    lines = re.findall(r"^  (sprague .*)", re.sub(r" \\\n +", " ", text), re.MULTILINE)
    assert len(lines) > 20
    (tmp_path / "network.csv").write_text("a,b\nb,c\n")
    for line in lines:
        run(("shell", line, []), tmp_path, long=True)
