"""What the start is worth in small Dream, which OpenSpiel's CFR+ can solve."""

# OpenSpiel is compiled, and ships no types.
# pyright: reportUnknownMemberType=false, reportUnknownVariableType=false

from importlib import import_module
from typing import Any

from small_dream import SMALL_DREAM

from cardrites import interop
from study_parts.page import table
from study_parts.running import Study

ITERATIONS = 200


def starters_return(state: Any, policy: Any, starter: int | None = None) -> float:
    """Give the starter's expected return below one of OpenSpiel's states."""
    if state.is_terminal():
        return float(state.returns()[starter])
    if state.is_chance_node():
        chances = state.chance_outcomes()
    else:
        chances = policy.get_state_policy(state.information_state_string())
        if starter is None and state.table.phase == "move":
            starter = state.current_player()
    return float(
        sum(
            chance * starters_return(state.child(action), policy, starter)
            for action, chance in chances
            if chance > 1e-6
        )
    )


def small_dream(study: Study) -> None:
    game = interop.openspiel.game(SMALL_DREAM)
    pyspiel = import_module("pyspiel")
    tree = pyspiel.load_game(f"cached_tree(game={game})")
    solver = pyspiel.CFRPlusSolver(tree)
    for _ in range(max(1, round(ITERATIONS * study.scale))):
        solver.evaluate_and_update_policy()
    policy = solver.tabular_average_policy()
    value = starters_return(game.new_initial_state(), policy)
    head = ["The starter's value", "The starter's share of the wins", "Exploitability"]
    row = [f"{value:+.3f}", f"{(1 + value) / 2:.1%}", f"{pyspiel.exploitability(tree, policy):.5f}"]
    table(study.docs, "small dream", head, [row])
