"""The optional dependencies, and how to get one that is missing."""

from importlib.util import find_spec
from typing import Literal

from linkcable.errors import MissingExtra

_MODULES = {"play": ("pydantic_ai", "genai_prices", "anthropic", "openai", "google.genai"), "ray": ("ray",)}


def need_extra(extra: Literal["play", "ray"], purpose: str) -> None:
    if not all(map(_is_installed, _MODULES[extra])):
        raise MissingExtra(purpose, extra)


def _is_installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:
        return False
