"""Gradient descent on a small ReLU network. NumPy is enough, so training needs no framework."""

from itertools import pairwise

import numpy as np

from training.compiler import uncached_kernel
from undercut.bots.kernels.compiler import Floats
from undercut.bots.network import Layers, activations


def random_layers(sizes: tuple[int, ...], chance: np.random.Generator) -> Layers:
    layers = []
    for depth, (inputs, outputs) in enumerate(pairwise(sizes), 2):
        scale = (0.1 if depth == len(sizes) else 1.0) / np.sqrt(inputs)
        layers += [chance.normal(0, scale, (inputs, outputs)), np.zeros(outputs)]
    return [layer.astype(np.float32) for layer in layers]


@uncached_kernel
def _adamw(weights: Floats, gradient: Floats, state: Floats, rate: float, blend: float) -> None:
    one, step, mix = np.float32(1), np.float32(rate), np.float32(blend)
    mean, square, average = state[0], state[1], state[2]
    for i in range(len(weights)):
        # The tiny terms keep a dead unit's numbers from becoming slow subnormals.
        mean[i] += np.float32(0.1) * (gradient[i] + np.float32(1e-20) - mean[i])
        square[i] += np.float32(0.005) * (gradient[i] * gradient[i] + np.float32(1e-20) - square[i])
        move = mean[i] / (np.sqrt(square[i]) + np.float32(1e-8))
        weights[i] = weights[i] * (one - step * np.float32(0.01)) - step * move
        average[i] += mix * (weights[i] - average[i])


class Optimizer:
    """AdamW, keeping a moving average of the weights."""

    def __init__(self, layers: Layers) -> None:
        self.layers = layers
        self.steps = 0
        self._states = [np.stack([0 * w.ravel(), 0 * w.ravel(), w.ravel()]) for w in layers]

    def averaged(self) -> Layers:
        return [
            s[2].reshape(w.shape).copy() for s, w in zip(self._states, self.layers, strict=True)
        ]

    def step(self, seen: list[Floats], slope: Floats, rate: float) -> None:
        """`seen` is from `activations`, and `slope` is the loss's gradient at each output."""
        self.steps += 1
        rate *= min(1, self.steps / 300)
        blend = max(1 / 2000, 8 / (self.steps + 8))
        back = slope
        for depth in reversed(range(len(self.layers) // 2)):
            gradients = (seen[depth].T @ back, np.ones(len(back), np.float32) @ back)
            if depth:
                weights = self.layers[2 * depth]
                back = back * weights.T if weights.shape[1] == 1 else back @ weights.T
                back *= seen[depth] > 0
            for index, gradient in enumerate(gradients, 2 * depth):
                _adamw(
                    self.layers[index].ravel(), gradient.ravel(), self._states[index], rate, blend
                )

    def fit(self, rows: Floats, targets: Floats, rate: float) -> None:
        """One step on squared error."""
        seen = activations(self.layers, rows)
        self.step(seen, (seen[-1] - targets) / len(rows), rate)
