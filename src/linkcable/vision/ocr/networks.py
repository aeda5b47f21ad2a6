"""The two networks: what each is given, its layers, and how to run it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from linkcable.console.protocol import Frame

Values = npt.NDArray[np.float32]

FOREIGN = "□"
"""Stands for any letter of another script, such as kana or Cyrillic."""
ALPHABET = "".join(map(chr, range(32, 127))) + "àáâãäçèéêíñóôõöúüßÉÑ¡¿©" + FOREIGN
STRIP_HEIGHT = 16
TALLEST_IN_A_STRIP = 11
"""Taller capitals are shrunk to `SHRUNK_HEIGHT`."""
SHRUNK_HEIGHT = 9
USUAL_HEIGHT = 8

_LUMA = np.array([0.3, 0.6, 0.1], np.float32)


class Layer(NamedTuple):
    """A convolution. Each pair is rows and columns. One that keeps its input's shape is added to that input."""

    channels: int
    kernel: tuple[int, int]
    padding: tuple[int, int]
    stride: tuple[int, int] = (1, 1)
    dilation: tuple[int, int] = (1, 1)


class Network(NamedTuple):
    name: str
    layers: tuple[Layer, ...]

    @property
    def path(self) -> Path:
        return Path(__file__).with_name(f"{self.name}.npz")

    def run(self, values: Values) -> Values:
        """Both the input and the output are rows x columns x channels."""
        weights = _weights(self.path)
        for index, layer in enumerate(self.layers):
            result = _convolved(values, layer, weights[f"weight{index}"]) + weights[f"bias{index}"]
            if layer is not self.layers[-1]:
                np.maximum(result, 0, out=result)
            values = values + result if index and result.shape == values.shape else result
        return values


FINDER = Network(
    "finder",
    (
        Layer(32, (4, 4), (1, 1), stride=(2, 2)),
        Layer(48, (3, 4), (1, 1), stride=(1, 2)),
        Layer(48, (3, 3), (1, 1)),
        Layer(48, (3, 3), (2, 2), dilation=(2, 2)),
        Layer(48, (3, 1), (3, 0), dilation=(3, 1)),
        Layer(48, (1, 3), (0, 4), dilation=(1, 4)),
        Layer(3, (1, 1), (0, 0)),
    ),
)
"""For each cell of a screen: the log-odds that the middle of a line's capitals is in it, how many pixels below the
cell's own middle that is, and the logarithm of the capitals' height over `USUAL_HEIGHT`."""
CELL_HEIGHT, CELL_WIDTH = 2, 4

SPELLER = Network(
    "speller",
    (
        Layer(40, (4, 3), (1, 1), stride=(2, 1)),
        Layer(80, (4, 4), (1, 1), stride=(2, 2)),
        Layer(176, (4, 3), (0, 1)),
        *(Layer(176, (1, 3), (0, reach), dilation=(1, reach)) for reach in (1, 2, 4, 7)),
        Layer(len(ALPHABET) + 1, (1, 1), (0, 0)),
    ),
)
"""For each two columns of a strip: a score for no character, and then one for each of `ALPHABET`."""
STEP_WIDTH = 2


def edges(picture: Frame) -> Values:
    """The finder's input: how lightness and colour change from each pixel's left and upper neighbours."""
    colours = picture.astype(np.float32) / 255
    steps = [np.diff(colours, axis=axis, prepend=colours.take([0], axis)) for axis in (0, 1)]
    changes = [4 * (step @ _LUMA) for step in steps] + [8 * (np.abs(step) @ _LUMA) for step in steps]
    return np.asarray(np.tanh(np.stack(changes, axis=2)))


def strip(picture: Frame, left: int, right: int, middle: float, height: float) -> Frame:
    """A line cut out of a screen. `middle` and `height` are those of its capitals."""
    scale = height / SHRUNK_HEIGHT if height > TALLEST_IN_A_STRIP + 0.5 else 1
    top = round(middle - scale * (STRIP_HEIGHT / 2 - 1))
    rows, columns = np.arange(top, top + round(STRIP_HEIGHT * scale)), np.arange(left, right)
    cut = picture.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    if scale > 1:
        cut = np.array(Image.fromarray(cut).resize((round(len(columns) / scale), STRIP_HEIGHT), Image.Resampling.BOX))
    # What lies beyond the screen is given the line's usual colour.
    is_beyond_top = np.abs(top + (np.arange(STRIP_HEIGHT) + 0.5) * scale - len(picture) / 2) > len(picture) / 2
    is_beyond_side = (
        np.abs(left + (np.arange(cut.shape[1]) + 0.5) * scale - picture.shape[1] / 2) > picture.shape[1] / 2
    )
    cut[is_beyond_top[:, None] | is_beyond_side] = np.median(cut[1::2, ::3], axis=(0, 1))
    return cut


def strokes(cut: Frame) -> Values:
    """The speller's input: how each pixel differs from the paper, and from its neighbours."""
    apart = cut.astype(np.float32) - np.median(cut[1::2, ::3], axis=(0, 1)).astype(np.float32)
    lighter, other = apart @ _LUMA, np.abs(apart) @ _LUMA
    contrast = max(float(other[4:11].max()), 8)
    lighter *= 1 if lighter[4:11].sum() > 0 else -1  # Light letters and dark ones then look the same.
    return np.dstack([np.tanh(1.5 * lighter / contrast), np.tanh(4 * other / contrast), edges(cut)[:, :, 2:]])


@cache
def _weights(path: Path) -> dict[str, Values]:
    with np.load(path) as file:
        return {name: weights.astype(np.float32) for name, weights in file.items()}


def _convolved(values: Values, layer: Layer, weights: Values) -> Values:
    """`weights` is the kernel's rows x its columns x channels in x channels out."""
    padded = np.pad(values, [(side, side) for side in (*layer.padding, 0)])
    reach = [(size - 1) * gap + 1 for size, gap in zip(layer.kernel, layer.dilation, strict=True)]
    windows = sliding_window_view(padded, (*reach, values.shape[2]))[:: layer.stride[0], :: layer.stride[1], 0]
    return np.tensordot(windows[:, :, :: layer.dilation[0], :: layer.dilation[1]], weights, 3)
