"""The notebooks run, and their saved outputs are what they give today."""

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.helpers import ROOT

NOTEBOOKS = sorted((ROOT / "examples").glob("*.ipynb"))


def shown(notebook):
    """Each cell's text and drawings. A plot's pixels, and progress bars, vary by machine."""
    for cell in notebook.cells:
        outputs = [out for out in cell.get("outputs", []) if out.get("name") != "stderr"]
        yield "".join(out.get("text", "") for out in outputs)
        drawn = [out.data for out in outputs if "data" in out and "image/png" not in out.data]
        # A widget's id is new in each run.
        yield [
            {kind: part for kind, part in data.items() if "widget" not in kind}
            for data in drawn
            if "games/s" not in data["text/plain"]
        ]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_shows_what_is_saved(path, tmp_path):
    saved, fresh = nbformat.read(path, 4), nbformat.read(path, 4)
    NotebookClient(fresh, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert list(shown(fresh)) == list(shown(saved))
