"""Fitting the weights of a network to examples, by Adam."""

import json
from array import array

import numpy as np

from trickengine.search.network import MOST_FEATURES, MOST_WEIGHT, SCORE_SCALE, UNITS, VALUES

BATCH = 256
DECAY = 0.02
# A weight of 1 is this on file.
WHOLE = 40
OUTPUTS = np.resize(np.float32([1, -1]), UNITS) * np.float32(WHOLE / SCORE_SCALE)
INPUTS = MOST_FEATURES * VALUES


class Fitter:
    """A network's weights, and its examples. Each example is some rows of features, with targets.

    ``slopes(logits, targets, sizes)`` says how much to raise each row's logit, for a batch of
    examples with so many rows each. A logit is a score over ``SCORE_SCALE``.
    """

    def __init__(self, slopes, seed):
        self.slopes = slopes
        self.rng = np.random.default_rng(seed)
        self.weights = self.rng.standard_normal((INPUTS, UNITS), np.float32) / 10
        self.slope, self.square = np.zeros((2, INPUTS, UNITS), np.float32)
        self.is_met = np.zeros(INPUTS, bool)
        # The rows of all the examples lie together, and each example has the place of its first.
        self.features, self.targets, self.starts = bytearray(), array("f"), array("q", [0])
        self.steps = 0

    def note(self, rows, targets):
        """One more example."""
        for row in rows:
            self.features.extend(row)
        self.targets.extend(targets)
        self.starts.append(len(self.targets))

    def fit(self, rate, passes, memory=1):
        """Go on learning from the latest share of the examples, up to so many passes in all."""
        examples = len(self.starts) - 1
        targets, starts = np.asarray(self.targets), np.asarray(self.starts)
        features = np.frombuffer(self.features, np.uint8)
        while self.steps * BATCH < passes * examples:
            batch = self.rng.integers(int((1 - memory) * examples), examples, BATCH)
            sizes = starts[batch + 1] - starts[batch]
            rows = np.arange(sizes.sum()) + np.repeat(starts[batch + 1] - sizes.cumsum(), sizes)
            values = features.reshape(len(targets), -1)[rows]
            self.climb(self.gradient(values, targets[rows], sizes), rate)

    def gradient(self, values, targets, sizes):
        places = values + VALUES * np.arange(values.shape[1])
        self.is_met[places] = True
        inputs = np.zeros((len(values), INPUTS), np.float32)
        np.put_along_axis(inputs, places, 1, axis=1)
        sums = inputs @ self.weights
        slopes = self.slopes(np.maximum(sums, 0) @ OUTPUTS, targets, sizes)
        return inputs.T @ (np.float32(slopes)[:, None] * OUTPUTS * (sums > 0))

    def climb(self, gradient, rate):
        self.steps += 1
        self.slope += (gradient - self.slope) / 10
        self.square += (gradient * gradient - self.square) / min(self.steps, 200)
        self.weights += rate * (self.slope / (np.sqrt(self.square) + 0.01) - DECAY * self.weights)
        self.weights.clip(-MOST_WEIGHT / WHOLE, MOST_WEIGHT / WHOLE, out=self.weights)

    def whole_weights(self):
        """The weights as a ``Network`` takes them."""
        rows = np.rint(self.weights * WHOLE).astype(int).tolist()
        rows = [row if is_met else [] for row, is_met in zip(rows, self.is_met, strict=True)]
        return [rows[first : first + VALUES] for first in range(0, INPUTS, VALUES)]


def as_json(weights):
    """A line for each feature."""
    return "[\n" + ",\n".join(json.dumps(each, separators=(",", ":")) for each in weights) + "\n]"
