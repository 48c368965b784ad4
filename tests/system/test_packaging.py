"""The built wheel, installed with no extra beside it, away from the checkout."""

import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.support.helpers import ROOT
from tests.support.processes import run_python

pytestmark = pytest.mark.xdist_group("wheel")


def installed(home, *what):
    venv.create(home)
    python = home / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    run_python("-m", "pip", "--python", python, "install", *what, check=True)
    return python


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    home = tmp_path_factory.mktemp("wheel")
    run_python("-m", "pip", "wheel", "--no-deps", "-w", home, ROOT, check=True)
    return next(home.glob("*.whl"))


@pytest.fixture(scope="module")
def python(wheel):
    return installed(wheel.parent / "env", wheel)


def test_it_plays_both_games(python, tmp_path):
    demo = [python, ROOT / "examples" / "demo.py"]
    told = subprocess.run(demo, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "ended in epiphany" in told
    assert "ended in vision" in told


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("interop.pettingzoo.env(dream.Game())", 'pip install ".[rl]"'),
        ("interop.gymnasium.env(dream.Game(1))", 'pip install ".[rl]"'),
        ("interop.openspiel.game(dream.Game())", 'pip install ".[openspiel]"'),
        ("display.card_picture(tarot.DECK[0]).png(100)", 'pip install ".[images]"'),
        ("import cardrites.notebook", 'pip install ".[notebook]"'),
        ("import cardrites.testing.strategies", 'pip install ".[testing]"'),
        ("lab.simulate(dream.Game(), bots.random, games=2).plot()", 'pip install ".[lab]"'),
        ("lab.simulate(dream.Game(), bots.random, progress=True)", 'pip install ".[lab]"'),
        ("lab.simulate(dream.Game(), bots.random, games=2).to_pandas()", "pip install pandas"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(python, tmp_path, code, advice):
    script = [python, "-c", f"from cardrites import *; {code}"]
    said = subprocess.run(script, cwd=tmp_path, capture_output=True, text=True).stderr
    assert said.splitlines()[-1].startswith("cardrites.core.errors.MissingExtra: this needs")
    assert said.rstrip().endswith(advice)


def test_all_else_works_with_no_extra(python, tmp_path):
    script = (
        "from cardrites import *\n"
        "for module in starmaker, dream:\n"
        "    testing.check_game(game := module.Game(1), games=1)\n"
        "    league = lab.tournament(game, [module.bots.heuristic, bots.random], games=2)\n"
        "    league.to_csv('games.csv'), league._repr_html_(), game.new(1)._repr_svg_()\n"
    )
    subprocess.run([python, "-c", script], cwd=tmp_path, check=True)
    experts = ("play starmaker --seats expert", "play dream --seats expert,expert")
    for line in (*experts, "journal starmaker-1.txt", "print"):
        command = [python.with_name("cardrites"), *line.split()]
        assert subprocess.check_output(command, cwd=tmp_path, stdin=subprocess.DEVNULL)


def test_importing_loads_no_optional_package():
    script = "import sys, cardrites; print(*sys.modules)"
    loaded = set(run_python("-c", script, check=True).stdout.split())
    optional = {"numpy", "pandas", "matplotlib", "tqdm", "gymnasium", "pettingzoo", "hypothesis"}
    assert not loaded & {*optional, "multiprocessing"}
    assert {name.split(".")[1] for name in loaded if name.startswith("cardrites.")} == {"core"}


def test_each_part_loads_on_first_use():
    script = (
        "import cardrites\n"
        "assert {'display', 'lab'} < set(dir(cardrites)) and not hasattr(cardrites, 'poker')\n"
        "print(cardrites.display.picture(cardrites.french.DECK[0]))"
    )
    assert run_python("-c", script, check=True).stdout == "AC\n"


@pytest.mark.parametrize("game", ["dream", "starmaker"])
def test_playing_loads_only_the_rules_and_the_rest_comes_when_it_is_used(game):
    script = (
        f"import sys; from cardrites import {game} as game\n"
        "game.legal_actions(game.new_game(seed=1)); print(*sys.modules)\n"
        "assert set(game.__all__) <= set(dir(game))\n"
        "[getattr(game, name) for name in game.__all__]"
    )
    loaded = run_python("-c", script, check=True).stdout.split()
    parts = {name.split(".")[2] for name in loaded if name.startswith(f"cardrites.{game}.")}
    assert parts == {"model", "engine"}


def test_a_users_strict_mypy_and_pyright_see_real_types(wheel, tmp_path):
    python = installed(tmp_path / "env", "--no-deps", wheel)
    # The extras are borrowed from this environment. Its link to the checkout is not followed.
    packages = next((tmp_path / "env").rglob("site-packages"))
    (packages / "extras.pth").write_text(sysconfig.get_path("purelib"))
    found = subprocess.check_output([python, "-c", "import cardrites; print(cardrites.__file__)"])
    assert str(packages) in found.decode()
    # Each `assert_type` must hold, and under --strict each `type: ignore` must be needed.
    checked = [ROOT / "tests/compatibility/typed_use.py", *(ROOT / "examples").rglob("*.py")]
    # Of our own settings, keep only the one that lets mypy finish with NumPy 2.6.
    skipping = "[mypy]\n[mypy-gymnasium.wrappers.transform_observation]\nfollow_imports = skip\n"
    (tmp_path / "mypy.ini").write_text(skipping)
    options = ["--strict", "--python-executable", python, "--config-file", "mypy.ini"]
    result = run_python("-m", "mypy", *options, *checked, cwd=tmp_path)
    assert result.returncode == 0, result.stdout
    result = run_python("-m", "pyright", "--pythonpath", python, *checked, cwd=ROOT)
    assert result.returncode == 0, result.stdout
