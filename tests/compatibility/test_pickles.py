"""A study that 0.1.0 pickled loads through `tools/load_pickle.py`."""

import pickle

from cardrites import bots, dream, lab, play_out, starmaker
from tests.support.helpers import ROOT, SAMPLES
from tests.support.processes import run_python


def test_an_old_study_is_converted_and_can_be_carried_on(tmp_path):
    tool, new = ROOT / "tools" / "load_pickle.py", tmp_path / "new.pickle"
    run_python(tool, SAMPLES / "pickles" / "study-0.1.0.pickle", new, check=True)
    old = pickle.loads(new.read_bytes())
    duel = dream.Game(2, dream.Rules(chain=True))

    def run(**options):
        return lab.simulate(
            duel, [dream.bots.heuristic, bots.random], seed=1, rotate=True, **options
        )

    assert lab.merge([old["dream"], run(start=6, games=2)]) == run(games=8)
    assert old["dream"].record(3) == run(games=6).record(3)
    assert list(old["starmaker"].matches) == [("heuristic",), ("expert",)]
    assert old["starmaker"].matches["heuristic",].record(0).seed == "1/0"
    assert old["search"].results["plain"].measures["measure"].mean == 1
    assert old["search"].results["plain"].record(1).state.outcome is not None
    games = (duel, starmaker.Game())
    assert old["records"] == [play_out(g, bots.random, seed=1).note("A note.") for g in games]
    refused = run_python(tool, SAMPLES / "pickles" / "study-0.1.0.pickle", new)
    assert (refused.returncode, "FileExistsError" in refused.stderr) == (1, True)
