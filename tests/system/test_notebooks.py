"""The course: its notebooks run and show what is saved, and each exercise checks itself.

After editing a notebook, save its outputs with `python -m tests.system.test_notebooks FILE`.
"""

import html
import re
import shutil
import sys
import tempfile
import zipfile
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from cardrites import french
from examples.course import check
from tests.support.helpers import ROOT
from tests.support.processes import run_python

EXAMPLES = ROOT / "examples"
NOTEBOOKS = sorted(EXAMPLES.glob("*.ipynb"))
SOLUTIONS = dict(
    re.findall(
        r"(?ms)^### Exercise (\S+)$.*?^```python\n(.*?)^```",
        (EXAMPLES / "course" / "solutions.md").read_text("utf-8"),
    )
)
FINISH_THE_GAME = """
import cardrites
table = notebook.play(cardrites.play_out(table.record.game, cardrites.bots.random, seed=1))
"""

# An exercise, a part of its solution, what a learner might write instead, and the advice they get.
SLIPS = [
    ("1.1", 'french.card("seven of clubs")', '"7C"', "is not a card"),
    ("1.1", "french.card(", "french.cards(", "leave off the s"),
    ("1.1", "clubs", "spades", "That is the Seven of Spades"),
    ("1.2", '"hearts"', '"H"', "has 2 hearts, but your function gave 0"),
    ("1.2", "return hearts", "hearts", "returned None"),
    ("1.2", "card.suit", "card.suite", "raised AttributeError"),
    ("1.2", ", count_hearts)", ", count_hearts(hand))", "no brackets"),
    ("1.2", "in hand:", "in hand[:5]:", "but your function gave"),
    ("1.2", '== "hearts"', '== "hearts" and card.rank > 1', "(AH,) has 1"),
    ("1.3", "later_rng.shuffle", 'Rng("snow").shuffle', "The two piles are equal"),
    ("1.3", "second_pile, _", "second_pile", "the pair that `shuffle` returns"),
    ("1.4", "dealt, _", "dealt", "Return only the hands"),
    ("1.4", "Rng(seed)", "Rng(1)", "1 and 'tuesday' gave the same hands"),
    ("1.4", "deal(shuffled", "deal(french.DECK", "gave the same hands"),
    ("1.4", "Rng(seed)", "Rng()", "two different deals"),
    ("1.4", "return dealt", "return [dealt[0]] * 4", "must be in one hand"),
    ("1.4", "cards=13", "cards=12", "thirteen cards in each"),
    ("2.1", "my_record = my_record.apply", "my_record.apply", "keep what it returns"),
    ("2.1", ", my_record)", ", my_record.state)", "needs a Record"),
    ("2.2", "1, 2, 3, 4, 7, 8", "1, 3, 7", "so can 3 more"),
    ("2.2", "1, 2, 3, 4, 7, 8", "2, 3, 4, 5, 8, 9", "You can't pay 5"),
    ("2.3", ', "spend crisis 10H"', "", "wins 1 of the two"),
    ("2.3", "companion 2H", "crisis 2H", "refuses 'spend crisis 2H 8D'"),
    ("3.1", "10 +", "10 + 5 +", "face-down card adds nothing"),
    ("3.1", "10 + 13 - 4", '"19"', "needs a number"),
    ("3.2", "state, 1", "state, 0", "Ben is in seat 1"),
    ("3.3", ', "discard KC", "sacrifice bridge 1"', "", "one of these: discard"),
    ("3.3", "bridge 1", "bridge 0", "a score of 13"),
    ("3.3", 'bridge 1"', 'bridge 0", "play 9S"', "Win in a single turn"),
    ("4.1", "choice(allowed)", "choice(actions)", "Leave such actions out"),
    ("4.1", "rng.choice(allowed)", "allowed", "must return one of its `actions`"),
    ("4.1", "choice(allowed)", 'choice([a for a in allowed if "play" in str(a)])', "sacrifices"),
    ("4.1", "choice(allowed)", "choice(allowed[:2])", "never chooses"),
    ("4.2", "difference.low", "difference.mean", "includes 0"),
    ("4.2", "low > 0", "low >= 0", "includes 0"),
    ("4.2", "high < 0", "high <= 0", "includes 0"),
    ("4.2", "low > 0", "low > 0.01", "wholly above 0"),
    ("4.3", "charge=1", "charge=5", "must be above 0"),
    ("4.3", "make_bot(charge=1)", "make_bot", "Call it"),
    ("5.1", "Fraction(13 + 12 - 3, 52)", "0.425", "not exact. List the cards"),
    ("5.1", " - 3", "", "of hearts twice"),
    ("5.1", "Fraction(13 + 12 - 3, 52)", "42.3", "between 0 and 1"),
    ("5.2", "4 * ", "", "there are four suits"),
    ("5.2", "comb(13, 5)", "(comb(13, 5) - 10)", "unlike in poker"),
    ("5.2", "comb(13, 5)", "(comb(13, 5) - 1)", "not exact. Count the ways"),
    ("5.3", "1 - ", "", "Take it from 1"),
    ("5.3", "1 - Fraction(comb(48, 5), comb(52, 5))", "5 / 13", "two aces twice"),
    ("5.4", "rank_counts(hand) == [3, 2]", "len(rank_counts(hand)) == 2", "four of a rank"),
    ("5.4", "[3, 2]", "[3, 2] and len({*sorted(c.rank for c in hand)[2:]}) == 1", "full house"),
    ("5.4", "[3, 2]", "[3, 2] and all(card.rank > 1 for card in hand)", "is a full house"),
    ("5.4", "[3, 2]", "[3, 2] and hand[0].rank == hand[2].rank", "is a full house"),
    ("5.4", "== [3, 2]", "in ([3, 2], [2, 1, 1, 1])", "one pair"),
    ("5.5", "comb(4, 2)", "comb(4, 2) / comb(52, 5)", "Give the number of hands"),
    ("5.5", "13 * comb(4, 3) * 12", "comb(13, 2) * comb(4, 3)", "Count both"),
    ("6.1", "12, 51", "12, 52", "one card smaller"),
    ("6.1", "Fraction(12, 51)", "0.24", "three significant digits"),
    ("6.2", "12, 16", "6, 42", "We want the reverse"),
    ("6.3", "2 + 4 + 4 + 4", "2 + 4", "both cards together"),
    ("6.3", "2 + 4 + 4 + 4", "4 + 4 + 4 + 4", "Only two twos"),
    ("6.4", "unseen", "french.DECK", "mean of a whole deck"),
    ("6.5", "100 * Fraction(4, 105)", "4", "don't round"),
    ("6.5", "100 * Fraction(4, 105)", "1 - Fraction(101, 105) ** 100", "someone can pay"),
    ("6.5", "100 * Fraction(4, 105)", "Fraction(101, 105) ** 100", "It is not about 0.02057."),
    ("7.1", "(1 - p) / n)", "(1 - p) / max(n, 25))", "n=7"),
    ("7.2", "0.5 * 0.5 * (1.96 / 0.01) ** 2", "9640", "not exact. Begin by"),
    ("7.3", "(gaps)", "([gap for gap in gaps if gap])", "deal by deal"),
    ("7.3", "(gaps)", "(gaps[:6])", "deal by deal"),
    ("7.1", "(1 - p) / n)", "(1 - p)) / n", "then take the square root"),
    ("7.2", "1.96 /", "1 /", "1.96 times as large"),
    ("7.3", "one - other", "other - one", "sign is reversed"),
    ("7.3", "lab.estimate(gaps)", "mean(gaps)", "has no interval"),
    ("7.3", "lab.estimate(gaps)", "lab.estimate(first) - lab.estimate(second)", "deal by deal"),
    ("7.4", "1 - 0.95**20", "20 * 0.05", "expected number"),
    ("7.4", "1 - 0.95**20", "0.05**20", "all twenty tests give"),
    ("8.1", "<=", "<", "exactly 21 is safe"),
    ("8.1", "<= limit", "<= 21", "a limit of 15"),
    ("8.2", "if not safe", "if False", "even when no card is safe"),
    ("8.2", "max(safe", "max(actions", "highest safe card has rank"),
    ("8.2", "view.state.limit", "21", "a limit of 15"),
    ("8.2", "view.state.total", "view.total", "raised AttributeError"),
    ("8.3", "= Climb()", "= Climb", "as in `Climb()`"),
    ("8.3", "deal(5", "deal(6", "dealt 5 card"),
    ("8.3", "CARDS", "french.DECK", "the aces to the sixes"),
    ("8.3", ".shuffle(STOCK)", "", "the same deal"),
    ("8.3", "CARDS, seed", "CARDS, 1", "the same deal"),
    ("8.3", "if not self.cards[HANDS[1]]", "if not self.cards[HANDS[0]]", "`to_act` must be 1"),
    ("8.3", "if not self.cards[HANDS[1]]", "if False", "both hands are empty"),
    ("8.3", "    @property\n    def to_act", "    def to_act", "`to_act` must be 0"),
    ("8.3", "if pile and ", "if ", "raised IndexError"),
    ("8.3", "card.rank > pile", "card.rank >= pile", "the points are"),
    ("8.3", '", winners, 2', '", winners[:1], 2', "the winners are [0, 1]"),
    ("8.3", "ClimbState(cards, tuple", "ClimbState(state.cards, tuple", "returns a new spread"),
    ("8.3", "return ClimbState(cards, tuple", "ClimbState(cards, tuple", "returned None"),
    ("8.3", "tuple(points)", "points", "immutability"),
    ("8.4", '"8.4", short_game', '"8.4", my_game', "no setting `size`"),
    ("8.4", "deal(self.size", "deal(5", "tried `size=1`"),
    ("8.4", "Climb(size=3)", "Climb()", "Now make a game"),
]

