"""--certificate: every answer gets a proof that the checker accepts, however the run goes."""

import os
import signal

from checking import HEADING, certificate, check, proved
from forgery import assert_solved_again, fault, forge_table, left_out, verified
from harness import BRIEF, PROGRAM, SANITIZED, cases, failure, on_small_disk, refusal, rows, sprague
from runs import Run, checkpoint, wait_until

SMALL = "graphs(1..5)" if SANITIZED else "graphs(1..7)"


def claims_of(game, table, answer):
    return [
        " ".join(filter(None, (game, row["graph6"], row.get("position_after"), f"{answer}={row[answer]}")))
        for row in table
    ]


def assert_certified(folder, game, graphs, answer, *options, command="solve", **more):
    coloured = game in ("snort", "col", "isnort", "clobber")
    words = (f"{command} {game} {graphs} --columns graph6,{answer}{',position_after' * coloured}", *options)
    table = rows(*words, "--certificate", folder / "proof.txt", "--force", **more)
    assert table and proved((folder / "proof.txt").read_bytes()) == claims_of(game, table, answer)
    assert [path.name for path in folder.glob("proof*")] == ["proof.txt"]


@cases("game", "graph-nim", "node-kayles", "arc-kayles", "isnort")
@cases("answer", "outcome", "grundy")
def test_every_small_graph_in_an_impartial_game(tmp_path, game, answer):
    assert_certified(tmp_path, game, SMALL, answer)


@cases("game", "snort", "col", "isnort", "clobber")
def test_every_small_position(tmp_path, game):
    assert_certified(tmp_path, game, "graphs(1..5) --position all", "outcome")
    for order, stones in enumerate(("LRLRRL", "LRLRLRL"), 6):
        position = f"--position {stones}" * (game == "clobber")
        assert_certified(tmp_path, game, f"graphs({order}) {position}", "outcome")


@cases(
    "game, graphs, answer",
    ("graph-nim", "complete(8) broom(9,25) friendship(5) tadpole(20,7) union(cycle(9),wheel(6))", "grundy"),
    ("graph-nim", "grid(9,12) grid(10,10) union(complete(12),complete(12),path(3))", "outcome"),
    ("node-kayles", "queen(10,10) queen(9,11) grid(4,7) path(90) petersen(11,2) complete(256)", "grundy"),
    ("node-kayles", "queen(15,15) queen(11,11) grid(16,16)", "outcome"),
    ("arc-kayles", "grid(4,7) grid(5,5) complete(40) king(4,4) empty(0)", "grundy"),
    ("arc-kayles", "grid(9,12) grid(16,16)", "outcome"),
    (
        "snort",
        "queen(8,10) queen(15,15) grid(9,12) grid(16,16) petersen(7,2) union(path(7),cycle(9)) empty(0)",
        "outcome",
    ),
    ("snort", f"queen(9,20) --position {'L' * 9}{'.' * 50}{'R' * 9}{'x' * 100}{'.' * 12}", "outcome"),
    ("snort", f"queen(10,20) --position {'x' * 150}{'.' * 49}L", "outcome"),
    ("col", "grid(3,5) path(15) grid(12,13) union(cycle(7),star(5))", "outcome"),
    ("isnort", "grid(3,4) path(20) grid(10,11)", "grundy"),
    ("clobber", f"grid(3,5) path(15) --position {'LR' * 7}L", "outcome"),
    ("clobber", f"union(grid(2,4),grid(2,4)) --position {'LR' * 4}{'RL' * 4}", "outcome"),
)
def test_larger_graphs_by_search_sums_and_mirrors(tmp_path, game, graphs, answer):
    assert_certified(tmp_path, game, graphs, answer)


@cases(
    "game, graphs",
    ("node-kayles", "queen(7,7) --after 3"),
    ("graph-nim", "wheel(6)"),
    ("snort", "cycle(7) --after R:0"),
)
def test_positions_in_play(tmp_path, game, graphs):
    assert_certified(tmp_path, game, graphs, "outcome", command="moves")


