"""One answer, however the work is shared out."""

import importlib
import logging
import multiprocessing
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from types import ModuleType

import pytest
from distributed import Client, LocalCluster

from cardrites import BotError, CardritesError, InvalidArgument, bots, dream, lab, starmaker
from tests.support import workers
from tests.support.helpers import ROOT
from tests.support.processes import hear_signals

pytestmark = pytest.mark.xdist_group("executors")


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(params=["threads", "pool", "client", "its executor"])
def executor(request):
    if request.param == "threads":
        with ThreadPoolExecutor(3) as threads:
            yield threads
    else:
        found = request.getfixturevalue("pool" if request.param == "pool" else "client")
        yield found.get_executor() if request.param == "its executor" else found


def study(**options):
    seated = [dream.bots.heuristic, bots.random, bots.random]
    options = {"games": 24, "seed": 1, "rotate": True, "measure": workers.scores} | options
    return lab.simulate(dream.Game(3), seated, **options)


@pytest.mark.parametrize("batch", [None, 1, 7, 1000])
def test_results_are_equal_on_any_executor_at_any_batch_size(executor, batch):
    assert study(executor=executor, batch=batch) == study() != study(seed=2)


def test_comparisons_and_tournaments_are_equal_too(executor):
    entrants = [starmaker.bots.heuristic, starmaker.bots.expert]
    for run, game in ((lab.tournament, starmaker.Game()), (lab.compare, {"a": starmaker.Game()})):
        seated = entrants if run is lab.tournament else entrants[0]
        assert run(game, seated, games=4, seed=1, executor=executor) == run(
            game, seated, games=4, seed=1
        )


def test_a_study_can_be_split_up_and_merged():
    parts = [study(start=18, games=6), study(games=9), study(start=9, games=9)]
    assert lab.merge(pickle.loads(pickle.dumps(parts))) == study()
    assert parts[0].record(20) == study().record(20)
    for wrong, cause in [
        (parts[:2], "no gap or overlap"),
        ([study(), parts[0]], "no gap or overlap"),
        ([parts[1], study(start=9, games=9, seed=2)], "one game, seed, seating and measure"),
        ([], "no results"),
    ]:
        with pytest.raises(InvalidArgument, match=cause):
            lab.merge(wrong)


@pytest.mark.parametrize(
    ("bot", "fault"),
    [(workers.clumsy, "chose 'ascend 7W'"), (workers.broken, "raised ZeroDivisionError")],
)
def test_a_faulty_bot_stops_the_run_with_the_record_so_far(executor, bot, fault):
    caught = []
    for where in (None, executor):
        with pytest.raises(BotError, match=f"game 0: the bot {bot.__name__} .* {fault}") as error:
            lab.simulate(dream.Game(), bot, games=50, seed=1, executor=where)
        caught.append(error.value.record)
    assert caught[0] == caught[1]
    assert caught[0].seed == "1/0"
    assert len(caught[0].actions) >= 2


def test_a_bot_that_cannot_be_pickled_is_named(pool, client):
    class Holding:
        def __init__(self):
            self.unfinished = (number for number in range(3))

        def __call__(self, view, actions, rng):
            return actions[0]

    for executor in (pool, client):
        with pytest.raises(InvalidArgument, match="the bot Holding can't be pickled"):
            lab.simulate(dream.Game(1), Holding(), executor=executor)


def places_chosen(bot, executor):
    found = lab.simulate(dream.Game(1), {"mine": bot}, games=6, seed=1, executor=executor)
    return [row["length"] for row in found.rows()]


NOTEBOOKS_CELL = """
import functools
@functools.cache
def place():
    return {}
def typed_in(view, actions, rng):
    return actions[place()]
"""


