"""$title$, with its data and its optimizer's state.

predict(rows) takes a list of rows, each with one number for each of FEATURES in your own units.
It gives a row of probabilities for each ([p] for two classes), a regression's value, or the rebuilt row.
train(epochs) goes on from where the lab stopped. Mini-batches and dropout are drawn differently here.
"""

import base64

import torch
from torch import nn

FEATURES = $features$
CLASSES = $classes$
SHIFT = torch.tensor($shift$, dtype=torch.float64)
SCALE = torch.tensor($scale$, dtype=torch.float64)
TARGET_SHIFT, TARGET_SCALE = $target$


def array(values):
    return torch.tensor(values, dtype=torch.float32)


def unpack(kind, text, shape):
    values = memoryview(base64.b64decode(text)).cast(kind).tolist()
    return torch.tensor(values, dtype=torch.float64 if kind == "d" else torch.float32).reshape(shape)


class Apply(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.forward = function


# Each row holds the features and then the label.
TRAIN = $train$
TEST = $test$
BATCH = $batch$
LOSS_FACTOR = $factor$
L1, L2 = $penalties$

model = nn.Sequential(
$modules$
).eval()
WEIGHTS = [module.weight for module in model if isinstance(module, nn.Linear)]
BIASES = [module.bias for module in model if isinstance(module, nn.Linear)]
PARAMETERS = $parameters$
for parameter, values in zip(model.parameters(), PARAMETERS):
    parameter.data.copy_(values)

$optimizer$


def inputs(rows):
    x = ((torch.as_tensor(rows, dtype=torch.float64).reshape(-1, len(FEATURES)) - SHIFT) / SCALE).float()
    return $inputs$


@torch.no_grad()
def predict(rows):
    outputs = model(inputs(rows))
    return $head$


def loss(rows):
    outputs, labels = model(inputs(rows[:, :-1])), rows[:, -1]
    return nn.functional.$loss$


def train(epochs):
    model.train()
    for _ in range(epochs):
        for batch in TRAIN[torch.randperm(len(TRAIN))].split(BATCH):
            optimizer.zero_grad()
            penalty = sum(L1 * w.abs().sum() + L2 / 2 * w.square().sum() for w in WEIGHTS)
            (loss(batch) + penalty).backward()
            optimizer.step()
    model.eval()


if __name__ == "__main__":
    for epochs in (0, 100):
        train(epochs)
        # A regression trains on scaled values. The lab reports its loss in your own units, and so does this.
        losses = [
            f"{name} loss {loss(rows).item() * LOSS_FACTOR:.4g}"
            for name, rows in (("train", TRAIN), ("test", TEST))
            if len(rows) > 0
        ]
        print(f"after {epochs} more epochs: {', '.join(losses)}")
