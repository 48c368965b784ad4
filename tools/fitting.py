"""What the tuning scripts share: a small network, and the file that weights go to."""

import json
from importlib import resources

import numpy as np

from cardrites.bots import weights as stored

rng = np.random.default_rng(0)


class Network:
    """One hidden layer, trained with Adam."""

    def __init__(self, inputs, units):
        self.weights = [rng.normal(0, 0.1, (inputs + 1, units)), rng.normal(0, 0.1, units + 1)]
        self.moments = [(0.0, 0.0), (0.0, 0.0)]
        self.steps = 0

    def __call__(self, x):
        return self.forward(np.asarray(x))[2]

    def forward(self, x):
        x = with_bias(x)
        hidden = with_bias(np.maximum(0, x @ self.weights[0]))
        return x, hidden, hidden @ self.weights[1]

    def stored(self, name):
        return {f"{name} hidden": self.weights[0].T.ravel(), f"{name} output": self.weights[1]}

    def train(self, inputs, targets, link, rate, offsets=None):
        offsets = np.zeros(len(inputs)) if offsets is None else offsets
        for rows in np.array_split(rng.permutation(len(inputs)), len(inputs) // 256):
            x, hidden, out = self.forward(inputs[rows])
            error = (link(out + offsets[rows]) - targets[rows]) / len(rows)
            back = np.outer(error, self.weights[1][:-1]) * (hidden[:, :-1] > 0)
            self.steps += 1
            for at, gradient in enumerate([x.T @ back, hidden.T @ error]):
                mean, square = self.moments[at]
                mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
                self.moments[at] = mean, square
                step = mean / (np.sqrt(square / (1 - 0.999**self.steps)) + 1e-8)
                self.weights[at] -= rate * (step + 0.003 * self.weights[at])


def with_bias(x):
    return np.column_stack([x, np.ones(len(x))])


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def save(game, weights):
    """Write a game's weights, and have its bots read them afresh."""
    lines = [f'"{name}": {json.dumps(np.round(w, 3).tolist())}' for name, w in weights.items()]
    path = resources.files(f"cardrites.{game}.bots") / "weights.json"
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    stored.tuned.cache_clear()
    stored._units.cache_clear()
