"""Every example in the README and the manual runs, and prints what it shows."""

import doctest
import re

import pytest

from cardrites import dream, starmaker
from tests.support.helpers import ROOT
from tests.support.processes import run_python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SCRIPTS = [*(ROOT / "examples").glob("*.py"), ROOT / "tools" / "train_ppo.py"]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    # To doctest, a blank line ends an example's output, and a closing fence is a part of it.
    text = re.sub(
        r"(?ms)^```pycon\n(.*?)^```$",
        lambda block: "\n" + re.sub(r"(?m)^\n", "<BLANKLINE>\n", block[1]),
        page.read_text("utf-8"),
    )
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.DocTestRunner(optionflags=flags).run(test).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_python_in_the_docs_escapes_being_run_and_every_link_leads_somewhere(page):
    text = page.read_text("utf-8")
    for block in re.findall(r"(?ms)^```python\n(.*?)^```", text):
        sources = (path.read_text("utf-8") for path in SCRIPTS)
        assert any(block in source for source in sources)
    for link in re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", re.sub(r"(?s)```.*?```", "", text)):
        assert (page.parent / link).exists(), link


def test_every_code_of_a_refusal_is_documented():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    codes = set(re.findall(r'IllegalAction\(\s*"(\w+)"', source))
    assert len(codes) > 20
    assert {code for code in codes if f"`{code}`" not in manual} == set()


def test_the_site_builds_strictly_with_every_page(tmp_path):
    built = run_python("-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path, cwd=ROOT)
    assert built.returncode == 0, built.stderr
    assert 'id="cardrites.lab.Results.to_csv"' in (tmp_path / "reference/tools.html").read_text(
        "utf-8"
    )
    for module in (dream, starmaker):
        page = (tmp_path / f"reference/{module.Game.name}.html").read_text("utf-8")
        names = [*module.__all__, "Game.apply", "Game.legal_actions", "Game.step", "Game.view"]
        assert [name for name in names if f'id="{module.__name__}.{name}"' not in page] == []
