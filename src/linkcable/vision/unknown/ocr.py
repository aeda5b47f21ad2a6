"""Tesseract, for games whose font is unknown."""

import io
import os
import shutil
import subprocess
from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from linkcable.console.layout import Mask
from linkcable.vision.pixels import Pixels, colours_by_area, lightness
from linkcable.vision.unknown.boxes import CELL, inked_rows
from linkcable.vision.unknown.words import Wording

HOW_TO_INSTALL = (
    "To get text instead, install Tesseract and put it on PATH: "
    "apt install tesseract-ocr, brew install tesseract, or winget install UB-Mannheim.TesseractOCR."
)

_SCALE = 4
_LEADING = 3
_SECONDS = 10
_INKS_WITH_AN_ARROW = 3


def why_unread() -> str:
    return "OCR could not read them." if shutil.which("tesseract") else HOW_TO_INSTALL


def recognise(panel: Pixels) -> list[str] | None:
    """The lines of text on a plain panel; None when Tesseract is missing or fails."""
    program = shutil.which("tesseract")
    lines = _run(program, _printed(letters := _letters(panel))) if program else None
    if not program or lines is None:
        return None
    # What was taken for a shadow may be part of the letters, and lines that touch are read as one.
    if not Wording(lines).is_remark and not np.array_equal(other := _spread(panel), letters):
        second = _run(program, _printed(other)) or ()
        if Wording(second).is_remark and Wording(second).is_legible:
            return list(second)
    return list(lines)


@lru_cache(maxsize=16)  # A page is read for the screen, and again for the transcript.
def _run(program: str, png: bytes) -> tuple[str, ...] | None:
    try:
        result = subprocess.run(
            [program, "stdin", "stdout", "--psm", "6"],
            input=png,
            capture_output=True,
            check=True,
            timeout=_SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # Its threads only slow a picture this small.
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return tuple(line.strip() for line in result.stdout.decode(errors="replace").splitlines() if line.strip())


def _grown(mask: Mask) -> Mask:
    return np.asarray(Image.fromarray(mask.astype(np.uint8)).filter(ImageFilter.MaxFilter(3)), np.bool_)


def _spread(panel: Pixels) -> Mask:
    """All the ink, with room between its rows of tiles if they touch."""
    ink = np.asarray(panel != colours_by_area(panel)[0])
    if len(ink) % CELL or all(bottom - top <= 1.5 * CELL for top, bottom in inked_rows(ink)):
        return ink
    return np.insert(ink, np.arange(CELL, len(ink), CELL).repeat(_LEADING), False, axis=0)


def _letters(panel: Pixels) -> Mask:
    """The ink without shadows and arrows."""
    paper, *inks = colours_by_area(panel)
    # Letters and their shadow are the two largest inks, and the shadow is the one nearer the paper.
    ink = max(inks[:2], key=lambda colour: float(abs(lightness(colour) - lightness(paper))), default=-1)
    is_ink = panel == ink
    for other in set(inks[:2]) - {ink}:  # Unless it stands apart, and so is a second colour of letters.
        if (_grown(is_ink) & (panel == other)).sum() < np.count_nonzero(panel == other) / 2:
            is_ink = is_ink | (panel == other)
    # A page arrow is outlined in ink, around a filling of a further colour.
    return np.asarray(is_ink & ~(_grown(np.isin(panel, inks[2:])) & (len(inks) == _INKS_WITH_AN_ARROW)))


def _printed(letters: Mask) -> bytes:
    """Black on white, enlarged and smoothed to look like print."""
    picture = ImageOps.expand(Image.fromarray(np.where(letters, 0, 255).astype(np.uint8)), 6, 255)
    picture = picture.resize((picture.width * _SCALE, picture.height * _SCALE), Image.Resampling.NEAREST)
    file = io.BytesIO()
    picture.filter(ImageFilter.GaussianBlur(_SCALE / 3)).save(file, "PNG", compress_level=1)
    return file.getvalue()
