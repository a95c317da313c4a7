"""Python's side of the widget. The browser's side is www/js/element/widget.js."""

import os
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display
from numpy.typing import NDArray

Layer = tuple[NDArray[np.float64], NDArray[np.float64]]

NOT_YET = "The lab has not sent {} yet. Ask again in a later cell, once the lab is shown and at rest."


class LabWidget(anywidget.AnyWidget):
    """The lab in a cell. Python hears from it only while no cell is running."""

    _esm = Path(__file__).with_name("widget.js")
    _contents = traitlets.Dict().tag(sync=True)
    _attributes = traitlets.Dict().tag(sync=True)
    _gif_request = traitlets.Dict().tag(sync=True)

    def __init__(self, **state: Any) -> None:
        super().__init__(**state)
        self.epoch: int | None = None
        """The epoch that `weights` are from."""
        self._weights: list[Layer] | None = None
        self._gif: bytes | None = None
        self._gif_path: Path | None = None
        self._problem: str | None = None
        self._arriving = bytearray()
        self._shown_in: int | None = None
        self.on_msg(self._receive)

    @property
    def weights(self) -> list[Layer]:
        """`[(W, b), ...]` as the lab last rested. `W` has a row for each unit, and takes rows in your units."""
        if self._weights is None:
            raise RuntimeError(self._problem or NOT_YET.format("its weights"))
        return self._weights

    @property
    def gif(self) -> bytes:
        """The file that `export_gif` has asked for."""
        if self._gif is None:
            raise RuntimeError(self._problem or NOT_YET.format("a GIF that export_gif() asked for"))
        return self._gif

    def export_gif(self, path: str | os.PathLike[str] | None = None, **options: Any) -> None:
        """Asks for a GIF of the run. It arrives after this cell has ended, in `gif` and at `path`."""
        self._gif, self._problem = None, None
        self._gif_path = None if path is None else Path(path).resolve()
        self._gif_request = {}
        self._gif_request = {"options": options}

    def display(self) -> None:
        display(self)  # type: ignore[no-untyped-call]
        self._shown_in = _cell()

    def _ipython_display_(self) -> None:
        # show() may be a cell's last line, and has then displayed the widget already.
        if self._shown_in is None or self._shown_in != _cell():
            data, metadata = self._repr_mimebundle_() or ({}, {})
            display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]

    def __repr__(self) -> str:
        return "Unspiral's lab. Run this cell to see it."

    def _receive(self, _: object, message: dict[str, Any], pieces: list[memoryview]) -> None:
        self._arriving[message["offset"] :] = b"".join(pieces)
        if len(self._arriving) < message["size"]:
            return
        if message["kind"] == "weights":
            self._weights, self.epoch = _layers(bytes(self._arriving), message["shapes"]), message["epoch"]
        elif message["kind"] == "gif":
            self._gif, self._gif_request = bytes(self._arriving), {}
            if self._gif_path:
                self._gif_path.write_bytes(self._gif)
        else:
            self._problem = message["message"]
            self._weights = None if message["kind"] == "noWeights" else self._weights


def _cell() -> int | None:
    shell = get_ipython()
    return None if shell is None else int(shell.execution_count)


def _layers(packed: bytes, shapes: list[list[int]]) -> list[Layer]:
    numbers, layers = np.frombuffer(packed).copy(), []
    for units, inputs in shapes:
        weights, biases, numbers = np.split(numbers, [units * inputs, units * (inputs + 1)])
        layers.append((weights.reshape(units, inputs), biases))
    return layers
