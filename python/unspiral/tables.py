"""Arrays and data frames as a CSV file, which the lab reads as it does any other."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def array(values: Any) -> NDArray[Any]:
    """Also takes a PyTorch tensor that has a gradient or lies on a GPU."""
    return np.asarray(values.detach().cpu() if hasattr(values, "detach") else values)


class Table:
    def __init__(self, X: Any, y: Any) -> None:
        if isinstance(y, str):
            X, y = X.drop(columns=y), X[y]
        name, rows, labels = getattr(y, "name", None) or "label", array(X), array(y)
        if len(rows) != len(labels):
            raise ValueError(f"X has {len(rows)} rows, and y has {len(labels)}.")
        if labels.ndim == 2 and labels.shape[1] > 1:
            if not (np.isin(labels, [0, 1]).all() and (labels.sum(1) == 1).all()):
                raise ValueError(f"y has {labels.shape[1]} columns. Give one label for each row.")
            labels = labels.argmax(1)
        if isinstance(X, pd.DataFrame):
            frame = X.copy()
        else:
            frame = pd.DataFrame(rows.reshape(len(rows), -1)).rename(columns=lambda index: f"x{index + 1}")
        width = frame.shape[1]
        frame.insert(width, str(name), labels.ravel(), allow_duplicates=True)
        sides = [side for side in rows.shape[1:] if side > 1]

        self.csv = frame.to_csv(index=False).encode()
        self.example: NDArray[np.float32] = np.zeros((1, *rows.shape[1:]), np.float32)
        self.options = {
            "separator": "comma",
            "decimal": "point",
            "headerLine": 1,
            "label": width,
            "features": list(range(width)),
            "matchCase": [width],
            "picture": sides[::-1] if len(sides) == 2 else None,
        }