@cases("threads, ranks", (3, 0), (1, 3))
@cases(
    "game, graphs",
    ("snort", "graphs(5) queen(10,10) path(4)"),
    ("arc-kayles", "grid(4,8) trees(9)"),
    ("graph-nim", "complete(8)"),
)
def test_threads_and_ranks(tmp_path, game, graphs, threads, ranks):
    answer = "outcome" if game == "snort" else "grundy"
    assert_certified(tmp_path, game, graphs, answer, "--threads", threads, ranks=ranks)


def test_a_proof_may_be_larger_than_the_memory(tmp_path):
    assert_certified(tmp_path, "node-kayles", "queen(12,12)", "grundy", "--memory", "2M")
    assert (tmp_path / "proof.txt").stat().st_size > 8 << 20


def test_only_answered_rows_that_are_kept_have_proofs(tmp_path, path):
    assert len(
        proved(certificate(tmp_path, "solve snort graphs(6) --where outcome=P --count-by edges"))
    ) == len(rows("solve snort graphs(6) --where outcome=P"))
    proof = tmp_path / "retried.txt"
    question = ("solve snort path(3) queen(8,12) path(4) --certificate", proof, "-o", path)
    sprague(*question, "--time-each", "10ms", status=3)
    assert len(proved(proof.read_text())) == sum(row["outcome"] != "?" for row in rows("show", path))
    sprague(*question)
    assert len(proved(proof.read_text())) == 3
    assert (
        "unanswered"
        in sprague(
            "solve col path(61) --certificate", proof, "--force", "--time-each", BRIEF, status=3
        ).stderr
    )
    assert proof.read_text() == HEADING and check(HEADING)[0] == 1


@cases("number", signal.SIGUSR1, signal.SIGKILL)
def test_a_stopped_run_goes_on_with_its_certificate(tmp_path, path, number):
    proof = tmp_path / "proof.txt"
    graphs = "solve arc-kayles grid(4,8) graphs(7) grid(5,7) graphs(6) --columns graph6,grundy"
    question = (graphs, "--certificate", proof, "-o", path)
    with Run(*question, "--checkpoint-every", "20ms", "--threads", 1) as run:
        growing = tmp_path / "proof.txt.parts" / "certificate"
        wait_until(lambda: growing.exists() and growing.stat().st_size > len(HEADING))
        run.wait_for(checkpoint(path) / f"rows-{len(list(checkpoint(path).glob('rows-*'))) + 2:06}")
        run.send(number)
        assert run.finish()[0] != 0 and not proof.exists()
    other = tmp_path / "other.txt"
    text = certificate(tmp_path, "solve node-kayles queen(12,12)", name=other.name)
    for options, cause in (([], "exists already"), (["--force"], "proofs of the stopped run are not")):
        assert cause in refusal(graphs, "--certificate", other, "-o", path, *options)
        assert other.read_text() == text
    other.unlink()
    assert "going on" in sprague(*question).stderr
    assert proved(proof.read_bytes()) == claims_of("arc-kayles", rows("show", path), "grundy")
    assert sorted(tmp_path.iterdir()) == [path, proof]


def test_shards_have_certificates_that_can_be_joined(tmp_path):
    for shard in (1, 2):
        sprague("solve col graphs(5) --shard", f"{shard}/2", "--certificate", tmp_path / "p")
    assert len(proved((tmp_path / "p.1-of-2").read_text() + (tmp_path / "p.2-of-2").read_text())) == 34


def test_a_pipe_takes_a_certificate(tmp_path):
    reading, writing = os.pipe()
    sprague("solve snort path(3) --certificate", f"/dev/fd/{writing}", pass_fds=[writing], cwd=tmp_path)
    os.close(writing)
    with open(reading) as pipe:
        assert proved(pipe.read()) == ["snort Bg ... outcome=N"] and not any(tmp_path.iterdir())


@cases(
    "question, cause",
    ("solve tron path(3) --position 0,2", "tron cannot be certified"),
    ("solve snort path(3) --columns value", "proves outcome;"),
    ("solve node-kayles path(257)", "256 vertices"),
    ("solve graph-nim complete(24)", "as many edges"),
    ("solve graph-nim spider(3^21)", "different moves"),
    ("sequence graph-nim path(n)", "not an option"),
)
def test_what_cannot_be_certified_is_refused(tmp_path, question, cause):
    assert cause in refusal(question, "--certificate", tmp_path / "proof.txt")
    assert not any(tmp_path.iterdir())


