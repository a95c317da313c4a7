"""See what the hidden layers of your neural network do, in a notebook."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from . import models, tables
from .widget import LabWidget

__all__ = ["LabWidget", "show"]


def show(
    model: Any = None,
    X: Any = None,
    y: Any = None,
    *,
    checkpoints: Sequence[Mapping[str, Any]] = (),
    epochs: int | None = None,
    panels: str = "input,hidden,network,timeline",
    controls: str = "train,speed,layers,data,training,view,export",
    **settings: Any,
) -> LabWidget:
    """Shows the lab in the present cell.

    Args:
        model: A PyTorch module, a scikit-learn MLP or pipeline, a Keras model, the path of an ONNX file,
            or `[(W, b), ...]`. A list of models is the checkpoints of a run. Without one, the lab trains.
        X: An array or a data frame, with a row for each example. Pictures may have the shape (N, H, W).
        y: The labels, or the name of the column of `X` that holds them.
        checkpoints: State dicts of the PyTorch module `model`, one for each epoch from 0.
        epochs: The epoch to show at first.
        panels: The pictures to show, with commas between them.
        controls: The controls to show, likewise.
        settings: Any of the lab's settings, such as `layers=[8, 8]` or `test_share=0.3`.
    """
    if (X is None) != (y is None):
        raise TypeError("Give both X and y, or neither.")
    table = None if X is None else tables.Table(X, y)
    files = models.files(
        model, checkpoints, table.example if table else None, settings.get("activation", "relu")
    )
    contents = {
        "table": table and {"name": "Your data", "bytes": table.csv},
        "options": table and table.options,
        "settings": {_camel_case(key): value for key, value in settings.items()},
        "models": [{"name": "your model", "bytes": file} for file in files],
        "epochs": epochs,
    }
    widget = LabWidget(_contents=contents, _attributes={"panels": panels, "controls": controls})
    widget.display()
    return widget


def _camel_case(name: str) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), name)
