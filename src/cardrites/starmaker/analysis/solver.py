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
    path: list[tuple[_Line, Iterator[tuple[_Line, State]]]] = [
        ((), iter([((), as_instance(state, State, "the state"))]))
    ]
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
    crises = state.crises_won + (state.crisis is not None)
    companions = state.companions_won + (state.companion is not None)
    return min(crises, companions) + challenges_ahead(state) >= state.rules.needed


def _visits(state: State) -> Iterator[tuple[_Line, State]]:
    """Yield each way to finish this visit: most answers first, and then most challenges won."""
    if ANSWER in legal_actions(state):
        yield from (((ANSWER, *line), end) for line, end in _visits(apply(state, ANSWER)))
    opening: _Line = (FACE,) if state.phase == "answering" else ()
    faced = apply(state, FACE) if opening else state
    # Every card in hand is discarded in the end, so all that matters is which challenges are won.
    ways = {
        (at.crises_won, at.companions_won, at.outcome): (line, at) for line, at in _spends(faced)
    }
    for line, at in sorted(ways.values(), key=_promise, reverse=True):
        if at.outcome is None:
            yield (*opening, *line, DEPART), apply(at, DEPART)
        else:
            yield (*opening, *line), at


def _spends(state: State) -> list[tuple[_Line, State]]:
    """List every run of spends, the least wasteful last."""
    spends = [action for action in legal_actions(state) if isinstance(action, Spend)]
    return [((), state)] + [
        ((spend, *line), at)
        for spend in reversed(spends)
        for line, at in _spends(apply(state, spend))
    ]


def _promise(way: tuple[_Line, State]) -> tuple[int, int]:
    line, state = way
    return len(line), min(state.crises_won, state.companions_won)