def test_a_finished_result_does_not_pass_for_its_certificate(tmp_path, path):
    question = ("solve snort path(3) -o", path, "--certificate")
    for _ in range(2):
        sprague(*question, tmp_path / "first.txt")
    assert "--force solves them again" in refusal(*question, tmp_path / "second.txt")


def test_the_rows_before_a_failure_keep_their_proofs(tmp_path):
    done = sprague(
        "solve node-kayles path(5) path(6) path(2) --after 3 --certificate", tmp_path / "p", status=2
    )
    assert len(proved((tmp_path / "p").read_text())) == len(done.stdout.splitlines()) - 1 == 2


def test_a_search_that_finds_nothing_claims_nothing(tmp_path, make):
    path = make("solve node-kayles path(5) --where grundy=9 --certificate", tmp_path / "p")
    assert "has no claim" in check((tmp_path / "p").read_text())[2]
    assert {line["status"] for line in verified(path, "--certificate", tmp_path / "p")} == {"ok"}


def test_no_file_is_lost(tmp_path, path):
    precious = tmp_path / "precious"
    precious.write_text("Bw\n")
    assert "exists already" in refusal("solve snort path(3) --certificate", precious)
    assert refusal("solve snort", precious, "--certificate", precious, "--force")
    assert "different files" in refusal("solve snort path(3) --certificate", path, "-o", path)
    assert precious.read_text() == "Bw\n"


@cases("graphs", "queen(12,12)", "graphs(8)")
def test_a_full_disk_leaves_no_certificate(tmp_path, graphs):
    words = (PROGRAM, "solve", "node-kayles", graphs, "--certificate", "proof.txt", "--count-by", "grundy")
    done = on_small_disk(tmp_path, "2m", '"$@" >/dev/null; echo $?; ls', *words)
    assert done.stdout == "1\n" and "No space left" in done.stderr


def test_verify_takes_a_certificate_for_a_row_beyond_it(tmp_path, make):
    proof = tmp_path / "proof.txt"
    path = make("solve node-kayles queen(9,11) path(4) --certificate", proof)
    assert "too large for the plain solver" in left_out(path)
    assert {line["status"] for line in verified(path, "--certificate", proof)} == {"ok"}
    text = certificate(tmp_path, "solve node-kayles queen(9,9)")
    assert "too large for the plain solver" in (said := left_out(path, "--certificate", proof))
    assert "of which 0 served a row" in said
    certificate(tmp_path, "solve node-kayles queen(9,11)")
    forge_table(path, lambda columns: columns["grundy"].__setitem__(0, 7))
    assert "grundy is 7" in fault(path, "--certificate", proof)
    proof.write_text(text.replace("grundy=", "grundy=1"))
    assert "line" in failure("verify", path, "--certificate", proof)


@cases(
    "question, wrong",
    ("arc-kayles grid(30,30) union(grid(20,20),path(4)) --columns grundy,winning_move", {"grundy": 1}),
    ("arc-kayles grid(9,12) --columns outcome", {"outcome": b"P"}),
    ("graph-nim grid(9,12) --columns outcome,winning_move", {"outcome": b"P"}),
    ("node-kayles queen(21,21) --columns outcome,winning_move", {"outcome": b"P"}),
    ("snort grid(21,21) grid(20,20) --columns outcome,winning_move", {"outcome": b"L"}),
    ("col grid(20,20)", {"outcome": b"N"}),
    ("isnort grid(20,20)", {"grundy": 2}),
)
def test_verify_takes_a_mirror(make, question, wrong):
    path = make(f"solve {question}")
    assert_solved_again(path)
    forge_table(path, lambda columns: [columns[name].__setitem__(0, cell) for name, cell in wrong.items()])
    assert "row 1," in fault(path)


def test_a_mirror_does_not_vouch_for_another_move(make):
    for question, move in (("arc-kayles grid(9,12)", b"0-1"), ("snort grid(21,21)", b"0")):
        path = make(f"solve {question} --columns winning_move")
        forge_table(path, lambda columns, move=move: columns["winning_move"].__setitem__(0, move))
        assert "too large for the plain solver" in left_out(path)