# An exercise, a part of its solution, and another way to write it that is also right.
OTHER_WAYS = [
    ("1.1", '"seven of clubs"', '"7c"'),
    ("1.2", "return hearts", 'return sum(str(card).endswith("H") for card in hand)'),
    ("1.3", "later_rng.shuffle(french.DECK)", "later_rng.shuffle(first_pile)"),
    ("1.4", "return dealt", "return [sorted(hand) for hand in dealt]"),
    ("1.4", "return dealt", "return [set(hand) for hand in dealt]"),
    ("1.4", "return dealt", "return [shuffled[at : at + 13] for at in (0, 13, 26, 39)]"),
    ("2.1", "seed=3", 'seed="3"'),
    ("2.2", "[1, 2, 3, 4, 7, 8]", "{8, 7, 4, 3, 2, 1}"),
    ("2.3", "2H 8D", "8d 2h"),
    ("3.1", "10 + 13 - 4", "19.0"),
    ("3.2", "dream.view", "opened.game.view"),
    ("3.3", "discard KC", "discard 9S"),
    ("4.1", "rng.choice(allowed)", "str(rng.sample(allowed, 1)[0])"),
    ("4.2", "difference.low > 0", "min(difference.low, difference.high) > 0"),
    ("5.1", "13 + 12 - 3, 52", "22 / 52"),
    ("5.1", "Fraction(13 + 12 - 3, 52)", "0.423"),
    ("5.2", "Fraction(4 * comb(13, 5), comb(52, 5))", "12 / 51 * 11 / 50 * 10 / 49 * 9 / 48"),
    ("5.2", "Fraction(4 * comb(13, 5), comb(52, 5))", "0.00198"),
    ("5.3", "1 - Fraction(comb(48, 5), comb(52, 5))", "0.3412"),
    ("5.4", "rank_counts(hand) == [3, 2]", "set(rank_counts(hand)) == {2, 3}"),
    ("5.5", "13 * comb(4, 3) * 12", "2 * comb(13, 2) * 4"),
    ("6.1", "Fraction(12, 51)", "0.235"),
    ("6.2", "Fraction(12, 16)", "Fraction(4, 10) * Fraction(3, 42) / Fraction(4, 105)"),
    ("6.3", "Fraction(2 + 4 + 4 + 4, 42)", "0.333"),
    ("6.4", "Fraction(sum(card.rank for card in unseen), len(unseen))", "7.71"),
    ("6.5", "100 * Fraction(4, 105)", "3.81"),
    ("7.1", "sqrt(p * (1 - p) / n)", "(p - p * p) ** 0.5 / n**0.5"),
    ("7.2", "0.5 * 0.5 * (1.96 / 0.01) ** 2", "9604"),
    ("7.3", "one - other", "float(one) - other"),
    ("7.4", "1 - 0.95**20", "0.642"),
    ("8.1", "in hand if", "in sorted(hand) if"),
    ("8.2", "actions[0]", "rng.choice(actions)"),
    ("8.3", "not self.cards[HANDS[1]]", "len(self.cards[PILE]) == 10"),
    ("8.4", "size: int = 5", "size: int = 3"),
]


