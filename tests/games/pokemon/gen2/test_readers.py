"""The second generation's readers, on constructed memory."""

import pytest

from linkcable.console.directions import Direction
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Chore, Spot
from linkcable.games.pokemon.gen2.actions import minutes_until
from linkcable.games.pokemon.gen2.cartridge.sanity import objection, save_objection
from linkcable.games.pokemon.gen2.controls.messages import tagged
from linkcable.games.pokemon.gen2.maps.names import map_names
from linkcable.games.pokemon.gen2.scorer import Gen2Scorer
from linkcable.games.pokemon.model import Aim
from linkcable.games.pokemon.prompts import Asks, Tag
from tests.support import gen2_constructed as made
from tests.support.gen2_constructed import CHOP, DAMP, EGG, FROG, GLARE, MISTY, SNIP, SOAK, TADPOLE, encode, member


@pytest.fixture(params=["Crystal", "Gold"])
def machine(request):
    machine = made.Machine(request.param)
    machine.enter(made.TOWN, 1, 1)
    return machine


def start_battle(machine, kind=1, genes=0):
    ram = machine.ram
    machine.write(ram.in_battle, kind)
    machine.write(ram.active, made.fighter(TADPOLE, (DAMP, DAMP), (CHOP, SOAK, GLARE, SNIP), held=made.SNACK))
    machine.write(ram.enemy, made.fighter(FROG, (DAMP, MISTY), genes=genes, held=made.SNACK))
    machine.write(ram.active_name, encode("Tad"))
    machine.write(ram.enemy_name, encode("FROG"))


def test_the_party_has_held_items_and_an_egg_that_hides_its_species(machine):
    tad = member(TADPOLE, moves=(CHOP, SOAK), held=made.SNACK, experience=200, status=0x08)
    machine.set_party(("Tad", tad), ("EGG", member(FROG)), kinds=(TADPOLE, EGG))
    assert machine.profile.state("party").view == (
        "1 Tad L5 20/20 PSN (TADPOLE) DAMP, holds SNACK, ATK 11 DEF 12 SPD 13 SP.ATK 14 SP.DEF 15, 16 EXP to L6: "
        "CHOP (PLAIN power 40, 100%, 5 PP; often critical), SOAK (DAMP power 60, 100%, 5 PP; may paralyze)\n2 EGG"
    )


def test_the_pack_has_four_pockets(machine):
    ram, state = machine.ram, machine.game.state
    machine.write(ram.items, 1, made.SNACK, 7, 0xFF)
    machine.write(ram.balls, 1, made.ORB, 3, 0xFF)
    machine.write(ram.key_items, 1, made.KEY, 0xFF)
    machine.write(ram.machines + 55, 0, 1)
    assert machine.profile.state("items").view.splitlines()[:4] == [
        "Items (1/20): SNACK ×7",
        "Balls (1/12): ORB ×3",
        "Key items (1/25): KEY",
        "TM/HM (1/57): HM07 SNIP",
    ]
    assert [(item.pocket, item.aim) for item, _ in machine.game.bag] == [
        *((0, Aim.MEMBER), (1, Aim.WILD_POKEMON), (2, Aim.NOTHING), (3, Aim.MEMBER)),
    ]
    machine.write(ram.more_status_flags, 0x04)
    machine.write(ram.park_balls, 12)
    assert [quantity for _, quantity in state.pockets[1].stacks] == [12, 3] and "contest" in state.clock


@pytest.mark.parametrize(
    ("hour", "told"), [(3, "3:05 night"), (4, "4:05 morning"), (10, "10:05 day"), (18, "18:05 night")]
)
def test_the_status_line_has_the_weekday_and_the_time_of_day(machine, hour, told):
    ram = machine.ram
    for address, value in ((ram.day, 9), (ram.hours, hour), (ram.minutes, 5), (ram.badges + 1, 4), (ram.money + 1, 2)):
        machine.write(address, value)
    assert machine.profile.status() == f"New Bark Town 1,1 | no Pokémon | $512 | 1 badge | Tue {told}"
    assert machine.game.state.badges == ["Thunder"]


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("night", 450),
        ("4:00", 1050),
        ("tue", 1440),
        ("Monday 10:30", 0),
        ("Monday morning", 9690),
        ("11 Sunday", 8670),
        ("day", 0),
        ("Monday, day", 0),
        ("Tuesday day", 1410),
    ],
)
def test_a_wait_lasts_until_the_next_such_moment(text, minutes):
    assert minutes_until(text, 1, 10, 30) == minutes


@pytest.mark.parametrize("text", ["soon", "24:00", "mon tue", "night 4:00", "mon 4:00 or so"])
def test_a_wait_for_no_known_time_is_refused(text):
    with pytest.raises(WrongCall, match="Right ones"):
        minutes_until(text, 1, 10, 30)


