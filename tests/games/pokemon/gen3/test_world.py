"""Getting about in the real Emerald and FireRed, checked against memory."""

import re

import pytest

from tests.support import gen3
from tests.support.gen3_explorer import Explorer

ON_FOOT, MACH_BIKE, ACRO_BIKE, SURFING, DIVING = 1, 2, 4, 8, 16


def test_every_map_has_a_name_of_its_own_and_can_be_drawn(hands):
    explorer = Explorer(hands)
    region, count = explorer.region, 518 if hands.is_emerald else 425
    named = {name: area for name, area in explorer.maps.items() if not name.startswith("Map ")}
    assert len(named) == count
    assert all(len(set(map(len, region.area(area).rows))) == 1 for area in named.values())
    assert not {thing.name for area in named.values() for thing in region.things(area)} & {""}


def test_running_takes_eight_frames_a_tile_round_corners_too(hoenn):
    def frames(path):
        hoenn.go("Mauville City", 10, 8)
        hoenn.walk(path)
        return hoenn.hands.session.profile.game.dialogue.frames

    assert abs(frames("right 7, down, left 2") - frames("right 2") - 8 * 8) <= 2
    assert hoenn.place == "Mauville City 12,8"


@pytest.mark.parametrize("goal", ["outside", "4,2"])
def test_the_trucks_door_is_taken_though_a_script_points_it_on_the_way(start, goal):
    hands = start("emerald", "intro")
    assert "No route" not in hands.walk(f"to {goal}")
    assert hands.backstage.map == (1, 0)


def test_a_bridge_is_crossed_above_and_passed_below(hoenn):
    hoenn.go("Route 110", 24, 28)
    assert hoenn.gait == SURFING
    hoenn.walk("down 2")
    assert (hoenn.place, hoenn.level, hoenn.gait) == ("Route 110 24,30", 1, SURFING)
    hoenn.go("Route 110", 19, 17)
    hoenn.walk("to 24,30")
    assert (hoenn.place, hoenn.level) == ("Route 110 24,30", 4)


def test_a_route_cuts_a_tree_and_smashes_a_rock(hoenn):
    hoenn.go("Route 116", 21, 7)
    assert "used CUT" in hoenn.walk("to 21,6")
    assert hoenn.place == "Route 116 21,6"
    hoenn.go("Route 111", 18, 103)
    assert "a cracked rock is at 18,101" in hoenn.walk("up 3")
    assert "used ROCK SMASH" in hoenn.walk("to 19,99", "run")
    assert hoenn.place == "Route 111 19,99"


def test_without_the_move_a_route_says_what_it_needs(hoenn):
    hoenn.hands.set_party("MEW 100 POUND")
    hoenn.go("Route 111", 19, 103)
    assert "needs a Pokémon with ROCK SMASH and the Dynamo Badge" in hoenn.walk("to 19,99")


def test_a_route_surfs_and_climbs_a_waterfall_and_comes_down_again(hoenn):
    hoenn.go("Ever Grande City", 20, 70)
    assert "WATERFALL" in hoenn.walk("to 27,49")
    assert (hoenn.place, hoenn.gait) == ("Ever Grande City 27,49", ON_FOOT)
    assert "SURF" in hoenn.walk("to 20,70")
    assert (hoenn.place, hoenn.gait) == ("Ever Grande City 20,70", SURFING)


def test_diving_and_surfacing_lead_into_the_crater(hoenn):
    hoenn.go("Route 126", 45, 68)
    assert "Entered Underwater Route 126" in hoenn.walk("dive")
    assert hoenn.gait == DIVING
    hoenn.walk("to 45,65; surface")
    assert (hoenn.place, hoenn.gait) == ("Sootopolis City 29,53", SURFING)


def test_flying_reaches_every_town_that_is_offered(hands):
    explorer = Explorer(hands)
    for flag in [*range(0x86F, 0x87F), 0x8B4] if hands.is_emerald else [*range(0x890, 0x89B), 0x8A2, 0x8A3]:
        explorer.set_flag(flag)
    explorer.go(*(("Route 101", 10, 10) if hands.is_emerald else ("Route 1", 12, 30)))
    towns = [explorer.region.name(town) for town in explorer.region.towns()]
    assert len(towns) == (17 if hands.is_emerald else 13)
    for town in towns:
        explorer.manage("fly", town)
        assert explorer.place.startswith("Ever Grande City 18,6" if town == "Pokémon League" else town)


