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

# An exercise, a part of its solution, what a learner might write instead, and the advice they get.
SLIPS = [
    ("1.1", 'french.card("seven of clubs")', '"7C"', "is not a card"),
    ("1.1", "french.card(", "french.cards(", "leave off the s"),
    ("1.1", "clubs", "spades", "That is the Seven of Spades"),
    ("1.2", '"hearts"', '"H"', "has 2 hearts, but your function gave 0"),
    ("1.2", "return hearts", "hearts", "returned None"),
    ("1.2", "card.suit", "card.suite", "raised AttributeError"),
    ("1.2", ", count_hearts)", ", count_hearts(hand))", "no brackets"),
    ("1.3", "later_rng.shuffle", 'Rng("snow").shuffle', "The two piles are equal"),
    ("1.3", "second_pile, _", "second_pile", "the pair that `shuffle` returns"),
    ("1.4", "dealt, _", "dealt", "Return only the hands"),
    ("1.4", "Rng(seed)", "Rng(1)", "not the hands for the seed 'tuesday'"),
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
    ("4.2", "difference.low", "difference.mean", "includes 0"),
    ("4.3", "charge=1", "charge=5", "must be above 0"),
    ("4.3", "make_bot(charge=1)", "make_bot", "Call it"),
    ("5.1", "13 + 12 - 3, 52", "22 / 52", "Put a comma"),
    ("5.1", " - 3", "", "of hearts twice"),
    ("5.1", "Fraction(13 + 12 - 3, 52)", "42.3", "between 0 and 1"),
    ("5.2", "4 * ", "", "there are four suits"),
    ("5.3", "1 - ", "", "Take it from 1"),
    ("5.3", "1 - Fraction(comb(48, 5), comb(52, 5))", "5 / 13", "two aces twice"),
    ("5.4", "rank_counts(hand) == [3, 2]", "len(rank_counts(hand)) == 2", "four of a rank"),
    ("5.5", "13 * comb(4, 3) * 12", "comb(13, 2) * comb(4, 3)", "Count both"),
    ("6.1", "12, 51", "12, 52", "one card smaller"),
    ("6.1", "Fraction(12, 51)", "0.24", "three significant digits"),
    ("6.2", "12, 16", "6, 42", "We want the reverse"),
    ("6.3", "2 + 4 + 4 + 4", "2 + 4", "both cards together"),
    ("6.3", "2 + 4 + 4 + 4", "4 + 4 + 4 + 4", "Only two twos"),
    ("6.4", "unseen", "french.DECK", "mean of a whole deck"),
    ("6.5", "100 * Fraction(4, 105)", "4", "don't round"),
    ("7.1", "(1 - p) / n)", "(1 - p)) / n", "then take the square root"),
    ("7.2", "1.96 /", "1 /", "1.96 times as large"),
    ("7.3", "one - other", "other - one", "sign is reversed"),
    ("7.3", "lab.estimate(gaps)", "mean(gaps)", "has no interval"),
    ("7.3", "lab.estimate(gaps)", "lab.estimate(first) - lab.estimate(second)", "deal by deal"),
    ("7.4", "1 - 0.95**20", "20 * 0.05", "expected number"),
    ("7.4", "1 - 0.95**20", "0.05**20", "all twenty tests give"),
    ("8.1", "<=", "<", "exactly 21 is safe"),
    ("8.2", "if not safe", "if False", "even when no card is safe"),
    ("8.2", "max(safe", "max(actions", "highest safe card has rank"),
    ("8.3", " if following else hand", "", "has no suit to follow"),
    ("8.3", "if not state.pile", "if False", "the pile is empty"),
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
        said = run(SOLUTIONS[number])[-1].text
        assert said.startswith(f"Exercise {number} is right."), said


def test_every_exercise_has_a_check_a_solution_and_a_slip():
    notebooks = [nbformat.read(path, 4) for path in NOTEBOOKS]
    text = "\n".join(cell.source for notebook in notebooks for cell in notebook.cells)
    asked = re.findall(r"(?m)^### Exercise (\S+)$", text)
    checked = [number for notebook in notebooks for number in exercises(code_cells(notebook))]
    assert asked == checked == list(SOLUTIONS) == sorted({slip[0] for slip in SLIPS})


def test_an_answer_of_the_wrong_kind_gets_advice_and_no_traceback(capsys):
    answers = [None, "text", True, -7, float("nan"), [], [[1], None], {"a": 1}, french.DECK, dict]
    answers += [lambda *given: given, lambda *given: "text", lambda: 1]
    for number in SOLUTIONS:
        for answer in answers:
            for given in ([], [answer], [answer, answer]):
                check(number, *given)
                assert capsys.readouterr().out.startswith(f"Exercise {number} is not right yet. ")
    check("9.9", 1)
    assert "There is no exercise '9.9'" in capsys.readouterr().out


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
