import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import attrs
import psutil
import pytest

from cardrites import bots, dream, lab
from tests.support.processes import Terminal, command, hear_signals

pytestmark = pytest.mark.slow
LINE = "simulate dream --bots Heuristic,random --games 10 --seed 1 --rotate --rule chain=yes"


def test_the_command_gives_the_librarys_results_with_any_number_of_jobs(tmp_path):
    game, seated = dream.Game(2, dream.Rules(chain=True)), [dream.bots.heuristic, bots.random]
    results = lab.simulate(game, seated, games=10, seed=1, rotate=True)
    results.to_csv(tmp_path / "expected.csv")
    assert command(LINE).stdout == f"{results}\n"
    summary = json.loads(command(f"{LINE} --jobs 2 --json --csv out.csv", folder=tmp_path).stdout)
    assert summary["wins"]["heuristic"] == attrs.asdict(results.wins["heuristic"])
    assert (summary["players"], summary["settings"]) == (2, {"chain": "yes"})
    assert (tmp_path / "out.csv").read_bytes() == (tmp_path / "expected.csv").read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal device")
def test_a_long_run_shows_a_bar_and_ends_at_ctrl_c(tmp_path):
    with Terminal("simulate dream --bots random --games 100000000 --jobs 2", tmp_path) as terminal:
        assert "/100000000" in terminal.until("games/s]")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait(60) == 130


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("busy", [False, True], ids=["starting", "in a long game"])
@pytest.mark.parametrize(
    ("whom", "name", "code", "line"),
    [
        ("all", "SIGINT", 130, "interrupted"),
        ("command", "SIGTERM", 143, "terminated"),
        ("worker", "SIGKILL", 1, "a worker was killed, perhaps for want of memory"),
    ],
)
def test_a_stopped_run_says_one_line_and_leaves_no_process(busy, whom, name, code, line):
    long_games = "-m cardrites simulate starmaker --bots ismcts --jobs 2"
    with psutil.Popen(
        [sys.executable, *long_games.split()],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=hear_signals,
    ) as process:
        try:
            while (
                len(workers := [p for p in process.children() if "spawn_main" in str(p.cmdline())])
                < 2
            ):
                time.sleep(0.01)
            while busy and min(worker.cpu_times().user for worker in workers) < 1:
                time.sleep(0.05)
            children = process.children()
            target = {"all": -process.pid, "command": process.pid, "worker": workers[0].pid}[whom]
            os.kill(target, getattr(signal, name))
            assert process.communicate(timeout=20)[1].decode() == f"cardrites: {line}\n"
            assert process.returncode == code
            left = psutil.wait_procs(children, timeout=1)[1]
            assert all(child.status() == psutil.STATUS_ZOMBIE for child in left)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
