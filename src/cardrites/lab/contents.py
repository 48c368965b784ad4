"""A digest of some objects by value: their data, their code, and the globals that the code reads.

A pickle won't do for this. It names most functions, and its bytes differ from run to run.
"""

import copyreg
import dis
import hashlib
import marshal
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from importlib import import_module
from importlib.util import resolve_name
from inspect import isdatadescriptor
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType, NoneType

from cardrites.lab.sources import is_library

CACHED_FUNCTION = type(lru_cache(len))
_PLAIN = (str, bytes, int, float, complex, list, tuple, dict, set, frozenset, NoneType)
# Python fills in all but the last by itself, and attrs puts this process's hash in the last.
_UNSTEADY = ("_abc_impl", "__slotnames__", "__annotations__", "__annotate_func__", "__hash__")


class Contents:
    """All that a value is made of.

    Attributes:
        digest: It is the same for the same contents, in any process.
        is_whole: Whether all could be read. An open file can't, for one.
        modules: The modules that define any of it.
        names: The globals among it, as the user's own module and the name that each has there.
        imports_late: Whether a function imports one of the user's modules as it runs.
    """

    def __init__(self, value: object) -> None:
        self.is_whole, self.imports_late = True, False
        self.modules: set[str] = set()
        self.names: set[tuple[str, str]] = set()
        # Each object is kept, so that its id is not used again.
        self._seen: dict[int, tuple[object, bytes]] = {}
        self.digest = hashlib.sha256(self._read(value)).hexdigest()[:16]

    def _read(self, value: object) -> bytes:
        if isinstance(value, _PLAIN) and type(value).__module__ == "builtins":
            with suppress(ValueError):  # Plain data, however large, is read in one call.
                return marshal.dumps(value, 2)
        if id(value) not in self._seen:
            self._seen[id(value)] = value, b"itself"
            try:
                parts = [self._read(part) for part in self._parts(value)]
            except Exception:  # An object's own `__reduce__` may raise anything.
                self.is_whole, parts = False, []
            self._seen[id(value)] = value, hashlib.sha256(b"".join(parts)).digest()
        return self._seen[id(value)][1]

    def _parts(self, value: object) -> Collection[object]:
        if isinstance(value, FunctionType):
            return self._of_function(value)
        if isinstance(value, type):
            return self._of_class(value)
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
            return [value.__name__]
        return [type(value), *self._of_instance(value)]

    def _of_instance(self, value: object) -> Collection[object]:
        match value:
            case set() | frozenset():
                return sorted(map(self._read, value))
            case CodeType():
                return [value.co_code, value.co_names, value.co_varnames, *value.co_consts]
            case Path() if value.is_file():
                return [str(value), value.stat().st_size, value.stat().st_mtime_ns]
            case property():
                return [value.fget]
            case cached_property():
                return [value.func]
            case MappingProxyType():
                return [dict(value)]
        if isinstance(value, staticmethod | classmethod | CACHED_FUNCTION):
            return [value.__wrapped__]
        return _as_pickle_sees(value)

    def _of_function(self, function: FunctionType) -> Collection[object]:
        self._note(function)
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        if is_library(function.__globals__.get("__name__") or "__main__"):
            return [function.__module__, function.__qualname__, *cells]
        codes = list(_codes_in(function.__code__))
        names = {name for code in codes for name in code.co_names}
        used = self._globals(function.__globals__, names)
        for module in _imported_late(codes, function.__globals__.get("__package__")):
            self.imports_late = True
            used += self._globals(vars(module), names)
        defaults = [function.__defaults__, function.__kwdefaults__]
        return [function.__code__, *defaults, vars(function), *cells, *used]

    def _of_class(self, kind: type) -> Collection[object]:
        self._note(kind)
        if is_library(kind.__module__):
            return [kind.__module__, kind.__qualname__]
        members = {
            name: member
            for name, member in vars(kind).items()
            if name not in _UNSTEADY and (callable(member) or not name.startswith("__"))
            if isinstance(member, property) or not isdatadescriptor(member)
        }
        return [kind.__qualname__, *kind.__bases__, members]

    def _globals(self, namespace: Mapping[str, object], names: set[str]) -> list[object]:
        """List what some names find in a namespace, and in the user's modules that they lead to."""
        found: list[object] = []
        namespaces = [namespace]
        for each in namespaces:
            home = str(each.get("__name__"))
            self.modules.add(home)
            for name in sorted(names & each.keys()):
                value = each[name]
                found += [name, value]
                self.names.add((home, name))
                is_own_module = isinstance(value, ModuleType) and not is_library(value.__name__)
                if is_own_module and all(vars(value) is not other for other in namespaces):
                    namespaces.append(vars(value))
        return found

    def _note(self, defined: FunctionType | type) -> None:
        home = defined.__module__ or "__main__"
        self.modules.add(home)
        if not is_library(home):
            self.names.add((home, defined.__qualname__.partition(".")[0]))


def _as_pickle_sees(value: object) -> Collection[object]:
    if type(value) in (list, tuple) and isinstance(value, list | tuple):
        return value
    if type(value) is dict:
        return [part for pair in value.items() for part in pair]
    reducer = copyreg.dispatch_table.get(type(value))
    reduced = value.__reduce_ex__(4) if reducer is None else reducer(value)
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes_in(constant)


def _imported_late(codes: list[CodeType], package: str | None) -> Iterator[ModuleType]:
    """Import the user's modules that a function would import as it runs."""
    for code in codes:
        if dis.opmap["IMPORT_NAME"] not in code.co_code[::2]:
            continue
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for level, members, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname != "IMPORT_NAME":
                continue
            name = resolve_name("." * level.argval + step.argval, package)
            if not is_library(name):
                with suppress(ImportError):  # The function may be ready for that.
                    __import__(name, fromlist=members.argval or ())
                    yield import_module(name)


def own_modules(contents: Contents) -> list[ModuleType]:
    """List the user's modules that another process would import for itself."""
    names = sorted(contents.modules & sys.modules.keys() - {"__main__"})
    return [sys.modules[name] for name in names if not is_library(name)]
