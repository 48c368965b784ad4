"""Importing on first use: the parts of our own packages, and the packages of the extras."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module

from cardrites.core.errors import MissingExtra


def on_first_use(
    package: str, homes: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return a package's `__getattr__` and `__dir__`.

    `homes` maps each module, as `"lab"` or `"story.pack"`, to the names that the package takes from
    it, between spaces. With no names, the package offers the module itself.
    """
    home_of = {}
    for home, names in homes.items():
        for name in names.split() or [home]:
            home_of[name] = home
    loaded = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home = home_of[name]
        module = import_module(f"{package}.{home}")
        loaded[name] = getattr(module, name) if homes[home] else module
        return loaded[name]

    def list_names() -> list[str]:
        return sorted({*loaded, *home_of})

    return load, list_names


@contextmanager
def needing(extra: str | None) -> Iterator[None]:
    """Say what to install if an import fails. `extra` is the extra that has the package, if any."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0].replace("pyspiel", "open-spiel")
        advice = f"this needs {package}. Run: pip install {package}"
        if extra:
            advice += f', or in a clone of cardrites: pip install ".[{extra}]"'
        raise MissingExtra(advice, name=error.name) from error
