"""A snapshot of every public name, signature and flag, so that a change to one is seen.

After changing one, run `python -m tests.compatibility.test_surface`, and read the diff.
"""

import argparse
import inspect
import pkgutil
import re
import typing

from cardrites import decks, dream, starmaker
from cardrites.cli.parser import build_parser
from tests.support.helpers import ROOT, SAMPLES

SNAPSHOT = SAMPLES / "surface.txt"
NOT_MADE_BY_USERS = re.compile(
    r"(?<!pages\.)Card$|(State|Seat|View|Pack|Journal|Results|Comparison|Tournament|Grid|Encoding"
    r"|cardrites\.Game|ResamplingGame|Widget|Situation|Pending|Moment|Groups|Review|Supports\w+)$"
)


def public_names():
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs" / "reference").iterdir())
    named = map(pkgutil.resolve_name, re.findall(r"(?m)^::: (\S+)", pages))
    # These modules' pages list their names one by one.
    modules = {decks, dream, starmaker, *filter(inspect.ismodule, named)}
    for module in sorted(modules, key=lambda module: module.__name__):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def signature(function):
    """Leave out the annotations, which each Python spells differently. typed_use.py holds those."""
    found = inspect.signature(function)
    bare = [parameter.replace(annotation=found.empty) for parameter in found.parameters.values()]
    return str(inspect.Signature(bare))


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("cardrites")]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    return {name: inspect.getattr_static(kind, name) for name in sorted(names)}


def is_function(value):
    return inspect.isfunction(value) or isinstance(value, staticmethod | classmethod)


def api_lines():
    for name, value in public_names():
        if inspect.isfunction(value):
            yield name + signature(value)
        elif inspect.isclass(value):
            made = inspect.isfunction(value.__init__) and not NOT_MADE_BY_USERS.search(name)
            yield name + (signature(value) if made else "")
            if issubclass(value, Exception):
                yield f"{name} < {', '.join(base.__name__ for base in value.__bases__)}"
            for member, found in members(value).items():
                called = signature(getattr(value, member)) if is_function(found) else ""
                yield f"{name}.{member}{called}"
        elif (choices := typing.get_args(value)) and name != "cardrites.Bot":
            yield f"{name} = {' | '.join(getattr(c, '__name__', str(c)) for c in choices)}"
        else:
            yield name


def flag_lines(parser, name):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command, inner in action.choices.items():
                yield from flag_lines(inner, f"{name} {command}")
        elif action.dest != "help":
            choices = f" {{{','.join(action.choices)}}}" if action.choices else ""
            default = f" = {action.default}" if action.default and action.nargs != 0 else ""
            flags = "/".join(action.option_strings) or action.dest.upper()
            yield f"{name} {flags}{choices}{default}"


def surface():
    return [*api_lines(), *flag_lines(build_parser(), "$ cardrites")]


def test_the_surface_changes_only_on_purpose():
    assert sorted(surface()) == SNAPSHOT.read_text("utf-8").splitlines()


def test_every_public_function_class_and_method_has_a_docstring():
    things = {name: v for name, v in public_names() if inspect.isfunction(v) or inspect.isclass(v)}
    for name, kind in list(things.items()):
        for member, found in members(kind).items() if inspect.isclass(kind) else ():
            if is_function(found) or isinstance(found, property):
                things[f"{name}.{member}"] = getattr(kind, member)
    assert [name for name, thing in things.items() if not inspect.getdoc(thing)] == []


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(sorted(surface())) + "\n", "utf-8")
