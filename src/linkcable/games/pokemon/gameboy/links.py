"""How the cartridges of both generations join one map to another."""

from typing import NamedTuple

from linkcable.console.directions import Direction


class Warp(NamedTuple):
    y: int
    x: int
    to_warp: int
    """From 0 in Gen 1, and from 1 in Gen 2."""
    to_map: int


class Connection(NamedTuple):
    direction: Direction
    to_map: int
    y: int
    """The new coordinate across the edge, or the shift along it."""
    x: int
