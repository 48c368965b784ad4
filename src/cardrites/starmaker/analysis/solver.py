"""Could this deal have been won? A depth-first search that sees every card."""

from collections.abc import Iterator
from typing import Literal, NoReturn, TypeAlias, final

import attrs

from cardrites.core.validation import as_instance, as_int
from cardrites.starmaker.engine.api import apply, legal_actions
from cardrites.starmaker.engine.resampling import challenges_ahead
from cardrites.starmaker.model.actions import ANSWER, DEPART, FACE, Action, Spend
from cardrites.starmaker.model.state import State

_Line: TypeAlias = tuple[Action, ...]
_Way: TypeAlias = tuple[_Line, State]
"""Some actions, and the state that they lead to."""


@final
@attrs.frozen(repr=False)
class Solution:
    """What `solve` found. Read its `verdict`: `if solution:` raises a `TypeError`.

    Attributes:
        verdict: `"winnable"` if a win was found, `"unwinnable"` if there is none, or `"undecided"`
            if the search reached its limit first.
        line: The actions that win, in order. It is empty unless the verdict is `"winnable"`.
        nodes: How many positions were searched.
    """

    verdict: Literal["winnable", "unwinnable", "undecided"]
    line: tuple[Action, ...]
    nodes: int

    def __bool__(self) -> NoReturn:
        raise TypeError("a Solution has three verdicts, so it is not true or false: read .verdict")

    def __repr__(self) -> str:
        line = f" in {len(self.line)} actions" if self.verdict == "winnable" else ""
        return f"<starmaker.Solution: {self.verdict}{line}, {self.nodes} nodes>"


def solve(state: State, *, nodes: int = 10_000) -> Solution:
    """Find out whether a journey could still be won by a player who knew every card.

    The search sees the hidden cards and the shuffles to come, so it is not a fair player.

    Args:
        state: The state to search from, at any moment of a journey.
        nodes: How many positions to search before giving up. A position is the start of a visit.

    Examples:
        >>> from cardrites import starmaker
        >>> starmaker.solve(starmaker.new_game(seed=8))
        <starmaker.Solution: winnable in 86 actions, 296 nodes>
    """
    limit = as_int(nodes, "nodes", 1)
    seen: set[State] = set()
    start = ((), as_instance(state, State, "the state"))
    # Each step of the path is the actions so far, and the ways on that are still to be tried.
    path: list[tuple[_Line, Iterator[_Way]]] = [((), iter([start]))]
    while path:
        so_far, options = path[-1]
        for line, after in options:
            if after.outcome is not None and after.outcome.winners:
                return Solution("winnable", so_far + line, len(seen))
            if after.outcome is None and _in_reach(after) and after not in seen:
                if len(seen) == limit:
                    return Solution("undecided", (), limit)
                seen.add(after)
                path.append((so_far + line, _visits(after)))
                break
        else:
            path.pop()
    return Solution("unwinnable", (), len(seen))


def _in_reach(state: State) -> bool:
    """Enough challenges are left to reach the Final."""
    crises, companions = state.crises_won, state.companions_won
    if state.crisis is not None:
        crises += 1
    if state.companion is not None:
        companions += 1
    return min(crises, companions) + challenges_ahead(state) >= state.rules.needed


def _visits(state: State) -> Iterator[_Way]:
    """Yield each way to finish this visit: most answers first, and then most challenges won."""
    if ANSWER in legal_actions(state):
        for line, end in _visits(apply(state, ANSWER)):
            yield (ANSWER, *line), end
    opening: _Line = ()
    if state.phase == "answering":
        opening, state = (FACE,), apply(state, FACE)
    # Every card in hand is discarded in the end, so all that matters is which challenges are won.
    ways = {}
    for line, end in _spends(state):
        ways[end.crises_won, end.companions_won, end.outcome] = line, end
    for line, end in sorted(ways.values(), key=_promise, reverse=True):
        if end.outcome is None:
            yield (*opening, *line, DEPART), apply(end, DEPART)
        else:
            yield (*opening, *line), end


def _spends(state: State) -> list[_Way]:
    """List every run of spends, the least wasteful last."""
    ways: list[_Way] = [((), state)]
    for action in reversed(legal_actions(state)):
        if isinstance(action, Spend):
            ways += [((action, *line), end) for line, end in _spends(apply(state, action))]
    return ways


def _promise(way: _Way) -> tuple[int, int]:
    line, state = way
    return len(line), min(state.crises_won, state.companions_won)
