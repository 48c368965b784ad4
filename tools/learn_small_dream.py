"""Have OpenSpiel's Deep CFR learn small Dream. It needs the `openspiel` extra, torch and dm-tree.

Run `python -m tools.learn_small_dream`.

One untuned run of 20 iterations reached an exploitability of 0.060, computed on the whole tree. It
took under four minutes of one core, with OpenSpiel 2.0.2 and PyTorch 2.13.0.
"""

import pyspiel
import torch
from open_spiel.python.pytorch import deep_cfr

from cardrites import interop
from examples.small_dream import SMALL_DREAM

torch.set_num_threads(1)
# OpenSpiel's cache spares it from asking Python twice about a state.
game = pyspiel.load_game(f"cached_tree(game={interop.openspiel.game(SMALL_DREAM)})")
solver = deep_cfr.DeepCFRSolver(
    game,
    policy_network_layers=(128, 128),
    advantage_network_layers=(128, 128),
    num_iterations=20,
    num_traversals=200,
    learning_rate=2e-3,
    batch_size_advantage=256,
    batch_size_strategy=512,
    memory_capacity=50_000,
    policy_network_train_steps=3000,
    advantage_network_train_steps=150,
    reinitialize_advantage_networks=False,
    seed=0,
)
solver.solve()
print("trained", flush=True)


def tabulate(state, policy):
    """Note the learned policy in each information state below a state."""
    if state.current_player() >= 0 and state.information_state_string() not in policy:
        # The network leaves a little weight on illegal actions.
        weights = {a: float(w) for a, w in solver.action_probabilities(state).items()}
        total = sum(weights.values())
        policy[state.information_state_string()] = [(a, w / total) for a, w in weights.items()]
    for action in state.legal_actions():
        tabulate(state.child(action), policy)


learned = {}
tabulate(game.new_initial_state(), learned)
print("exploitability, Deep CFR:", pyspiel.exploitability(game, learned), flush=True)
print("uniform:", pyspiel.exploitability(game, pyspiel.UniformRandomPolicy(game)))
