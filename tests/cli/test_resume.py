"""Stopping a run, looking at it, and going on."""

import fcntl
import itertools
import os
import shutil
import signal
import subprocess
import threading
import time

import runs
from harness import cases, column, facts, refusal, rows, sprague
from runs import KINDS, Run, checkpoint, checksum, restore_sample, stats, stop_midway, undisturbed, wait_until

ENDLESS = ("solve", "snort", "queen(16,16)", "--threads", 1)


@cases("kind, number", *list(zip(KINDS, itertools.cycle([signal.SIGUSR1, signal.SIGINT, signal.SIGTERM]))))
def test_a_stopped_run_goes_on_where_it_was(path, kind, number):
    question = stop_midway(kind, path, number)
    assert facts(path)["run"] == "stopped" and facts(path)["complete"] == "no"
    said = sprague(*question, "-o", path, "--threads", 1, "--stats", "--force").stderr
    wanted, counters = undisturbed(*question)
    assert checksum(path) == wanted and not checkpoint(path).exists()
    assert "going on" in said and stats(said)["nodes"] < counters["nodes"]


@cases(
    "kind, before, after",
    ("tree", 3, 0),
    ("one table", 2, 3),
    ("layers", 2, 3),
    ("brooms", 2, 3),
    ("spiders", 2, 3),
)
def test_a_signal_to_any_rank_stops_all_and_another_team_goes_on(path, kind, before, after):
    question = stop_midway(kind, path, ranks=before)
    sprague(*question, "-o", path, "--threads", 1, ranks=after)
    assert checksum(path) == undisturbed(*question)[0]


def test_answers_behind_a_hard_row_are_kept_and_its_time_counts(path):
    question = ("solve", "snort", "path(2..40)", "queen(16,16)", "graphs(7)", "cycle(3..30)", "--threads", 2)
    for _ in range(20):
        done = sprague(*question, "-o", path, "--time-each", "1s", "--time-limit", "0.4s", status=(1, 3, 75))
        if done.returncode == 3:
            break
    assert done.returncode == 3, done.stderr
    assert rows("show", path) == rows(*question, "--time-each", "0.3s", status=3)


def test_many_hard_rows_become_trees_when_they_outlast_the_interval(path):
    with Run(
        "solve snort", *["queen(16,16)"] * 8, "--threads", 2, "-o", path, "--checkpoint-every", "0.2s"
    ) as run:
        run.wait_for(checkpoint(path) / "aid-tree-0")


def test_a_run_that_saves_no_progress_is_not_to_be_repeated(path):
    endless_count = ("graphs", "-", "--time-limit", "0.2s")
    for output, cause in ((("-o", path), "before there was any progress"), ((), "no -o")):
        with Run(*endless_count, *output, stdin=subprocess.PIPE) as run:
            assert run.process.wait(60) == 1 and cause in run.finish()[1]
    assert not list(path.parent.iterdir())
    assert "needs -o" in refusal("graphs path(2) --checkpoint-every 1s")


def test_a_pipe_must_bring_the_same_input_again(path):
    lines = column("graph", "graphs graphs(7)")
    text, other = ("\n".join(each) + "\n" for each in (lines, ["F????", *lines]))
    question = ("solve", "node-kayles", "-", "-o", path)
    with Run(*question, "--checkpoint-every", "20ms", stdin=subprocess.PIPE) as run:
        for start in range(0, 3000, 700):  # stalls in mid-line, which must not change the cuts
            run.process.stdin.write(text[start : start + 700].encode())
            run.process.stdin.flush()
            time.sleep(0.05)
        wait_until(lambda: int(facts_so_far(path).get("checkpoint_progress", "0").split()[0]) > 300)
        run.send(signal.SIGUSR1)
        assert run.process.wait(60) == 75 and "same input in the pipe" in run.finish()[1]
    saved = shutil.copytree(checkpoint(path), path.parent / "saved")
    for wrong in (other, text[:800]):
        assert "same input" in refusal(*question, stdin=wrong)
    assert "going on" in sprague(*question, stdin=text).stderr
    assert rows("show", path) == rows(*question[:3], stdin=text)
    saved.rename(checkpoint(path))
    assert "afresh" in sprague(*question, "--force", stdin=other).stderr
    assert rows("show", path) == rows(*question[:3], stdin=other)


def facts_so_far(path):
    return facts(path) if (checkpoint(path) / "rows-000001").exists() else {}


def test_a_second_run_is_refused_while_the_first_lives(path):
    with Run(*ENDLESS, "-o", path) as run:
        run.wait_for(checkpoint(path) / "lock")
        wait_until(lambda: b"first moves" in (checkpoint(path) / "lock").read_bytes())
        assert facts(path)["run"] == "running" and "0 of 1 rows" in facts(path)["run_progress"]
        assert "not written yet" in refusal("show", path)
        assert f"process {run.process.pid}" in refusal(*ENDLESS, "-o", path, "--force")
    assert (checkpoint(path) / "lock").exists()
    sprague("graphs path(2)", "-o", path)
    assert not checkpoint(path).exists()


