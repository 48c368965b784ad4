"""What is released stays: every public name, signature and flag.

After adding one, run `python -m tests.compatibility.test_surface`, which only appends.
Never remove or change a released line.
"""

import argparse
import inspect
import pkgutil
import re
import typing
from itertools import takewhile

import pytest

from cardrites import dream, starmaker
from cardrites.cli.parser import build_parser
from tests.support.helpers import ROOT, SAMPLES

SNAPSHOT = SAMPLES / "surface.txt"
NOT_MADE_BY_USERS = re.compile(
    r"(?<!pages\.)Card$|(State|Seat|View|Pack|Journal|Results|Comparison|Tournament|Grid|Encoding"
    r"|cardrites\.Game|ResamplingGame|Widget|Situation|Pending|Supports\w+)$"
)


def public_names():
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs" / "reference").iterdir())
    named = map(pkgutil.resolve_name, re.findall(r"(?m)^::: (\S+)", pages))
    # The games' pages list their names one by one.
    modules = {dream, starmaker, *filter(inspect.ismodule, named)}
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


def parts(line):
    """Split a line into its name, its parameters or choices, and the rest."""
    if call := re.fullmatch(r"([\w.]+)\((.*)\)", line):
        return call[1], re.split(r", (?=[\w*/]+(?:=|,|$))", call[2]) if call[2] else [], "()"
    if flag := re.fullmatch(r"(\$ .*) \{(.*)\}(.*)", line):
        return flag[1], flag[2].split(","), "{}" + flag[3]
    return line, [], ""


def keeps(released, line):
    """Say whether all that could be done with a released line can still be done."""
    (name, old, rest), (new_name, new, new_rest) = parts(released), parts(line)
    if rest.startswith("{}") and line == name + rest[2:]:
        return True  # It now takes any word.
    if (name, rest) != (new_name, new_rest):
        return False
    if rest != "()":
        return set(old) <= set(new)
    old_by_place, new_by_place = (list(takewhile(lambda p: p[0] != "*", ps)) for ps in (old, new))
    return (
        new_by_place[: len(old_by_place)] == old_by_place
        and [part for part in new if part in old] == old
        and all("=" in part or part == "*" for part in new if part not in old)
    )


def broken(released, lines):
    """Return the released lines that none of `lines` keeps."""
    changed = set(released) - set(lines)
    return [old for old in changed if not any(keeps(old, line) for line in lines)]


def test_all_that_was_released_still_works():
    assert broken(SNAPSHOT.read_text("utf-8").splitlines(), surface()) == []


def test_nothing_is_added_to_the_surface_by_accident():
    assert set(surface()) - set(SNAPSHOT.read_text("utf-8").splitlines()) == set()


@pytest.mark.parametrize(
    ("released", "line", "kept"),
    [
        ("f(a, b=1)", "f(a, b=1, c=2)", True),
        ("f(a)", "f(a, *, c='x, y')", True),
        ("f()", "f(*, c=2)", True),
        ("f(a, *, b=1)", "f(a, c=2, *, d=3, b=1)", True),
        ("$ c print WHAT {a,b} = a", "$ c print WHAT {a,c,b} = a", True),
        ("$ c play GAME {a,b}", "$ c play GAME", True),
        ("f(a, b=1)", "f(a, c=2, b=1)", False),
        ("f(a, b=1)", "f(a, *, b=1)", False),
        ("f(a, b=1)", "f(a, b=2)", False),
        ("f(a, b=1)", "f(a, b=1, /)", False),
        ("f(a, b)", "f(b, a)", False),
        ("f(a, *, b=1)", "f(a, *, b=1, c)", False),
        ("f(a, *, b=1)", "f(a)", False),
        ("f(a)", "g(a)", False),
        ("Action = A | B", "Action = A | B | C", False),
        ("$ c print WHAT {a,b} = a", "$ c print WHAT {a} = a", False),
        ("$ c print WHAT {a,b} = a", "$ c print WHAT {a,b} = b", False),
    ],
)
def test_a_line_may_gain_an_optional_keyword_or_a_choice_and_nothing_else(released, line, kept):
    assert keeps(released, line) == kept


def test_every_public_function_class_and_method_has_a_docstring():
    things = {name: v for name, v in public_names() if inspect.isfunction(v) or inspect.isclass(v)}
    for name, kind in list(things.items()):
        for member, found in members(kind).items() if inspect.isclass(kind) else ():
            if is_function(found) or isinstance(found, property):
                things[f"{name}.{member}"] = getattr(kind, member)
    assert [name for name, thing in things.items() if not inspect.getdoc(thing)] == []


if __name__ == "__main__":
    kept = SNAPSHOT.read_text("utf-8").splitlines()
    SNAPSHOT.write_text("\n".join(dict.fromkeys([*kept, *surface()])) + "\n", "utf-8")