def test_boxes_come_from_the_save_chip_once_the_game_has_been_saved(machine):
    box = bytearray(0x450)
    box[:3], box[22 + 31], box[0x372:0x377] = (2, FROG, EGG), 33, encode("Hops")
    for start in (0x2000 + machine.ram.box - 0xA000, 0x6000 + 0x450):
        machine.chip[start : start + len(box)] = box
    assert machine.profile.state("box").view == "Box 1 (in use) 2/20: Hops (FROG) L33, EGG"
    machine.write(machine.ram.has_saved, 1)
    assert machine.profile.state("box").view.endswith("\nBox 9 2/20: Hops (FROG) L33, EGG")


def test_a_battle_hides_the_foes_item_and_leaves_rare_foes_to_the_player(machine):
    ram, state = machine.ram, machine.game.state
    start_battle(machine)
    machine.write(ram.disabled_move, SOAK)
    battle = state.battle
    assert (battle.by_chance, battle.own[0].disabled, battle.own[0].held.name, battle.foes[0].held) == (
        True,
        1,
        "SNACK",
        None,
    )
    machine.write(ram.battle_flags, 0x80)
    assert not state.battle.by_chance
    machine.write(ram.battle_flags, 0)
    start_battle(machine, genes=0xEAAA)
    assert state.battle.foes[0].is_shiny and not state.battle.by_chance
    start_battle(machine, kind=2)
    machine.write(ram.trainer_class, 2)
    machine.write(ram.trainer_number, 2)
    assert state.battle.trainer == "PUPIL BEN"


def test_damage_follows_the_whole_type_chart_the_split_specials_and_the_weather(machine):
    start_battle(machine)
    battle, rules = machine.game.state.battle, machine.game.rules

    def damages():
        return [rules.assess(slot, battle.own[0], battle.foes[0]).damage for slot in range(4)]

    assert damages() == [0, 23, 0, 0]
    machine.write(machine.ram.weather, 1)
    assert damages()[1] == 35
    assert rules.assess(3, battle.own[0], battle.own[0]).damage == 20
    first, last = map(machine.game.state.tables.item, (made.FIRST_MACHINE, made.LAST_MACHINE))
    assert [rules.can_learn(one, item) for one in (*battle.own, *battle.foes) for item in (first, last)] == [1, 0, 0, 1]


def test_the_prompt_is_told_from_the_stack_and_the_screen(machine):
    game, rom = machine.game, machine.rom
    assert game.asks is Asks.STEP
    machine.wait_in(rom.page_loop)
    assert game.asks is Asks.PAGE
    machine.write(machine.ram.script, 0)  # As in a trainer's call.
    machine.write(machine.ram.script_mode, 1)
    assert game.asks is Asks.PAGE
    machine.say("Give a nickname to", "FROG?")
    machine.open_menu("YES", "NO")
    assert (game.asks, game.dialogue.prompt.limit) == (Asks.NICKNAME, 10)
    machine.write(machine.ram.bank, 0x33)
    assert game.asks is Asks.NOTHING_YET
    start_battle(machine)
    machine.say()
    machine.open_menu("FIGHT", "PAL", "PACK", "RUN", top=14, left=8, columns=2, cursor=(2, 1))
    assert (game.asks, str(game.dialogue.prompt.menu)) == (Asks.TURN, "FIGHT | PAL | ▶PACK | RUN")


def test_the_open_pack_is_one_list_of_all_pockets(machine):
    ram = machine.ram
    machine.write(ram.items, 1, made.SNACK, 7, 0xFF)
    machine.write(ram.balls, 1, made.ORB, 3, 0xFF)
    machine.open_menu("ORB", "CANCEL", outer=[machine.rom.list_loop])
    machine.write(ram.list_source + 1, ram.balls.to_bytes(2, "little"))
    assert str(machine.game.dialogue.prompt.menu) == "SNACK ×7 | ▶ORB ×3 | CANCEL"


def test_a_call_names_its_caller_once(machine):
    machine.write(machine.ram.screen + 21, 0x62)
    machine.draw(3, 1, "MOM:")
    for words in ("Hello?", "Bye!", "Click!"):
        machine.say()
        machine.reach(machine.rom.message_starts)
        machine.say(words)
        machine.reach(machine.rom.text_ends)
    assert [one.text for one in machine.game.dialogue.take_messages()] == ["(On the phone: MOM)", "Hello?", "Bye!"]


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("PUPIL BEN wants to battle!", Tag.BATTLE_BEGINS),
        ("FROG fell out of the tree!", Tag.BATTLE_BEGINS),
        ("Enemy FROG fainted!", Tag.FOE_FAINTED),
        ("ANN whited out!", Tag.BLACKED_OUT),
        ("Tad grew to level 6!", Tag.LEVEL_UP),
    ],
)
def test_messages_are_tagged(text, tag):
    assert tag in tagged(text, True).tags


