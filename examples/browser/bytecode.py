"""Compile the page's Python ahead of time. `bytecode.mjs` runs this on Pyodide.

Bytecode suits only the version of Python that made it, and a browser keeps none between visits.
"""

import importlib
import py_compile
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

SOURCES, SITE = Path("/sources"), Path("/site")


def write_compiled(archive: ZipFile, name: str, source: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain, compiled = Path(folder, "module.py"), Path(folder, "module.pyc")
        plain.write_bytes(source)
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(plain), str(compiled), name, True, invalidation_mode=unchecked)
        archive.writestr(f"{name}c", compiled.read_bytes())


def pack_our_code() -> None:
    with ZipFile(SITE / "code.zip", "w", ZIP_DEFLATED) as archive:
        for path in sorted(SOURCES.rglob("*")):
            name = str(path.relative_to(SOURCES))
            if path.suffix == ".py":
                write_compiled(archive, name, path.read_bytes())
            # A browser can't load this machine's extensions, and wcwidth works without its own.
            elif path.is_file() and path.suffix not in (".pyi", ".so", ".pyd"):
                archive.writestr(name, path.read_bytes())


def pack_standard_library() -> None:
    """Compile the modules that a game imports. The others stay as source, which is smaller."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(SOURCES))
    game = importlib.import_module("game")
    for name in game.GAMES:
        game.deal(name, [{"kind": "human", "name": ""}], {}, False)
    imported = {getattr(module, "__file__", "") for module in list(sys.modules.values())}
    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(library) as plain, ZipFile(SITE / "stdlib.zip", "w", ZIP_DEFLATED) as archive:
        for name in plain.namelist():
            if name.endswith(".py") and f"{library}/{name}" in imported:
                write_compiled(archive, name, plain.read(name))
            else:
                archive.writestr(name, plain.read(name))


if __name__ == "__main__":
    pack_our_code()
    pack_standard_library()
