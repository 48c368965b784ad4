"""Gather the static page into a folder, which any web server can serve. `make play` runs this."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cardrites import hosting

HERE = Path(__file__).parent


def build(pyodide: Path, site: Path) -> None:
    # `bytecode.py` writes a standard library that loads faster than Pyodide's own.
    unused = shutil.ignore_patterns("python_stdlib.zip")
    shutil.copytree(pyodide, site / "pyodide", ignore=unused, dirs_exist_ok=True)
    for path in HERE.iterdir():
        if path.suffix in (".html", ".css", ".js"):
            shutil.copy(path, site)
    (site / "table.js").write_text(hosting.script(), "utf-8")
    with tempfile.TemporaryDirectory() as wheels, tempfile.TemporaryDirectory() as sources:
        pip = [sys.executable, "-m", "pip", "wheel", "-q", "-w", wheels, str(HERE.parents[1])]
        subprocess.run(pip, check=True)
        for wheel in Path(wheels).iterdir():
            if wheel.name.startswith("filelock"):  # A page has no files to lock.
                continue
            shutil.unpack_archive(wheel, sources, "zip")
        shutil.copy(HERE / "game.py", sources)
        for name in ("code.zip", "stdlib.zip"):
            (site / name).touch()  # Anyone could write to a file that Pyodide had made.
        subprocess.run(["node", HERE / "bytecode.mjs", pyodide, sources, site], check=True)


if __name__ == "__main__":
    build(Path(sys.argv[1]), Path(sys.argv[2]))
