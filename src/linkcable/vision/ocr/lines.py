"""Finds the lines of text in a picture, and spells each."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from linkcable.console.layout import Rect
from linkcable.console.protocol import Frame
from linkcable.vision.ocr import networks
from linkcable.vision.ocr.networks import ALPHABET, CELL_HEIGHT, CELL_WIDTH, STRIP_HEIGHT
from linkcable.vision.ocr.tidying import tidied
from linkcable.vision.pixels import Pixels, channels

_LEAST_ODDS = 0.4
_MARGIN = 13
"""The finder misses the stops at a line's end, so the speller is given this much more on each side."""
_WIDEST_GAP = 24
_LEAST_CELLS = 2


class Line(NamedTuple):
    text: str
    area: Rect
    """From the top of its capitals to its baseline."""
    places: tuple[int, ...]
    """About where the middle of each character is, from the picture's left."""
    sureness: float
    """The mean probability of its characters."""

    @property
    def height(self) -> int:
        return self.area.bottom - self.area.top


class _Place(NamedTuple):
    weight: float
    left: int
    right: int
    middle: float
    height: float

    def is_of(self, other: "_Place") -> bool:
        is_level = abs(self.middle - other.middle) < max(self.height, other.height) * 0.45
        return is_level and max(self.left - other.right, other.left - self.right) <= _WIDEST_GAP


def read_lines(pixels: Pixels) -> tuple[Line, ...]:
    """From the top down, and from left to right. Scenery may yield lines too, though seldom sure ones."""
    return _read(pixels.astype(np.uint16, copy=False).tobytes(), pixels.shape[1])


@lru_cache(maxsize=16)  # A page is read for the screen, and again for the transcript.
def _read(data: bytes, width: int) -> tuple[Line, ...]:
    picture = channels(np.frombuffer(data, np.uint16).reshape(-1, width)) * 8
    rows: list[list[Line]] = []
    for place in sorted(_places(picture), key=lambda place: place.middle):
        if line := _line(picture, place):
            if not rows or line.area.top - rows[-1][0].area.top > line.height / 2:
                rows.append([])
            rows[-1].append(line)
    return tuple(line for row in rows for line in sorted(row, key=lambda line: line.area.left))


def _places(picture: Frame) -> list[_Place]:
    cells = networks.FINDER.run(networks.edges(picture))
    odds = (1 + np.tanh(cells[:, :, 0] / 2)) / 2
    rows, ends = np.nonzero(np.diff(odds > _LEAST_ODDS, axis=1, prepend=False, append=False))
    runs = []
    for row, start, end in zip(rows[::2].tolist(), ends[::2].tolist(), ends[1::2].tolist(), strict=True):
        weights = odds[row, start:end]
        below, size = (weights @ cells[row, start:end, 1:] / weights.sum()).tolist()
        middle, height = (row + 0.5) * CELL_HEIGHT + below, networks.USUAL_HEIGHT * float(np.exp(size))
        runs.append(_Place(float(weights.sum()), start * CELL_WIDTH, end * CELL_WIDTH, middle, height))
    places: list[_Place] = []
    for run in sorted(runs, reverse=True):
        parts = [run, *(place for place in places if run.is_of(place))]
        joined = max(parts)._replace(left=min(it.left for it in parts), right=max(it.right for it in parts))
        places = [*(place for place in places if place not in parts), joined]
    return [place for place in places if place.right - place.left >= _LEAST_CELLS * CELL_WIDTH]


def _line(picture: Frame, place: _Place) -> Line | None:
    start, end = place.left - _MARGIN, place.right + _MARGIN
    cut = networks.strip(picture, start, end, place.middle, place.height)
    text, columns, sureness = _spelled(cut.tobytes())
    if not text:
        return None
    places = tuple(round(start + column * (end - start) / cut.shape[1]) for column in columns)
    top, half = round(place.middle - place.height / 2), round(place.height / 2)
    left, right = max(places[0] - half, 0), min(places[-1] + half + 1, picture.shape[1])
    area = Rect(left, max(top, 0), right, min(top + round(place.height), len(picture)))
    return Line(tidied(text), area, places, sureness) if left < right and area.top < area.bottom else None


@lru_cache(maxsize=256)  # While one line is typed, the others stay.
def _spelled(data: bytes) -> tuple[str, list[float], float]:
    """The text of a strip, the column of each character, and their mean probability."""
    cut = np.frombuffer(data, np.uint8).reshape(STRIP_HEIGHT, -1, 3)
    scores = networks.SPELLER.run(networks.strokes(cut))[0]
    best, odds = scores.argmax(axis=1), 1 / np.exp(scores - scores.max(axis=1, keepdims=True)).sum(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    found = [
        (ALPHABET[best[start] - 1], (start + 0.5) * networks.STEP_WIDTH, chance)
        for start, chance in zip(starts.tolist(), np.maximum.reduceat(odds, starts).tolist(), strict=True)
        if best[start]
    ]
    text = "".join(character for character, _, _ in found)
    found = found[len(text) - len(text.lstrip()) : len(text.rstrip())]
    return text.strip(), [column for _, column, _ in found], sum(it[2] for it in found) / max(len(found), 1)
