"""Holds each kind of move that the maps predict against what the real game does when the direction is pressed."""

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Spot
from tests.support.gen3_explorer import Explorer

_SCRIPTED = ("Unused", "Secret Base", "Battle ", "Contest", "Union", "Trade", "Record", "Trainer ", "Elevator", "Truck")
_SCRIPTED += ("Elite", "League Hall", "Champion", "Hall of Fame", "Link Club", "Safari", "Ferry", "Outskirts", "Map ")
_NEAR = [(dx, dy) for dx in range(-1, 2) for dy in range(-1, 2)]


def kinds_of_move(explorer):
    """Each kind with a few places that have it. A kind is the two tiles' behaviours and levels, and the outcome."""
    region, kinds = explorer.region, {}
    for name, number in explorer.maps.items():
        if any(word in name for word in _SCRIPTED):
            continue
        area = region.area(number)
        ground, special = area.ground, area.kinds
        directed = {*special.fences, *special.carries, *special.spins, *special.pushed_warps, *range(0x38, 0x40)}
        odd = {*directed, *special.slippery, *special.needs_bike, *special.warps, 0x26, 0x58, 0x66, 0xD2}
        busy = {(x, y) for x, y, _ in area.atlas.map(number).triggers}
        busy |= {(one.x + dx, one.y + dy) for one in area.atlas.map(number).objects for dx, dy in _NEAR}
        for index, cell in enumerate(ground.cells):
            y, x = divmod(index, ground.width)
            under, spot = ground.behaviours[index], Spot(number, x, y)
            if cell & 0xC00 or cell >> 12 == 15 or (x, y) in busy or area.exit_at(spot):
                continue
            if under in odd and under not in special.fences and under not in special.pushed_warps:
                continue
            for way in Direction:
                to = x + way.dx, y + way.dy
                other, ahead = ground.cell(*to), ground.behaviour(*to)
                is_dull = under not in odd and ahead not in odd and ground.holds(*to)
                if to in busy or (is_dull and (other & 0xC00 or other >> 12 == cell >> 12)):
                    continue
                move = next((one for one in area.moves(spot) if one.direction is way and not one.in_place), None)
                if move and (move.chore or move.to is None):
                    continue
                tiles = [one if one in odd else one in special.water for one in (under, ahead)]
                levels = min(cell >> 12, 4), other >> 12 if other >> 12 in (0, 1, 3, 15) else 4
                end = move and move.exit and (move.exit.kind, move.exit.kind != "edge" and _far_tile(area, move))
                kind = *tiles, way if directed & {under, ahead} else None, is_dull and levels, bool(move), end
                if len(places := kinds.setdefault(repr(kind), [])) < 3 and all(at.area != number for at, _ in places):
                    places.append((spot, way))
    return kinds


def _far_tile(area, move):
    warp = next((warp for warp in area.atlas.map(area.id).warps if warp[:2] == move.exit.at[1:]), None)
    far = warp and area.atlas.map(warp.to_map).warps[warp.to_warp]
    return far and area.atlas.plain_ground(warp.to_map).behaviour(far.x, far.y)


def test_every_kind_of_move_ends_where_the_map_says(hands):
    explorer = Explorer(hands)
    region, game, start = explorer.region, hands.session.profile.game, hands.console.save_state()
    kinds, wrong, tried = kinds_of_move(explorer), [], 0
    for places in kinds.values():
        for spot, way in places:
            hands.console.load_state(start)
            hands.session.profile.forget()
            if "\n>" in explorer.go(spot.area, spot.x, spot.y) or explorer.spot != spot:
                continue  # A scene took over.
            moves = region.area(spot.area).moves(spot, region.stance())
            move = next((one for one in moves if one.direction is way and not one.in_place), None)
            game.dialogue.begin_action()
            region.step(way)
            game.dialogue.advance()
            if game.narration.take() or (move and move.chore):
                continue
            tried += 1
            expected = move.to if move else spot
            stance = (explorer.level, explorer.gait == 8)
            is_plain = move and not move.exit
            if explorer.spot != expected or (
                is_plain and stance != (move.stance.level, move.stance.vehicle == "surfing")
            ):
                wrong.append(f"{region.name(spot.area)} {spot} {way}: {explorer.place} {stance}, not {move}")
            break
    assert not wrong, "\n".join(wrong)
    assert tried > 0.8 * len(kinds) > 60
