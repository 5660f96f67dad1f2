"""Jobs on a real SLURM of two nodes, in a network of its own."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import PROGRAM, TESTS, facts
from runs import checkpoint, checksum, undisturbed, wait_until

CLUSTER = TESTS.parent / "slurm" / "local-cluster"
SKIPPED = 77


def why_not():
    for program in ("slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare", "nsenter"):
        if not shutil.which(program, path=f"{os.environ['PATH']}:/usr/sbin:/sbin"):
            return f"{program} is missing"
    if os.geteuid() or subprocess.run(["unshare", "-nm", "true"], check=False).returncode:
        return "it needs root, and leave to make namespaces"
    return None


@pytest.fixture(scope="module")
def slurm():
    if reason := why_not():
        assert not os.environ.get("SPRAGUE_NEEDS_SLURM"), reason
        pytest.exit(f"skipped the jobs on a real SLURM: {reason}", SKIPPED)
    with tempfile.TemporaryDirectory() as folder:  # munge wants a path that all may search

        def call(*words, cwd=None):
            return subprocess.check_output(
                [CLUSTER, "exec", folder, *map(str, words)], cwd=cwd, text=True, timeout=100
            )

        try:
            subprocess.run([CLUSTER, "start", folder], check=True, timeout=100)
            yield call
        finally:
            subprocess.run([CLUSTER, "stop", folder], check=True, timeout=100)


def logs(folder):
    return "".join(path.read_text() for path in sorted(Path(folder).glob("*.log")))


def submit(slurm, folder, *words):
    return slurm(PROGRAM, "submit", *words, cwd=folder).split()[3]


def see_through(slurm):
    wait_until(lambda: not slurm("squeue", "-h"), 300, pause=0.5)


@pytest.mark.parametrize(
    ("launcher", "signal"), [("srun", "--signal=USR1"), ("mpirun", "--batch --signal=USR1")]
)
def test_a_job_on_two_nodes_is_signalled_and_requeued(slurm, tmp_path, launcher, signal):
    question = ("solve", "snort", "g6:F?q`o", "g6:D\\{", "graphs(8)", "queen(12,12)", "trees(9)")
    comment = "a \"b\" \\ #c 'd' $e"
    options = (
        "--nodes",
        2,
        "--cpus-per-task",
        1,
        "--time",
        "20m",
        "--launcher",
        launcher,
        f"--comment={comment}",
    )
    job = submit(slurm, tmp_path, *options, "--", *question, "--checkpoint-every", "0.1s", "-o", "a b.h5")
    assert comment in slurm("scontrol", "show", "job", job)
    path = tmp_path / "a b.h5"
    wait_until((checkpoint(path) / "aid-tree-1").exists)
    slurm("scancel", *signal.split(), job)
    see_through(slurm)
    said = logs(tmp_path)
    assert "stopped by" in said and "going on" in said, said
    assert checksum(path) == undisturbed(*question)[0] and not checkpoint(path).exists()
    assert (facts(path)["ranks"], facts(path)["slurm_job"]) == ("2", job)


def test_an_array_is_requeued_and_merged(slurm, tmp_path):
    question = ("solve", "snort", "queen(12,12)", "connected(7)")
    options = ("--shards", 3, "--cpus-per-task", 1)
    job = submit(slurm, tmp_path, *options, "--", *question, "--checkpoint-every", "0.1s", "-o", "a.h5")
    wait_until((checkpoint(tmp_path / "a.1-of-3.h5") / "aid-tree-0").exists)
    slurm("scancel", "--signal=USR1", f"{job}_1")
    see_through(slurm)
    assert logs(tmp_path).count("going on") == 1, logs(tmp_path)
    assert checksum(tmp_path / "a.h5") == undisturbed(*question)[0]


def test_the_default_is_one_rank_with_the_whole_node(slurm, tmp_path):
    submit(slurm, tmp_path, "--nodes", 2, "--", "graphs", "graphs(6)", "-o", "a.h5")
    see_through(slurm)
    assert facts(tmp_path / "a.h5")["ranks"] == "2", logs(tmp_path)
    assert int(facts(tmp_path / "a.h5")["threads"]) >= min(len(os.sched_getaffinity(0)) // 2, 2)
