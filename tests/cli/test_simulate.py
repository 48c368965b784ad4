import json
import os
import signal

import attrs
import pytest

from cardrites import bots, dream, lab
from tests.support.processes import Terminal, command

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