def test_a_bot_that_is_defined_again_in_a_notebook_is_the_one_that_plays(executor, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", notebook := ModuleType("__main__"))
    found = []
    for place in (0, -1):
        exec(NOTEBOOKS_CELL.format(place), vars(notebook))
        found.append(places_chosen(notebook.typed_in, executor))
        assert found[-1] == places_chosen(lambda v, a, r, place=place: a[place], executor)
    assert found[0] != found[1]


def test_a_module_that_is_edited_or_set_reaches_workers_that_have_imported_it(
    tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "my_places.py").write_text("PLACE = 0")
    (tmp_path / "my_bots.py").write_text(
        "import my_places\n"
        "def bot(view, actions, rng):\n    return actions[my_places.PLACE]\n"
        "def late(view, actions, rng):\n    from my_places import PLACE\n    return actions[PLACE]"
    )
    mine = importlib.import_module("my_bots")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        first = places_chosen(mine.bot, pool)
        assert places_chosen(mine.late, pool) == first
        (tmp_path / "my_places.py").write_text("PLACE = -1")
        importlib.reload(mine.my_places)
        assert places_chosen(mine.bot, pool) == places_chosen(mine.bot, None) != first
        with pytest.raises(
            InvalidArgument, match=r"another copy of .*my_places. Start new workers"
        ):
            places_chosen(mine.late, pool)
        mine.my_places.PLACE = 0
        assert places_chosen(mine.bot, pool) == first


def test_a_module_that_only_this_process_has_is_sent_whole(executor, tmp_path, monkeypatch):
    places_chosen(bots.random, executor)  # Its workers start before the folder is on the path.
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "only_here", raising=False)
    shutil.copy(ROOT / "examples" / "whist.py", tmp_path / "only_here.py")
    game = importlib.import_module("only_here").Whist()
    run = partial(lab.simulate, game, bots.random, games=1, seed=1)
    assert run(executor=executor) == run()


def test_only_so_many_batches_are_in_flight():
    class Counting(ThreadPoolExecutor):
        out = most = 0

        def submit(self, *task):
            future = super().submit(*task)
            result = future.result
            self.out += 1
            self.most = max(self.most, self.out)

            def collected():
                self.out -= 1
                return result()

            future.result = collected
            return future

    with Counting(2) as threads:
        study(executor=threads, batch=1, in_flight=5)
    assert threads.most == 5


ENDLESS = """
from concurrent.futures import *
from cardrites import bots, dream, lab

def announce(record):
    if record.seed == "1/20":
        print("running", flush=True)

with ThreadPoolExecutor(2) as threads:
    lab.simulate(dream.Game(), bots.random, games=10**9, seed=1, executor={}, measure=announce)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("where", ["None", "threads"])
def test_ctrl_c_ends_a_run_that_would_take_days(where):
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS.format(where)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=ROOT,
        preexec_fn=hear_signals,
    ) as process:
        try:
            assert process.stdout.readline() == b"running\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[1].endswith(b"KeyboardInterrupt\n")
        finally:
            process.kill()


def test_a_heavy_bot_is_loaded_once_by_each_worker(pool, tmp_path):
    lab.simulate(dream.Game(), workers.Heavy(tmp_path / "log"), games=200, seed=1, executor=pool)
    assert (tmp_path / "log").read_text().count("loaded") in (1, 2)


def test_a_heavy_bot_goes_to_dask_with_no_warning_and_is_loaded_once_by_each_worker(
    client, tmp_path
):
    bot = workers.Heavy(tmp_path / "log")
    found = lab.simulate(dream.Game(), bot, games=100, seed=1, executor=client)
    assert found == lab.simulate(dream.Game(), bot, games=100, seed=1)
    assert (tmp_path / "log").read_text().count("loaded") in (1, 2)


def test_a_checkpoint_is_replayed_on_the_executor(executor, tmp_path):
    study(games=12, checkpoint=tmp_path / "a")
    assert study(executor=executor, checkpoint=tmp_path / "a") == study()


def test_a_faulty_bot_on_dask_logs_nothing_and_keeps_its_traceback(client, caplog):
    before = client.get_worker_logs()
    with pytest.raises(BotError) as error:
        lab.simulate(dream.Game(), workers.broken, games=500, executor=client)
    assert "in broken" in error.value.__notes__[0]
    assert study(executor=client) == study()
    assert client.get_worker_logs() == before
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []


def test_a_run_ends_when_its_client_is_closed(client, tmp_path):
    def close_once_begun():
        while not path.exists() or path.read_text().count("\n") < 2:
            time.sleep(0.01)
        other.close()

    other, path = Client(client.cluster, set_as_default=False), tmp_path / "a"
    (closer := threading.Thread(target=close_once_begun, daemon=True)).start()
    for options in ({"checkpoint": path}, {}):
        with pytest.raises(CardritesError, match="the run stopped, as its executor"):
            study(games=3 * 10**8, executor=other, **options)
        closer.join()


@pytest.mark.parametrize("cancel", [True, False])
def test_a_run_ends_when_its_executor_is_shut_down(cancel):
    with ThreadPoolExecutor(1) as threads:

        def shut_down(record):
            time.sleep(0.1)
            threads.shutdown(wait=False, cancel_futures=cancel)

        with pytest.raises(CardritesError, match="the run stopped, as its executor"):
            lab.simulate(
                dream.Game(), bots.random, executor=threads, measure=shut_down, in_flight=200
            )
