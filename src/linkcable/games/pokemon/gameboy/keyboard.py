"""What the naming screens have in common."""

import unicodedata
from collections.abc import Collection

from linkcable.console.buttons import Button
from linkcable.errors import WrongCall


def typable(name: str, longest: int, keys: Collection[str], signs: str) -> str:
    """The name without accents, if the keys can type it. `signs` lists those that are no letters, for the error."""
    name = "".join(part for part in unicodedata.normalize("NFD", name) if not unicodedata.combining(part))
    if len(name) > longest:
        raise WrongCall(f'"{name[:40]}" is too long: this name has at most {longest} characters.')
    if missing := [letter for letter in name if letter == "\0" or letter not in keys]:
        raise WrongCall(f"The game has no key for {missing[0]!r}. It has letters, space and {signs}")
    return name


def towards(at: tuple[int, int], goal: tuple[int, int]) -> Button:
    """The button that leads from one row and column to another; none once there."""
    if at[0] != goal[0]:
        return Button.DOWN if goal[0] > at[0] else Button.UP
    if at[1] != goal[1]:
        return Button.RIGHT if goal[1] > at[1] else Button.LEFT
    return Button.NONE