def kept(outputs):
    """Leave out progress bars, and the ids of widgets, which mean nothing to another kernel."""
    found = []
    for output in outputs:
        data = output.get("data", {})
        is_bar = re.search(" games/s|s/ games", data.get("text/plain", ""))
        if is_bar or output.get("name") == "stderr":
            continue
        data.pop("application/vnd.jupyter.widget-view+json", None)
        if found and "text" in output and "text" in found[-1]:
            found[-1].text += output.text
        else:
            found.append(output)
    return found


def shown(outputs):
    """The text and drawings of a cell. A plot's pixels vary by machine."""
    return [
        "a plot" if "image/png" in output.get("data", {}) else output.get("text") or output.data
        for output in outputs
    ]


@contextmanager
def kernel_in(folder):
    """Start a kernel with only the checks beside it, and give a function that runs a cell."""
    shutil.copytree(EXAMPLES / "course", folder / "course")
    scratch = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
    client = NotebookClient(scratch, timeout=300, resources={"metadata": {"path": folder}})
    with client.setup_kernel():
        yield lambda source: kept(client.execute_cell(nbformat.v4.new_code_cell(source), 0).outputs)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def exercises(cells):
    found = ((re.search(r'(?m)^check\("(.+?)"', cell.source), cell) for cell in cells)
    return {call[1]: cell for call, cell in found if call}


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(path, id=path.stem, marks=pytest.mark.xdist_group(path.stem))
        for path in NOTEBOOKS
    ],
)
def opened(request, tmp_path_factory):
    """A notebook's saved cells, what each showed in a "Run all", and the kernel that ran them."""
    cells = code_cells(nbformat.read(request.param, 4))
    with kernel_in(tmp_path_factory.mktemp("course")) as run:
        yield cells, [shown(run(cell.source)) for cell in cells], run


