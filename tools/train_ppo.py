"""Show that an encoding can be learned from. It needs the `rl` extra and sb3-contrib."""

from sb3_contrib import MaskablePPO

from cardrites import bots, dream, interop, lab

game = dream.Game(players=1)
model = MaskablePPO("MlpPolicy", interop.gymnasium.env(game), batch_size=256, seed=0)
model.learn(300_000)


def learner(view, actions, rng):
    by_id = {game.encoding.action_id(view, action): action for action in actions}
    mask = [number in by_id for number in range(game.encoding.action_count)]
    number, _ = model.predict(game.encoding.observe(view), action_masks=mask, deterministic=True)
    return by_id[int(number)]


print(lab.tournament(game, [learner, bots.random], games=2000, seed="unseen"))
