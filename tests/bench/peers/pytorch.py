"""Trains the lab's network natively, on one thread, and prints its epochs a second. The job comes as JSON."""

import json
import sys
import time

import torch
from torch import nn

torch.set_num_threads(1)
job = json.load(sys.stdin)
parts = []
for layer in job["model"]["layers"]:
    linear = nn.Linear(len(layer["weights"][0]), len(layer["biases"]))
    linear.load_state_dict({"weight": torch.tensor(layer["weights"]), "bias": torch.tensor(layer["biases"])})
    parts += [linear, nn.ReLU()]
network = nn.Sequential(*parts[:-1])

x = (torch.tensor(job["x"]) - torch.tensor(job["model"]["shift"])) / torch.tensor(job["model"]["scale"])
y = torch.tensor(job["y"])
loss_of = nn.functional.cross_entropy
if parts[-2].out_features == 1:
    y, loss_of = y.float().unsqueeze(1), nn.functional.binary_cross_entropy_with_logits
size = job["batch"] or len(x)
batches = list(zip(x.split(size), y.split(size), strict=True))
kind = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam}[job["optimizer"]]
optimizer = kind(network.parameters(), job["rate"], fused=job["fused"])


def run(seconds):
    start, epochs = time.perf_counter(), 0
    while time.perf_counter() - start < seconds:
        for inputs, labels in batches:
            optimizer.zero_grad()
            loss_of(network(inputs), labels).backward()
            optimizer.step()
        epochs += 1
    return epochs / (time.perf_counter() - start)


# Without this, a loss near zero slows every step with subnormal numbers.
torch.set_flush_denormal(True)
before = loss_of(network(x), y)
run(job["seconds"] / 3)
speed = run(job["seconds"])
assert loss_of(network(x), y) < before, "PyTorch did not learn."
print(speed)