def test_a_dark_gym_shows_and_routes_over_only_what_was_seen(hoenn):
    hoenn.hands.set_party("MEW 100 POUND")
    hoenn.write_flags(0x500 // 8, bytes(108))
    hoenn.set_flag(0x4F1, False)
    hoenn.go("Dewford Gym", 5, 27)
    assert "gym leader" not in hoenn.map() + hoenn.talk("leader")
    assert "No route to 4,4 over the tiles that you have seen" in hoenn.walk("to 4,4")
    hoenn.walk("up 2, right, up 3, right 2, up, right 3, up 7, right, up 9, left 8, up", "finish")
    assert "gym leader 4,3" in hoenn.map()
    hoenn.walk("to 5,26", "finish")
    assert hoenn.place == "Dewford Gym 5,26"
    assert "BRAWLY" in hoenn.talk("gym leader", on_battle="finish")


def test_a_walk_lights_a_dark_cave(hoenn):
    assert "too dark" in hoenn.go("Granite Cave B1F", 4, 20)
    assert "Reached 3,15" in hoenn.walk("to 3,15")
    assert hoenn.hands.flag(0x888)


def test_currents_carry_the_player_to_the_next_route(hoenn):
    hoenn.go("Route 132", 77, 20)
    assert "current west" in hoenn.map()
    assert "Entered Route 133" in hoenn.walk("to Route 133")
    assert hoenn.place.startswith("Route 133")


def test_a_route_finds_its_way_over_ice(hoenn):
    hoenn.go("Shoal Cave Low Tide Ice Room", 17, 11)
    assert "TM07" in hoenn.talk("12,8")


def test_a_route_rides_the_mach_bike_up_a_slope_and_gets_off(hoenn):
    hoenn.go("Route 115", 28, 11)
    assert "a muddy slope at 28,9 needs the MACH BIKE" in hoenn.walk("to 28,7")
    assert "carried from 28,9 to 28,10" in hoenn.walk("up 2")
    hoenn.hands.put("MACH BIKE", 1)
    assert "Reached 28,7" in hoenn.walk("to 28,7")
    assert (hoenn.place, hoenn.gait) == ("Route 115 28,7", ON_FOOT)


def test_a_cracked_floor_drops_a_walker_and_bears_the_mach_bike(hoenn):
    hoenn.set_variable(0x40CA, 2)  # The Sky Pillar's floors have cracked.
    hoenn.go("Sky Pillar 4F", 11, 4)
    assert "led to Sky Pillar 3F 11,5" in hoenn.walk("down")
    hoenn.hands.put("MACH BIKE", 1)
    hoenn.go("Sky Pillar 4F", 11, 4)
    assert "Reached 3,5" in hoenn.walk("to 3,5")
    assert hoenn.place == "Sky Pillar 4F 3,5"


@pytest.mark.parametrize(
    ("place", "start_at", "goal"), [("Jagged Pass", (18, 10), "18,7"), ("Route 119", (7, 5), "19,7")]
)
def test_a_route_takes_the_acro_bike_over_bumps_and_rails(hoenn, place, start_at, goal):
    hoenn.hands.put("ACRO BIKE", 1)
    hoenn.go(place, *start_at)
    assert f"Reached {goal}" in hoenn.walk(f"to {goal}")
    assert hoenn.place == f"{place} {goal}"


@pytest.mark.parametrize(("bike", "gait"), [("MACH BIKE", MACH_BIKE), ("ACRO BIKE", ACRO_BIKE)])
def test_a_bike_stops_on_its_goal_and_is_left_for_long_grass(hoenn, bike, gait):
    hoenn.hands.put(bike, 1)
    hoenn.go("Mauville City", 10, 8)
    hoenn.manage("use", bike)
    hoenn.walk("to 30,9; left 5, up")
    assert (hoenn.place, hoenn.gait) == ("Mauville City 25,8", gait)
    hoenn.go("Route 119", 33, 111)
    hoenn.walk("to 20,126")
    assert (hoenn.place, hoenn.gait) == ("Route 119 20,126", ON_FOOT)


def test_a_floor_switch_is_left_to_the_player_and_its_effect_is_told(hoenn):
    hoenn.go("Mauville Gym", 4, 19)
    assert "Gates opened: 1,11" in hoenn.walk("to 0,15")
    hoenn.go("Mossdeep Gym", 3, 32)
    assert "Yellow switches 2,21 3,30" in hoenn.map()
    hoenn.go("Mossdeep Gym", 8, 9)
    assert re.search(r"is in the way at [\d,]+; a \w+ switch moves", hoenn.walk("to 11,3"))
    hoenn.go("Mossdeep Gym", 3, 32)
    before = {thing.key: thing.at for thing in hoenn.region.things(hoenn.spot.area)}
    reply = hoenn.walk("to 3,30")
    live = {one.number: (one.x - 7, one.y - 7) for one in hoenn.region._avatar.others if one.number in before}
    moved = [f"{before[key]}→{x},{y}" for key, (x, y) in live.items() if before[key][1:] != (x, y)]
    assert moved
    assert all(change in reply for change in moved)


def test_turnstiles_show_their_arms_and_turn_only_under_plain_steps(hoenn):
    hoenn.go("Fortree Gym", 15, 23)
    assert "a turnstile at" in hoenn.walk("to 15,3")
    assert re.search(r"\(arms east 2, south 1, west 1\)[ ,\d]* 3,19", hoenn.map())
    hoenn.go("Fortree Gym", 4, 19)
    assert "blocked at 4,18" in hoenn.walk("up")  # This arm would hit the wall at 3,18.
    hoenn.go("Fortree Gym", 2, 19)
    hoenn.walk("up")
    assert hoenn.place == "Fortree Gym 2,18"
    assert re.search(r"\(arms north 1, south 2, west 1\)[ ,\d]* 3,19", hoenn.map())


def test_thin_ice_cracks_opens_the_stairs_and_breaks(hoenn):
    hoenn.go("Sootopolis Gym", 8, 20)
    assert "↓" in hoenn.map().splitlines()[4 + 16]
    assert "Walked 7 steps" in hoenn.walk("up, left, up, right 2, up, left")
    assert "↓" not in hoenn.map().splitlines()[4 + 16]
    assert "led to Sootopolis Gym B1F 8,18" in hoenn.walk("down")


def test_the_geysers_and_pads_tell_where_they_lead_only_once_used(hoenn):
    hoenn.go("Lavaridge Gym", 13, 18)
    assert "hole 10,18 (untried)" in hoenn.map()
    hoenn.walk("to 10,18; right; to 10,18")
    assert "hole 10,18 to Lavaridge Gym B1F 10,18" in hoenn.map()


def test_the_doors_of_petalburgs_gym_are_talked_to(hoenn):
    hoenn.set_variable(0x4085, 6)
    hoenn.go("Petalburg Gym", 4, 110)
    hoenn.talk("nearest door", "YES")
    assert hoenn.place in ("Petalburg Gym 7,85", "Petalburg Gym 1,98")


def test_the_cable_car_and_the_ferry_are_taken_by_talking(hoenn):
    hoenn.go("Route 112 Cable Car Station", 6, 10)
    hoenn.talk("6,6", "YES")
    assert hoenn.place.startswith("Mt. Chimney Cable Car Station")
    hoenn.hands.put("S.S. TICKET", 1)
    hoenn.set_flag(0x864)  # The game is won, and the ferry's attendant is there.
    hoenn.set_flag(0x38C, False)
    hoenn.go("Lilycove Harbor", 11, 13)
    hoenn.talk("8,10", "SLATEPORT CITY, YES")
    assert hoenn.place.startswith("Ferry Corridor")


def test_someone_who_never_stands_still_is_caught(hoenn):
    hoenn.hands.perform(gen3.set_flag(0xBC), b"\x2a\xe3\x02\x2a\x71\x03")  # Mr. Briney and his WINGULL are at home.
    hoenn.go("Route 104 Cottage", 5, 7)
    assert "BRINEY" in hoenn.talk("old man")


def test_a_call_in_mid_walk_is_read_and_the_walk_goes_on(hoenn):
    hoenn.go("Mauville City", 10, 8)
    hoenn.set_flag(0x88)  # Wally calls on the 250th step.
    hoenn.set_variable(0x40F2, 245)
    reply = hoenn.walk("to 30,9")
    assert "WALLY" in reply
    assert "Reached 30,9." in reply
    assert hoenn.place == "Mauville City 30,9"


def test_a_call_is_told_without_its_ringing(hoenn):
    hoenn.go("Mauville City", 10, 8)
    reply = hoenn.hands.perform(gen3.call(hoenn.hands.at["gSpeciesNames"] + 11))
    assert re.findall("^> .*", reply, re.MULTILINE) == ["> BULBASAUR"]


def test_the_first_call_on_the_pokenav_takes_one_answer(hoenn):
    for flag in (0x862, 0x12F, 0x158):  # The PokéNav, its calls, and the president's number.
        hoenn.set_flag(flag)
    hoenn.set_variable(0x405A, 6)
    answer = re.search(r'hint: .*answer="(.*)"', hoenn.go("Rustboro City", 11, 16))[1]
    reply = hoenn.hands.answer(answer)
    assert re.findall("^> (.{9})", reply, re.MULTILINE) == ["MR. STONE", "Okay, I'd"]
    assert not hoenn.hands.backstage.is_scripted


def test_a_walk_goes_on_once_a_scene_has_cleared_its_way(hoenn):
    hoenn.set_variable(0x405D, 1)  # Team Magma stands before the Space Center.
    hoenn.set_flag(0x337, False)
    hoenn.go("Mossdeep City", 28, 17)
    assert "Entered Mossdeep Space Center 1F" in hoenn.walk("to Mossdeep Space Center 1F")


def test_from_a_room_the_edge_the_mart_and_the_water_are_those_outside(hands):
    explorer, town = Explorer(hands), "Petalburg" if hands.is_emerald else "Viridian"
    hands.put("GOOD ROD", 1)
    explorer.go(f"{town} Pokémon Center", 7, 6)
    assert "Bought 1 POTION" in hands.shop("potion")
    assert explorer.place.startswith(f"{town} Mart")
    assert "on the hook" in hands.manage("use", "good rod")
    hands.battle("run")
    explorer.go(f"{'Oldale' if hands.is_emerald else town} Pokémon Center", 7, 6)
    hands.walk("to south edge")
    assert explorer.place.startswith("Route 101 " if hands.is_emerald else "Route 1 ")


def test_hidden_items_and_unseen_pokemon_are_not_shown(hoenn):
    hoenn.go("Fortree City", 25, 6)
    assert " 25,8" not in hoenn.map()
    assert "stays blocked at 25,8" in hoenn.walk("to Fortree Gym")
    hoenn.go("Petalburg City", 11, 27)
    assert " 11,29" not in hoenn.map()


def test_a_route_rides_spinners_and_an_elevator(kanto):
    kanto.go("Rocket Hideout B2F", 21, 3)
    assert "MOON STONE" in kanto.talk("2,5")
    kanto.walk("to Rocket Hideout Elevator")
    assert "needs a key" in kanto.walk("to Rocket Hideout B4F")
    kanto.hands.put("LIFT KEY", 1)
    kanto.set_flag(0x2A5)
    assert "Entered Rocket Hideout B4F" in kanto.walk("to Rocket Hideout B4F")


def test_a_locked_door_is_opened_on_the_way_with_the_card_key(kanto):
    kanto.go("Silph Co. 2F", 5, 11)
    assert "a locked door at 5,9 needs a key" in kanto.walk("to 5,6")
    kanto.hands.put("CARD KEY", 1)
    kanto.set_flag(0x192)
    kanto.walk("to 5,6")
    assert kanto.place == "Silph Co. 2F 5,6"


def test_a_statue_and_a_boulder_work_gates(kanto):
    kanto.go("Pokémon Mansion 1F", 5, 7)
    assert "Gates opened: 22,10" in kanto.talk("statue", "YES")
    kanto.go("Victory Road 1F", 6, 18)
    reply = kanto.walk("to 7,18; push down, right 5, up 2, right 7, up 2, right, down")
    assert "Pushed the boulder to 20,16. Gates opened: 12,14." in reply


def test_the_bicycle_holds_still_on_the_cycling_road(kanto):
    kanto.hands.put("BICYCLE", 1)
    kanto.go("Route 17", 12, 20)
    if kanto.gait == ON_FOOT:
        kanto.manage("use", "BICYCLE")
    x, y = kanto.spot[1:]
    kanto.walk("down 6, up 2, left")
    kanto.hands.session.call("wait", frames=120)
    assert (kanto.spot[1:], kanto.gait) == ((x - 1, y + 4), MACH_BIKE)
