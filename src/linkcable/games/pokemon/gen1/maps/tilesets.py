"""What each tile of a tileset is to someone walking."""

from dataclasses import dataclass
from enum import IntEnum

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import LEDGES, Tile
from linkcable.games.pokemon.gameboy.banks import LIST_END, Far
from linkcable.games.pokemon.gameboy.pad import FACINGS
from linkcable.games.pokemon.gen1.cartridge.tables import Tables


class TilesetId(IntEnum):
    OVERWORLD = 0
    FOREST = 3
    GYM = 7
    SHIP = 13
    HARBOUR = 14
    CAVERN = 17
    PLATEAU = 23


# The game has these in its code, not in a table.
_WATER, _SHORES = 0x14, (0x32, 0x48)
_SHORE_TILESETS = (TilesetId.OVERWORLD, TilesetId.FOREST, TilesetId.PLATEAU)
_TREES: dict[int, int] = {TilesetId.OVERWORLD: 0x3D, TilesetId.GYM: 0x50}
_PLATFORMS: dict[int, int] = {TilesetId.CAVERN: 0x05, TilesetId.FOREST: 0x2E}
_STEPS: dict[int, int] = {TilesetId.CAVERN: 0x15, TilesetId.FOREST: 0x40}
_HEADER_BYTES, _BLOCK_BYTES = 12, 16
_PAD, _HOLE = 1, 2


@dataclass(frozen=True)
class Tileset:
    id: int
    blocks: bytes
    signs: bytes
    """The `Tile` sign of each tile number, for `bytes.translate`."""
    doors: frozenset[int]
    """Arriving on one, the player steps down off it."""
    stairs: frozenset[int]
    """Stepping on one is enough to take its warp."""
    pads: frozenset[int]
    holes: frozenset[int]
    heights: frozenset[tuple[int, int]]
    """Pairs of tiles with no step between them."""
    ledges: frozenset[tuple[int, int]]
    """The tile stood on and the ledge before it."""

    @property
    def has_trees(self) -> bool:
        return self.id in _TREES

    def tiles(self, blocks: bytes, width: int) -> list[bytes]:
        """For each square that a person fills, the tile that decides: its lower left one."""
        padded = self.blocks.ljust(256 * _BLOCK_BYTES, b"\0")
        corners = [blocks.translate(padded[corner::_BLOCK_BYTES]) for corner in (4, 6, 12, 14)]
        rows = []
        for start in range(0, len(blocks), width):
            for left, right in (corners[:2], corners[2:]):
                row = bytearray(2 * width)
                row[::2], row[1::2] = left[start : start + width], right[start : start + width]
                rows.append(bytes(row))
        return rows


def read_tileset(tables: Tables, number: int) -> Tileset:
    rom = tables.rom
    header = rom.tilesets.plus(number * _HEADER_BYTES)
    bank, *_, first, second, third, grass, _ = tables.read(header, _HEADER_BYTES)
    passable = tables.values(tables.pointer(header.plus(5), rom.collision_bank))
    ledges = list(tables.rows(rom.ledges, 4)) if number == TilesetId.OVERWORLD else []
    ledge_signs = {direction: tile for tile, direction in LEDGES.items()}

    kinds = dict.fromkeys({first, second, third} - {LIST_END}, Tile.COUNTER)
    kinds |= {ledge: ledge_signs[FACINGS[facing]] for facing, _, ledge, _ in ledges}
    if number in tables.values(rom.water_tilesets):
        kinds |= dict.fromkeys((_WATER, *(_SHORES if number in _SHORE_TILESETS else ())), Tile.WATER)
    kinds |= dict.fromkeys(passable, Tile.FLOOR)
    for tiles, kind in ((_TREES, Tile.TREE), (_PLATFORMS, Tile.PLATFORM), (_STEPS, Tile.STEPS)):
        if number in tiles:
            kinds[tiles[number]] = kind
    if grass in passable:
        kinds[grass] = Tile.GRASS

    pairs = [*tables.rows(rom.land_heights, 3), *tables.rows(rom.water_heights, 3)]
    special = [(tile, kind) for tileset, tile, kind in tables.rows(rom.pads_and_holes, 3) if tileset == number]
    doors = _door_tiles(tables, number)
    return Tileset(
        id=number,
        blocks=tables.read(tables.pointer(header.plus(1), bank), 256 * _BLOCK_BYTES),
        signs="".join(kinds.get(tile, Tile.WALL) for tile in range(256)).encode(),
        doors=doors,
        stairs=doors | tables.values(tables.pointer(rom.stair_tiles.plus(2 * number))),
        pads=frozenset(tile for tile, kind in special if kind == _PAD),
        holes=frozenset(tile for tile, kind in special if kind == _HOLE),
        heights=frozenset(pair for tileset, a, b in pairs if tileset == number for pair in ((a, b), (b, a))),
        ledges=frozenset((standing, ledge) for _, standing, ledge, _ in ledges),
    )


def threshold_tiles(tables: Tables) -> dict[Direction, frozenset[int]]:
    """The tiles that, walked into from a warp, count as its doorway."""
    table = tables.rom.threshold_tiles
    return {way: tables.values(tables.pointer(table.plus(facing // 2))) for facing, way in FACINGS.items()}


def _door_tiles(tables: Tables, number: int) -> frozenset[int]:
    table = tables.rom.door_tiles
    for tileset, low, high in tables.rows(table, 3):
        if tileset == number:
            return tables.values(Far(table.bank, high << 8 | low), end=0)
    return frozenset()
