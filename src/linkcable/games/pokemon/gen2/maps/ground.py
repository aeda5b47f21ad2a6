"""The moves on ground that carries the player: ice, currents and waterfalls."""

from collections.abc import Iterator
from dataclasses import dataclass

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import CHORE_COST, CURRENTS, Area, Cell, Chore, Move, Spot, Stance, Tile

_FLOWS = {**CURRENTS, Tile.WATERFALL: Direction.DOWN}
_WATERS = {Tile.WATER, Tile.WHIRLPOOL, *_FLOWS}
_SPECIAL = {Tile.ICE, *_WATERS}


@dataclass(frozen=True, eq=False)
class JohtoArea(Area):
    stoppers: frozenset[Cell] = frozenset()
    """Where people and boulders stand. A slide ends before one."""

    def find_moves(self, spot: Spot, stance: Stance) -> Iterator[Move]:
        afloat = self.tile(spot) in _WATERS
        for move in super().find_moves(spot, stance):
            tile = self.tile(move.onto)
            if move.exit or tile not in _SPECIAL:
                yield move
            elif tile is Tile.ICE:
                yield self._slide(move)
            elif tile is Tile.WATER:
                yield move._replace(chore=None, cost=1) if afloat and move.chore else move
            elif afloat and (on_water := self._on_rough_water(spot, move, tile)):
                yield on_water

    def _on_rough_water(self, spot: Spot, move: Move, tile: Tile) -> Move | None:
        if tile is Tile.WHIRLPOOL:
            return move._replace(chore=Chore.WHIRLPOOL, cost=CHORE_COST)
        end = move.onto
        if tile is Tile.WATERFALL and move.direction is Direction.UP:
            while self.tile(end) is Tile.WATERFALL:
                end = end.beside(Direction.UP)
            return move._replace(to=end, chore=Chore.WATERFALL, cost=CHORE_COST, carried=True)
        for _ in range(self.width + self.height):
            if not (flow := _FLOWS.get(self.tile(end))):
                break
            end = end.beside(flow)
        return None if end == spot else move._replace(to=end, cost=1 + 2 * spot.distance(end))

    def _slide(self, move: Move) -> Move:
        """On until something is in the way, or the ice ends."""
        last, cost = move, move.cost
        while last.to and not last.exit and self.tile(last.to) is Tile.ICE:
            ahead = (one for one in super().find_moves(last.to, move.stance) if one.direction is move.direction)
            step = next(ahead, None)
            if not step or step.chore or step.onto[1:] in self.stoppers:
                break
            last, cost = step, cost + step.cost
        return move._replace(to=last.to, cost=cost, exit=last.exit)
