"""Models as files that the lab reads. Each framework's own exporter writes the ONNX."""

import copy
import io
import json
import os
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .tables import array

Example = NDArray[np.float32] | None


def files(model: Any, states: Sequence[Mapping[str, Any]], example: Example, activation: str) -> list[bytes]:
    """One for each checkpoint. `example` is a batch of one row."""
    if states:
        return [_from_torch(model, example, state) for state in states]
    if model is None:
        return []
    is_run = isinstance(model, list | tuple) and not _is_layers(model)
    return [_file(one, example, activation) for one in (model if is_run else [model])]


def _is_layers(model: Any) -> bool:
    """A list of layers has a matrix where a list of checkpoints has a layer."""
    is_nested = isinstance(model, list | tuple) and len(model) > 0 and isinstance(model[0], list | tuple)
    return is_nested and np.array(model[0][-1][0], dtype=object).ndim == 0


def _file(model: Any, example: Example, activation: str) -> bytes:
    packages = {kind.__module__.partition(".")[0] for kind in type(model).__mro__}
    if isinstance(model, str | os.PathLike):
        import onnx

        # This brings in the weights that lie in a second file.
        return bytes(onnx.load(model).SerializeToString())
    if _is_layers(model):
        return _from_layers(model, activation)
    if "keras" in packages:
        with tempfile.TemporaryDirectory() as folder:
            model.export(str(Path(folder, "model.onnx")), format="onnx", verbose=False)
            return _file(Path(folder, "model.onnx"), example, activation)
    if "torch" in packages and hasattr(model, "state_dict"):
        return _from_torch(model, example)
    if "sklearn" in packages:
        from skl2onnx import to_onnx

        return bytes(to_onnx(model, _needed(example)).SerializeToString())
    raise TypeError(
        f"The model is a {type(model).__name__}. Give a PyTorch module, a scikit-learn MLP or pipeline, "
        "a Keras model, the path of an ONNX file, or a list of (W, b). State dicts go in checkpoints=."
    )


def _needed(example: Example) -> NDArray[np.float32]:
    if example is None:
        raise TypeError("Give X and y too: this model cannot be exported without its data.")
    return example


def _from_torch(module: Any, example: Example, state: Mapping[str, Any] | None = None) -> bytes:
    import torch

    # The user's module keeps its mode, its device and its weights.
    module, file = copy.deepcopy(module).cpu().float().eval(), io.BytesIO()
    if state is not None:
        module.load_state_dict(state)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # The newer exporter takes seconds for each checkpoint.
        torch.onnx.export(module, (torch.from_numpy(_needed(example)),), file, dynamo=False)
    return file.getvalue()


def _from_layers(layers: Sequence[Any], activation: str) -> bytes:
    pairs = [(array(weights), array(biases).ravel()) for weights, biases in layers]
    # PyTorch has a row for each unit, and scikit-learn and Keras a column. If all are square, rows are assumed.
    has_rows = all(len(weights) == len(biases) for weights, biases in pairs)
    listed = [
        {"weights": (weights if has_rows else weights.T).tolist(), "biases": biases.tolist()}
        | ({"activation": activation} if number < len(pairs) else {})
        for number, (weights, biases) in enumerate(pairs, 1)
    ]
    return json.dumps({"layers": listed}).encode()
