"""Show that an encoding can be learned from. It needs the `rl` extra and sb3-contrib.

In one untuned run of 300,000 steps, which took under three minutes of one core, the learner beat
`random` in 86.1% of 2,000 games (95% interval: 84.5% to 87.5%). The ready bots are much stronger.
"""

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from cardrites import bots, dream, interop, lab

torch.set_num_threads(1)
game = dream.Game(players=2)
tables = DummyVecEnv(
    [lambda: interop.gymnasium.env(game, opponents=bots.random, seat="random")] * 32
)
model = MaskablePPO("MlpPolicy", tables, 1e-3, n_steps=128, batch_size=512, n_epochs=4, seed=0)
model.learn(300_000)


def learner(observation, mask):
    return model.predict(observation, action_masks=mask, deterministic=True)[0]


players = [interop.policy_bot(game, learner), bots.random]
print(lab.tournament(game, players, games=2000, seed="unseen"))