def test_a_notebook_runs_to_its_end_and_shows_what_is_saved(opened):
    cells, fresh, _ = opened
    assert fresh == [shown(cell.outputs) for cell in cells]


def test_each_check_fails_the_blank_and_the_usual_slips_and_passes_the_solution(opened):
    cells, _, run = opened
    for number, cell in exercises(cells).items():
        assert run(cell.source)[-1].text.startswith(f"Exercise {number} is not answered yet.")
        for _, right, wrong, advice in (slip for slip in SLIPS if slip[0] == number):
            said = run(SOLUTIONS[number].replace(right, wrong))[-1].text
            assert said.startswith(f"Exercise {number} is not right yet."), said
            assert advice in said
        others = [SOLUTIONS[number].replace(*way[1:]) for way in OTHER_WAYS if way[0] == number]
        for source in [*others, SOLUTIONS[number]]:
            said = run(source)[-1].text
            assert said.startswith(f"Exercise {number} is right."), said


def test_every_exercise_has_a_check_a_solution_and_a_slip():
    notebooks = [nbformat.read(path, 4) for path in NOTEBOOKS]
    text = "\n".join(cell.source for notebook in notebooks for cell in notebook.cells)
    asked = re.findall(r"(?m)^### Exercise (\S+)$", text)
    checked = [number for notebook in notebooks for number in exercises(code_cells(notebook))]
    assert asked == checked == list(SOLUTIONS) == sorted({slip[0] for slip in SLIPS})
    assert [edit for edit in SLIPS + OTHER_WAYS if edit[1] not in SOLUTIONS[edit[0]]] == []


def test_an_answer_of_the_wrong_kind_gets_advice_and_no_traceback(capsys):
    answers = [None, "text", True, -7, float("nan"), [], [[1], None], {"a": 1}, french.DECK, dict]
    answers += [lambda *given: given, lambda *given: "text", lambda: 1]
    answers += [10**5000, Fraction(1, 7) ** 6000, float("inf"), lambda *given: 10**400]
    for number in SOLUTIONS:
        for answer in answers:
            for given in ([], [answer], [answer, answer]):
                check(number, *given)
                said = capsys.readouterr().out
                assert said.startswith(f"Exercise {number} is not right yet. ")
                assert len(said) < 400, said
    check("9.9", 1)
    assert "There is no exercise '9.9'" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["3-dream", "8-your-game"])
