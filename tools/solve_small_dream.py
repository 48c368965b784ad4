"""Solve small Dream with OpenSpiel's CFR+. Run `python -m tools.solve_small_dream`."""

from collections import Counter, defaultdict
from functools import cache
from random import Random

import pyspiel

from cardrites import dream, interop
from examples.small_dream import SMALL_DREAM

ITERATIONS, SAMPLES = 200, 20
game = interop.openspiel.game(SMALL_DREAM)


@cache
def heuristic_policy(view, actions):
    """The heuristic guesses at the hidden cards, so its policy is sampled."""
    chosen = Counter(dream.bots.heuristic(view, actions, Random(n)) for n in range(SAMPLES))
    return [(SMALL_DREAM.encoding.action_id(view, a), chosen[a] / SAMPLES) for a in actions]


def survey(state, policy):
    """Count the nodes below a state, and note the heuristic's policy in each information state."""
    if state.current_player() >= 0:
        key, table = state.information_state_string(), state.node.table
        if key not in policy:
            view = dream.view(table, table.to_act)
            policy[key] = heuristic_policy(view, dream.legal_actions(table))
    return 1 + sum(survey(state.child(action), policy) for action in state.legal_actions())


def follow(state, policy, reach, found):
    """Add up how likely each ending is, and how often a decision is a mixed one."""
    if state.is_terminal():
        found[state.node.table.outcome.ending] += reach
        return
    if state.is_chance_node():
        chances = state.chance_outcomes()
    else:
        chances = policy.get_state_policy(state.information_state_string())
        found["decisions"] += reach
        is_mixed = max(chance for _, chance in chances) < 0.95
        found["mixed decisions"] += reach if is_mixed else 0
    for action, chance in chances:
        if chance > 0.001:
            follow(state.child(action), policy, reach * chance, found)


tree = pyspiel.load_game(f"cached_tree(game={game})")
solver = pyspiel.CFRPlusSolver(tree)
for _ in range(ITERATIONS):
    solver.evaluate_and_update_policy()
solved = solver.tabular_average_policy()
print("value:", pyspiel.expected_returns(tree.new_initial_state(), solved, -1, True))
print("exploitability, solved:", pyspiel.exploitability(tree, solved), flush=True)
print("random:", pyspiel.exploitability(tree, pyspiel.UniformRandomPolicy(tree)), flush=True)
found = defaultdict(float)
follow(game.new_initial_state(), solved, 1, found)
print(dict(found), flush=True)
heuristic = {}
nodes = survey(game.new_initial_state(), heuristic)
print("heuristic:", pyspiel.exploitability(tree, heuristic))
print(f"{nodes:,} nodes, {len(heuristic):,} information states")
