"""Gather the static page into a folder, which any web server can serve. `make play` runs this."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cardrites import hosting

HERE = Path(__file__).parent


def build(pyodide: Path, site: Path) -> None:
    shutil.copytree(pyodide, site / "pyodide", dirs_exist_ok=True)
    for path in HERE.iterdir():
        if path.suffix in (".html", ".css", ".js") or path.name == "game.py":
            shutil.copy(path, site)
    (site / "table.js").write_text(hosting.script(), "utf-8")
    with tempfile.TemporaryDirectory() as wheels:
        pip = [sys.executable, "-m", "pip", "wheel", "-q", "-w", wheels, str(HERE.parents[1])]
        subprocess.run(pip, check=True)
        for wheel in Path(wheels).iterdir():
            shutil.copy(wheel, site / f"{wheel.name.partition('-')[0]}.whl")


if __name__ == "__main__":
    build(Path(sys.argv[1]), Path(sys.argv[2]))
