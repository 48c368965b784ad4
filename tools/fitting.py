"""What the training scripts share: a network that learns, and writes itself to the package."""

import json
from importlib import resources

import numpy as np

from cardrites.bots import networks

rng = np.random.default_rng(0)
BATCH = 512


class Learner:
    """A network with one hidden layer, trained with Adam.

    On a scale of inputs, it learns the step from each input to the next, so that neighbours teach
    each other. It measures those steps from the inputs' means, which makes learning steadier.
    """

    def __init__(self, inputs, units, decay):
        # This matrix turns what is learned, the steps, into a weight for each input.
        self.spread = np.eye(inputs.count, dtype=np.float32)
        for run in inputs.scales:
            self.spread[run.start : run.stop, run.start : run.stop] = np.tri(len(run), k=0)
            self.spread[run.start : run.stop, run.start] = 0
        hidden = rng.normal(0, 0.05, (inputs.count, units))
        self.learned = [np.float32(hidden), np.float32(np.resize([0.2, -0.2], units))]
        self.averaged = [layer.copy() for layer in self.learned]
        self.moments = [(0.0, 0.0), (0.0, 0.0)]
        self.decay, self.steps, self.centred = decay, 0, False

    def centre(self, x):
        means = (x @ self.spread).mean(axis=0)
        self.spread[0, 1:] -= means[1:]
        self.centred = True

    def weights(self):
        """Return each input's weights, scaled so that a unit only adds or subtracts, and which."""
        hidden, output = self.averaged
        return self.spread @ hidden * abs(output), np.sign(output)

    def __call__(self, x):
        hidden, signs = self.weights()
        return np.maximum(0, x @ hidden) @ signs

    def learn(self, x, targets, link, rate):
        """Take one step on one batch. `link` turns the network's output into a prediction."""
        if not self.centred:
            self.centre(x)
        hidden, output = self.learned
        levels = np.maximum(0, x @ (self.spread @ hidden))
        error = np.float32(link(levels @ output) - targets) / len(x)
        back = np.outer(error, output) * (levels > 0)
        self.steps += 1
        for at, gradient in enumerate([self.spread.T @ (x.T @ back), levels.T @ error]):
            mean, square = self.moments[at]
            mean = 0.9 * mean + 0.1 * gradient
            square = 0.999 * square + 0.001 * gradient**2
            self.moments[at] = mean, square
            step = mean / (np.sqrt(square / (1 - 0.999**self.steps)) + 1e-7)
            self.learned[at] -= rate * (step + self.decay * self.learned[at])
            # What plays is a running average, which is free of each batch's noise.
            self.averaged[at] += (self.learned[at] - self.averaged[at]) / min(self.steps, 300)

    def save(self, game, name):
        """Write the network into the package, and have the bots read it afresh."""
        hidden, signs = self.weights()
        rows = np.rint(hidden[:, np.argsort(-signs, kind="stable")] * networks.SCALE).astype(int)
        lines = ",\n".join(json.dumps(row, separators=",:") for row in rows.tolist())
        text = f'{{"adding": {(signs > 0).sum()}, "weights": [\n{lines}\n]}}\n'
        file = resources.files(f"cardrites.{game}.bots") / f"{name}_network.json"
        file.write_text(text, "utf-8")
        networks.network.cache_clear()


def sigmoid(x):
    return 1 / (1 + np.exp(-x))
