"""Telling a user's own modules from libraries, and finding the source behind some code."""

import hashlib
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType, ModuleType

_PYTHONS_OWN = (sysconfig.get_path("stdlib"), "built-in", "frozen")


def is_library(name: str) -> bool:
    """Say whether a module is Python's, ours, or installed. Any other is the user's own."""
    package = name.partition(".")[0]
    return package == "cardrites" or (package != "__main__" and _is_installed(package))


def source_digest(modules: Iterable[str]) -> str:
    """Digest our source, that of some modules, and all that the user's own among them import."""
    waiting, seen, digests = ["cardrites", *modules], set[str](), set[bytes]()
    while waiting:
        name = waiting.pop()
        if name in seen or name not in sys.modules:
            continue
        seen.add(name)
        if is_library(name):
            digests.add(_package_digest(name.partition(".")[0]))
            continue
        namespace = vars(sys.modules[name])
        digests.add(_file_digest(Path(namespace.get("__file__") or "")))
        imported = filter(None, map(_home, list(namespace.values())))
        waiting += [other for other in imported if not is_library(other)]
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()[:16]


def _home(value: object) -> str | None:
    if isinstance(value, ModuleType):
        return value.__name__
    return value.__module__ if isinstance(value, FunctionType | type) else None


def _place(package: str) -> str:
    loaded = sys.modules.get(package)
    spec = find_spec(package) if loaded is None else loaded.__spec__
    if spec is None:
        return ""
    return spec.origin or next(iter(spec.submodule_search_locations or ()), "")


def _is_installed(package: str) -> bool:
    place = _place(package)
    return place.startswith(_PYTHONS_OWN) or "site-packages" in place or "dist-packages" in place


@cache
def _package_digest(package: str) -> bytes:
    """Python is known by its release, and any package by its source and its JSON files."""
    if package in sys.stdlib_module_names:
        return b""
    place = Path(_place(package))
    folder = place.parent if place.stem == "__init__" else place
    found = sorted(folder.rglob("*")) if folder.is_dir() else [place]
    files = [path for path in found if path == place or path.suffix in (".py", ".json")]
    return hashlib.sha256(b"".join(map(_file_digest, files))).digest()


def _file_digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest() if path.is_file() else b""