def test_a_learner_who_finishes_the_game_gets_a_review(name, tmp_path):
    sources = [cell.source for cell in code_cells(nbformat.read(EXAMPLES / f"{name}.ipynb", 4))]
    at = next(at for at, source in enumerate(sources) if "lab.review(" in source)
    with kernel_in(tmp_path) as run:
        for source in sources[:at]:
            if "lab.simulate(" not in source:
                run(source)
        run(FINISH_THE_GAME)
        assert "began with a chance of" in run(sources[at])[-1].text


def test_running_a_cell_again_changes_nothing(opened):
    """Going backwards runs each cell after the later ones. Going forwards then uses its results."""
    cells, _, run = opened
    for cell in [*reversed(cells), *cells[1:]]:
        assert shown(run(cell.source)) == shown(cell.outputs), cell.source


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_saved_notebook_is_small_and_names_no_folder_of_its_author(path):
    text = path.read_text("utf-8")
    assert len(text) < 160_000
    assert not re.search(r"/(home|tmp|Users)/|site-packages", text)
    assert str(ROOT) not in text


def test_the_site_shows_the_course_and_its_download_needs_no_clone(tmp_path):
    # The reference takes most of a build's time, and the manual's own test builds it.
    settings = tmp_path / "mkdocs.yml"
    settings.write_text(
        f"INHERIT: {ROOT / 'mkdocs.yml'}\ndocs_dir: {ROOT / 'docs'}\n"
        f"hooks: [{ROOT / 'tools/course_pages.py'}]\nplugins: []\n"
    )
    run_python("-m", "mkdocs", "build", "--quiet", "-f", settings, check=True)
    site = tmp_path / "site"
    start = (site / "learners.html").read_text("utf-8")
    assert 'href="course/cardrites-course.zip"' in start
    assert 'id="exercise-83"' in (site / "course/solutions.html").read_text("utf-8")
    for path in NOTEBOOKS:
        assert f'<td><a href="course/{path.stem}.html">' in start
        page = html.unescape((site / f"course/{path.stem}.html").read_text("utf-8"))
        outputs = [out for cell in code_cells(nbformat.read(path, 4)) for out in cell.outputs]
        assert [out for out in outputs if out.get("text", "").rstrip() not in page] == []
        drawn = [kind for out in outputs for kind in out.get("data", {}) if "image" in kind]
        pictures = re.findall(rf'src="({path.stem}-.+?)"', page)
        assert len([name for name in pictures if (site / "course" / name).exists()]) == len(drawn)

    with zipfile.ZipFile(site / "course/cardrites-course.zip") as download:
        download.extractall(tmp_path)
    unpacked = tmp_path / "cardrites-course"
    needed = ["pyproject.toml", "README.md", *(f"examples/{path.name}" for path in NOTEBOOKS)]
    assert [name for name in needed if not (unpacked / name).exists()] == []
    script = (
        "import sys; sys.path.insert(0, '../src'); import course; from cardrites import *; "
        "from cardrites import notebook; notebook.play(starmaker.Game()); "
        "course.check('1.1', french.card('7C')); print(french.__file__)"
    )
    said = run_python("-c", script, cwd=unpacked / "examples", check=True).stdout
    assert "Exercise 1.1 is right." in said
    assert str(unpacked) in said
    assert "jupyter lab examples" in (unpacked / "README.md").read_text("utf-8")
    names = "attic chat_bot harbour hearts no_curses pygame_table server small_dream whist"
    imports = "; ".join(f"import examples.{name}" for name in names.split())
    said = run_python("-c", f"{imports}; print(examples.server.__file__)", cwd=unpacked, check=True)
    assert str(unpacked) in said.stdout


def save_outputs(path):
    notebook = nbformat.read(path, 4)
    with tempfile.TemporaryDirectory() as folder, kernel_in(Path(folder)) as run:
        for count, cell in enumerate(code_cells(notebook), 1):
            cell.outputs, cell.execution_count = run(cell.source), count
            for output in cell.outputs:
                if "execution_count" in output:
                    output.execution_count = count
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:] or NOTEBOOKS:
        save_outputs(name)
