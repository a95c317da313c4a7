"""$title$.

predict(rows) takes a list of rows, each with one number for each of FEATURES in your own units.
It gives a row of probabilities for each ([p] for two classes), a regression's value, or the rebuilt row.
"""

import base64
import math

import numpy as np
from numpy import array

FEATURES = $features$
CLASSES = $classes$
SHIFT = $shift$
SCALE = $scale$
TARGET_SHIFT, TARGET_SCALE = $target$


def unpack(kind, text, shape):
    return np.frombuffer(base64.b64decode(text), "<" + kind).reshape(shape)


def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))


def softmax(z):
    powers = np.exp(z - z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


# For each layer: W, b and the activation.
LAYERS = [
$layers$
]


def predict(rows):
    x = (np.array(rows, dtype=float, ndmin=2) - SHIFT) / SCALE
    a = $inputs$
    for weights, biases, activation in LAYERS:
        a = activation(a @ weights.T + biases)
    return $head$


if __name__ == "__main__":
    print(SHIFT, "->", predict([SHIFT])[0])
