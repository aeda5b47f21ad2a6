"""Kanto's gyms, caves and ferry, and the screens that the profile doesn't know, checked against memory."""

import re


def is_open(explorer, x, y):
    hands = explorer.hands
    grid = hands.at.first("gBackupMapLayout", "VMap")
    return not hands.number(hands.number(grid + 8, 4) + 2 * ((y + 7) * hands.number(grid, 4) + x + 7), 2) & 0xC00


def test_two_trash_cans_open_vermilions_gate(kanto):
    kanto.go("Vermilion Gym", 5, 17)
    assert "a closed gate at" in kanto.talk("gym leader") and not is_open(kanto, 5, 6)
    cans = [kanto.hands.number(kanto.hands.world + 0x1000 + 2 * variable, 2) - 1 for variable in (0, 1)]
    first, second = (f"{1 + can % 5 * 2},{10 + can // 5 * 2}" for can in cans)
    assert "Gates opened" not in kanto.talk(first)
    assert "Gates opened" in kanto.talk(second) and is_open(kanto, 5, 6)


def test_a_right_answer_opens_cinnabars_door(kanto):
    kanto.go("Cinnabar Gym", 25, 21)
    assert "quiz machine 22,10" in kanto.map() and not is_open(kanto, 26, 9)
    assert "Gates opened: 26,9." in kanto.talk("22,10", "YES") and is_open(kanto, 26, 9)


def test_saffrons_pads_are_routed_over_only_once_used(kanto):
    kanto.go("Saffron Gym", 14, 22)
    assert "No route" in kanto.walk("to 27,22")
    assert "was carried to 28,23" in kanto.walk("to 18,20") and kanto.place == "Saffron Gym 28,23"
    assert "Reached 14,21" in kanto.walk("to 14,21") and kanto.place == "Saffron Gym 14,21"


def test_routes_cross_viridians_spinners_fuchsias_walls_and_celadons_trees(kanto):
    for gym, door, goal in (("Viridian", (17, 21), "3,2"), ("Fuchsia", (7, 20), "7,12"), ("Celadon", (6, 17), "6,5")):
        kanto.go(f"{gym} Gym", *door)
        kanto.walk(f"to {goal}")
        assert kanto.place == f"{gym} Gym {goal}"


def test_a_walk_lights_rock_tunnel(kanto):
    assert "too dark" in kanto.go("Rock Tunnel 1F", 17, 3)
    assert "Reached 20,7" in kanto.walk("to 20,7") and kanto.hands.flag(0x806)


def test_the_ferry_goes_to_the_islands(kanto):
    kanto.set_variable(0x407E, 3)
    kanto.set_variable(0x4076, 1)
    kanto.hands.put("TRI-PASS", 1)
    kanto.go("Vermilion City", 24, 32)
    assert "EVENT: landmark: One Island" in kanto.talk("sailor 24,33", "ONE ISLAND")
    assert kanto.place == "One Island Harbor 8,5"


def test_a_pc_that_is_out_of_service_is_said_to_be(kanto):
    kanto.go("Viridian Pokémon Center", 7, 6)
    kanto.set_flag(0x841)  # As on the first visit to the islands.
    assert "The PC here can't be used now" in kanto.manage("deposit", "2") and kanto.hands.member(1, "species")


def test_a_boulder_is_pushed_in_hoenn(hoenn):
    hoenn.go("Seafloor Cavern Room 1", 5, 10)
    assert "Pushed the boulder to 5,12." in hoenn.walk("push down")
    assert (5 + 7, 12 + 7) in [(one.x, one.y) for one in hoenn.region._avatar.others if one.look == 87]


def test_a_contest_is_said_to_be_unknown_and_press_plays_it(start):
    hands = start("emerald", images="changed")
    hands.set_party("MEW 70 PSYCHIC")
    hands.put("POKéBLOCK CASE", 1)
    hands.warp(13, 4, 14, 4)
    reply = hands.session.call("talk", target="14,2", answer="ENTER, NORMAL RANK, COOLNESS CONTEST, MEW")
    assert "don't know this screen" in reply.text and "Which move will be played?" in reply.text and reply.pictures
    hands.press("A A")
    closed = hands.answer("CLOSE")
    assert "B doesn't leave this screen" in closed and len(set(re.findall(r"> (\w+) appealed with", closed))) >= 3


def test_the_battle_factorys_rentals_are_said_to_be_unknown_and_press_works_them(hoenn):
    hoenn.go("Battle Frontier Battle Factory Lobby", 4, 9)
    reply = hoenn.talk("4,7", "CHALLENGE, LV. 50, YES, YES")
    assert "don't know this screen" in reply and "Select the first" in reply
    assert "Select the second" in hoenn.hands.press("A DOWN A")
