"""Loading the parts of a package when they are first used."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def on_first_use(
    package: str, homes: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return a package's `__getattr__` and `__dir__`.

    `homes` maps each module, as `"lab"` or `"story.pack"`, to the names that the package takes from
    it, between spaces. With no names, the package offers the module itself.
    """
    home_of = {name: home for home, names in homes.items() for name in (names or home).split()}
    loaded = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{home_of[name]}")
        loaded[name] = getattr(module, name) if homes[home_of[name]] else module
        return loaded[name]

    return load, lambda: sorted({*loaded, *home_of})