def test_a_lock_from_another_node_is_judged_by_its_heartbeat(path):
    lock, over = checkpoint(path) / "lock", threading.Event()
    checkpoint(path).mkdir()

    def beat():
        for count in range(1000):
            with lock.open("r+") as file:
                file.write(f"elsewhere 7 1.0\n{count}\n5 rows\n")
            if over.wait(0.1):
                return

    lock.write_text("elsewhere 7 1.0\n0\n5 rows\n")
    heart = threading.Thread(target=beat)
    heart.start()
    said = refusal("graphs path(2)", "-o", path)
    over.set()
    heart.join()
    assert "process 7 on elsewhere" in said and facts(path)["run_progress"] == "5 rows"
    os.utime(lock, (0, 0))
    sprague("graphs path(2)", "-o", path)


def test_a_run_that_has_lost_its_lock_stops(path):
    with Run(*ENDLESS, "-o", path, "--checkpoint-every", "0.1s") as run:
        run.wait_for(checkpoint(path) / "rows-000001")
        (checkpoint(path) / "lock").unlink()
        assert run.process.wait(60) == 1 and "taken over" in run.finish()[1]
    assert (checkpoint(path) / "rows-000001").exists()


def test_the_work_on_another_question_is_respected(path):
    stop_midway("rows", path)
    before = sorted(checkpoint(path).iterdir())
    assert "another question (solve graph-nim" in refusal("graphs path(2)", "-o", path)
    assert sorted(checkpoint(path).iterdir()) == before
    sprague("graphs path(2)", "-o", path, "--force")
    assert column("edges", "show", path) == ["1"] and not checkpoint(path).exists()


@cases("name", *runs.FORMAT_1)
def test_the_checkpoints_of_format_1_still_go_on(path, name):
    question = restore_sample(name, path)
    assert facts(path)["run"] == "stopped"
    assert "going on" in sprague(question, "-o", path).stderr
    assert rows("show", path) == rows(question)


def test_a_checkpoint_without_p_positions_stays_without_them_through_further_stops(path):
    question = restore_sample("periods", path)
    sprague(
        question,
        "-o",
        path,
        "--threads",
        1,
        "--time-limit",
        "0.3s",
        "--checkpoint-every",
        "0.1s",
        status=(1, 75),
    )
    sprague(question, "-o", path)
    assert rows("show", path, "--columns", "terms_seen,period") == rows(
        question, "--columns", "terms_seen,period"
    )
    assert "p_positions" in refusal("show", path, "--columns", "p_positions")


@cases("name", *runs.FORMAT_2)
def test_the_saved_caches_of_format_2_still_spare_work(path, name):
    question = restore_sample(name, path, version=2)
    said = sprague(question, "-o", path, "--threads", 1, "--stats").stderr
    wanted, counters = undisturbed(question)
    assert "going on" in said and rows("show", path) == rows(question)
    assert checksum(path) == wanted or name == "brooms"  # whose rows have no p_positions
    if subprocess.getoutput("pkg-config --modversion nauty") == "2.8.6":  # which made the samples
        assert "saves it differently" not in said and stats(said)["nodes"] < counters["nodes"]


def test_short_runs_reach_the_end_of_several_plans_of_layers(path):
    question = "solve graph-nim complete(9) tail(complete(9),0,1) path(2..60) --memory 600M"
    wanted, counters = undisturbed(question)
    limits = ("--time-limit", f"{counters['seconds'] / 3:.3f}", "--checkpoint-every", "0.2s")
    for _ in range(40):
        if sprague(question, *limits, "--threads", 1, "-o", path, status=(0, 1, 75)).returncode == 0:
            break
    assert checksum(path) == wanted


def test_a_signal_while_the_file_is_written_keeps_all_rows(path):
    question = ("graphs", "graphs(10)", "--threads", 1, "--where", "edges<21")
    with Run(*question, "-o", path, "--checkpoint-every", "0.2s") as run:
        run.stop_at(checkpoint(path) / "result.tmp")
        assert "all rows saved" in run.finish()[1]
    assert stats(sprague(*question, "-o", path, "--stats").stderr)["tasks"] == 0
    assert facts(path)["complete"] == "yes"


def test_the_saved_caches_of_another_version_are_reported_once(path):
    question = (restore_sample("rows", path), "-o", path, "--threads", 1)
    (checkpoint(path) / "aid-ledger").rename(checkpoint(path) / "aid-pending")
    said = [sprague(*question, "--time-limit", limit, status=(0, 1, 75)).stderr for limit in ("0.1s", "1m")]
    assert "".join(said).count("saves it differently") == 1


def test_the_heartbeat_overrules_a_dead_node_that_keeps_its_kernel_lock(path):
    lock = checkpoint(path) / "lock"
    lock.parent.mkdir()
    with lock.open("w") as file:
        file.write("elsewhere 7 1.0\n0\n5 rows\n")
        file.flush()
        fcntl.lockf(file, fcntl.LOCK_EX)
        os.utime(lock, (0, 0))
        sprague("solve snort graphs(5)", "-o", path)
    assert rows("show", path) == rows("solve snort graphs(5)")