def test_a_map_is_read_with_its_ledges_exits_and_things(machine):
    region, town = machine.game.region, made.area_of(made.TOWN, machine.edition)
    assert region.area(town).rows == ["##.###~~", ".....#||", '."v...~~', ".....#%#", ".___.#~~", ".___##~~"]
    exits = {(way.at[1:], region.name(way.to.area), way.to[1:]) for way in region.area(town).exits}
    assert exits == {((2, 0), made.SHOP, (2, 1)), ((0, 2), made.ROAD, (1, 0)), ((0, 3), made.ROAD, (1, 1))}
    (way_out,) = region.area(made.area_of(made.SHOP, machine.edition)).exits
    assert (way_out.push, way_out.to) == (Direction.DOWN, Spot(town, 2, 1))
    machine.write(machine.ram.events + 1, 0x02)
    machine.write(machine.ram.hidden_objects + 2, 0xFF)
    listed = [f"{thing.label} {thing.at}" for thing in region.things(town)]
    assert listed == ["beaten youngster 0,3", "item ball 0,5", "cracked rock 4,4", "sign 1,0"]
    assert region.wild_spots(town) == {Spot(town, 1, 2)}


def test_who_will_be_on_another_map_depends_on_the_time_and_the_story(machine):
    town = made.area_of(made.TOWN, machine.edition)
    machine.enter(made.ROAD, 0, 0)
    assert {"lass", "item ball"} & {thing.name for thing in machine.game.region.things(town)} == {"item ball"}
    machine.write(machine.ram.time_of_day, 2)
    machine.write(machine.ram.events, 0x80)
    assert {"lass", "item ball"} & {thing.name for thing in machine.game.region.things(town)} == {"lass"}


@pytest.mark.parametrize(
    ("start", "direction", "end", "chore"),
    [
        ((2, 1), Direction.DOWN, (2, 3), None),
        ((2, 3), Direction.UP, None, None),
        ((0, 4), Direction.RIGHT, (3, 4), None),
        ((3, 4), Direction.LEFT, (0, 4), None),
        ((1, 3), Direction.DOWN, (1, 5), None),
        ((5, 2), Direction.RIGHT, (6, 2), Chore.SURF),
        ((6, 2), Direction.UP, (6, 0), Chore.WATERFALL),
        ((6, 0), Direction.DOWN, (6, 2), None),
        ((6, 2), Direction.DOWN, (6, 3), Chore.WHIRLPOOL),
        ((6, 3), Direction.DOWN, (6, 4), None),
    ],
)
def test_ledges_ice_and_rough_water_carry_the_player(machine, start, direction, end, chore):
    area = machine.game.region.area(machine.game.region.here().area)
    moves = [(move.to[1:], move.chore) for move in area.moves(Spot(area.id, *start)) if move.direction is direction]
    assert moves == ([(end, chore)] if end else [])


def test_a_clerk_sells_what_the_script_would_offer_now(machine):
    machine.enter(made.SHOP, 2, 1)
    assert not machine.game.region.stock()
    machine.write(machine.ram.events, 0x20)
    assert [(offer.item.name, offer.price) for offer in machine.game.region.stock()] == [("ORB", 200), ("SNACK", 300)]


def test_the_scorer_sees_progress_and_waits_while_its_bank_is_switched_out(machine):
    ram, scorer = machine.ram, Gen2Scorer(made.cartridge(machine.edition), machine)
    machine.set_party(("Tad", member(TADPOLE)))
    scorer.look()
    machine.set_party(("Tad", member(FROG)))
    machine.write(ram.badges, 0x02)
    machine.write(ram.key_items, 1, made.KEY)
    machine.write(ram.hall_of_fame_count, 1)
    if machine.edition == "Crystal":
        machine.write(0xFF70, 5)
        assert not scorer.look()
        machine.write(0xFF70, 1)
    told = ["evolution: TADPOLE into FROG", "badge: Hive Badge", "item: KEY", "story: Hall of Fame"]
    assert list(map(str, scorer.look())) == told
    machine.set_party(("Tad", member(FROG, hp=0)), ("EGG", member(FROG)), kinds=(FROG, EGG))
    assert list(map(str, scorer.look())) == ["blackout: New Bark Town"]


def test_every_map_has_a_name_of_its_own():
    for is_crystal in (True, False):
        names = list(map_names(is_crystal).values())
        assert len(names) == len(set(names)) > 350
    assert map_names(True)[0x1804] == map_names(False)[0x1804] == "New Bark Town"
    assert (map_names(True)[0x0B14], map_names(False)[0x0B09]) == ("Goldenrod Pokémon Center",) * 2


def test_other_code_and_other_saves_are_objected_to():
    assert "English Pokémon Gold" in objection(made.cartridge("Gold"))
    save = bytearray(0x8000)
    assert save_objection(save, "Crystal")
    save[0x2010], save[0x2D0D] = 5, 5
    assert save_objection(save, "Crystal") is None and "Gold" in save_objection(save, "Gold")
