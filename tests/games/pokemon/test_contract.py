"""What `ports.py` promises, for the in-memory game and for each real game that is present.

To add a generation, write a stage for it like the two here, and name its games in `stage`.
"""

from copy import deepcopy

import pytest

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Chore, Tile
from linkcable.games.pokemon import ports
from linkcable.games.pokemon.battle.encounters import Encounters
from linkcable.games.pokemon.chores.field_moves import move_for
from linkcable.games.pokemon.chores.trips import Trips
from linkcable.games.pokemon.model import ItemUse, Purpose, Service
from linkcable.games.pokemon.ports import Refused
from linkcable.games.pokemon.prompts import Asks, Tag
from tests.support import gen1, gen2, gen3_hands
from tests.support.paper_pokemon import data
from tests.support.paper_pokemon.profile import Paper
from tests.support.paper_pokemon.state import add


class PaperStage:
    """A stage sets scenes. The player starts free, near a Center and a mart, with a lead that beats `meet`'s foe."""

    town, mart = "Quill Town", "Quill Store"
    potion, sure_ball, machine = data.GLUE, data.NET, data.SCROLL

    def __init__(self):
        self._paper = Paper(party=(data.pokemon("Foldling", 10, (data.JAB, data.STARE, data.BLOT)),))
        self.game, self.walk = self._paper.game, self._paper.walk

    def fingerprint(self):
        return deepcopy((self._paper.state, self.game.dialogue.frames))

    def give(self, item, quantity):
        add(self._paper.state.bag, item, quantity)

    def set_hp(self, member, hp):
        self._paper.state.change(member, hp=hp)

    def grant(self, field_move):
        """The lead knows it, and may use it."""
        move = next(move for move in (data.SNIP, data.GLIDE, data.SHOVE) if move.id == field_move.id)
        self._paper.state.change(0, moves=(move,), pp=(1,))
        self._paper.state.badges = (field_move.badge,)

    def meet(self):
        self._paper.meet(data.pokemon("Scrap", 2))


class Gen1Stage:
    town, mart = "Pewter City", "Pewter Mart"

    def __init__(self, hands):
        hands.session.call("state")
        self._hands, self.walk = hands, hands.walk
        self.game = hands.session.profile.game
        self.potion, self.sure_ball, self.machine = map(
            self.game.state.tables.item, (gen1.POTION, gen1.MASTER_BALL, 0xEA)
        )
        hands.set_party("SQUIRTLE 14 TACKLE, SPLASH, BUBBLE, WRAP")
        hands.set_money(3000)

    def fingerprint(self):
        return self._hands.session.console.read(0xC000, 0x2000)

    def give(self, item, quantity):
        self._hands.give(item.id, self.game.count(item) + quantity)

    def set_hp(self, member, hp):
        self._hands.set_member(member, gen1.HP, *hp.to_bytes(2))

    def grant(self, field_move):
        self._hands.set_member(0, gen1.MOVES, field_move.id)
        self._hands.write(gen1.BADGES, 0xFF)

    def meet(self):
        self._hands.meet(gen1.RATTATA, 2, [gen1.SPLASH])


class Gen2Stage:
    town, mart = "Violet City", "Violet Mart"

    def __init__(self, hands):
        hands.session.call("state")
        self._hands, self.walk = hands, hands.walk
        self.game = hands.session.profile.game
        numbers = map(hands.tables.item_numbers.get, ("POTION", "MASTER BALL", "TM02"))
        self.potion, self.sure_ball, self.machine = map(self.game.state.tables.item, numbers)
        hands.set_party("TOTODILE 14 TACKLE, SPLASH, BUBBLE, WRAP")
        hands.set_money(3000)
        hands.warp(self.town, 9, 18)
        hands.write(hands.ram.special_call, 0)

    def fingerprint(self):
        return self._hands.session.console.read(0xC000, 0x2000)

    def give(self, item, quantity):
        self._hands.give(item.name, self.game.count(item) + quantity)

    def set_hp(self, member, hp):
        self._hands.set_member(member, gen2.HP, *hp.to_bytes(2))

    def grant(self, field_move):
        self._hands.set_member(0, gen2.MOVES, field_move.id)
        self._hands.write(self._hands.ram.badges, 0xFF)

    def meet(self):
        self._hands.meet("RATTATA", 2, ["SPLASH"])


class Gen3Stage:
    def __init__(self, hands):
        self._hands, self.walk = hands, hands.walk
        self.game = hands.session.profile.game
        self.town, self.mart = (
            ("Rustboro City", "Rustboro Mart") if hands.is_emerald else ("Pewter City", "Pewter Mart")
        )
        numbers = map(hands.items.index, ("POTION", "MASTER BALL", "TM03"))
        self.potion, self.sure_ball, self.machine = map(self.game.state.tables.item, numbers)
        hands.set_party("SQUIRTLE 14 POUND, SPLASH, BUBBLE, WRAP")
        hands.set_money(3000)

    def fingerprint(self):
        return self._hands.read(0x02000000, 0x40000)

    def give(self, item, quantity):
        self._hands.put(item.id, self.game.count(item) + quantity)

    def set_hp(self, member, hp):
        self._hands.change(member, hp=hp)

    def grant(self, field_move):
        self._hands.change(0, moves=[field_move.label])
        self._hands.earn_badges()

    def meet(self):
        self._hands.meet("WURMPLE", 2, "SPLASH")


@pytest.fixture(params=["paper", "red", "blue", "yellow", "crystal", "gold", "silver", *gen3_hands.FIRST_BADGE])
def stage(request, tmp_path):
    if request.param == "paper":
        yield PaperStage()
        return
    if chapter := gen3_hands.FIRST_BADGE.get(request.param):
        with gen3_hands.after(chapter, request.param).open(tmp_path, images="never") as session:
            yield Gen3Stage(gen3_hands.Hands(session))
        return
    if request.param in ("crystal", "gold", "silver"):
        with gen2.after("zephyr-badge", request.param).open(tmp_path, images="never") as session:
            yield Gen2Stage(gen2.JohtoHands(session, request.param))
        return
    with gen1.after("boulder-badge", request.param).open(tmp_path, images="never") as session:
        yield Gen1Stage(gen1.Hands(session, request.param))


@pytest.fixture
def game(stage):
    return stage.game


def members(protocol):
    return [name for name in (*vars(protocol), *protocol.__annotations__) if not name.startswith("_")]


def catch(stage):
    """Up to the question of a nickname."""
    stage.give(stage.sure_ball, 1)
    stage.meet()
    stage.game.menus.use_in_battle(ItemUse(stage.sure_ball))


def choose(game, label):
    game.menus.select(game.dialogue.prompt.menu.labels.index(label))


def recruit(stage):
    catch(stage)
    choose(stage.game, stage.game.dialogue.prompt.decline)


def test_every_member_of_every_protocol_is_implemented(game):
    parts = {
        ports.GameState: game.state,
        ports.Rules: game.rules,
        ports.Dialogue: game.dialogue,
        ports.Menus: game.menus,
    }
    for protocol, part in parts.items():
        for name in members(protocol):
            assert hasattr(part, name)
            assert getattr(type(part), name, None) is not vars(protocol).get(name, ...), name
    assert isinstance(game.region, ports.Region)


def test_reading_never_runs_the_game(stage, game):
    for scene in (lambda: None, stage.meet):
        scene()
        before, region, dialogue = stage.fingerprint(), game.region, game.dialogue
        dialogue.begin_action()
        first, second = ([getattr(game.state, name) for name in members(ports.GameState)] for _ in range(2))
        assert first == second
        for read in (region.stock, region.towns, region.closed_gates, region.abilities, region.can_push, region.facing):
            read()
        for read in (dialogue.screen_lines, dialogue.message_box, dialogue.resting_buttons, dialogue.take_messages):
            read()
        assert (dialogue.prompt.asks is Asks.STEP) != region.is_interrupted()
        assert (stage.fingerprint(), dialogue.pressed) == (before, False)


def test_the_state_is_consistent(game):
    state, rules = game.state, game.rules
    assert (state.playing, state.battle, state.safari, state.vehicle, state.repel_steps) == (True, None, None, "", 0)
    assert state.title and state.card.name and 0 < state.card.species_owned <= state.card.species_seen
    assert 0 < len(state.party) <= rules.party_size
    assert all(0 < len(one.moves) == len(one.pp) <= rules.most_moves and one.hp <= one.max_hp for one in state.party)
    assert all(item.pocket == number for number, pocket in enumerate(state.pockets) for item, _ in pocket.stacks)
    assert [box.number for box in state.boxes] == list(range(1, len(state.boxes) + 1))
    assert state.boxes[state.box.number - 1] == state.box


def test_what_was_read_stays_as_it_was_read(stage, game):
    party, pockets = game.state.party, game.state.pockets
    copies = deepcopy((party, pockets))
    stage.set_hp(0, 1)
    stage.give(stage.potion, 1)
    assert (party, pockets) == copies
    assert game.state.party != party and game.state.pockets != pockets


def test_pressed_tells_a_press_from_a_rest(game):
    dialogue = game.dialogue
    dialogue.begin_action()
    dialogue.rest(8)
    assert (dialogue.wait().asks, dialogue.pressed, dialogue.message_box()) == (Asks.STEP, False, None)
    assert dialogue.resting_buttons() == Button.NONE
    dialogue.hold(Button.B, 2)
    assert dialogue.pressed
    dialogue.begin_action()
    assert not dialogue.pressed


@pytest.mark.parametrize("leave", ["cancel", "close"])
def test_a_menu_has_a_cursor_and_closes(game, leave):
    game.dialogue.tap(Button.START)
    prompt = game.dialogue.prompt
    assert (prompt.asks, prompt.closes, prompt.menu.cancels) == (Asks.MENU, True, True)
    assert prompt.menu.labels[0] in "".join(game.dialogue.screen_lines())
    game.dialogue.tap(Button.DOWN)
    assert game.dialogue.prompt.menu.cursor == prompt.menu.cursor + 1
    getattr(game.menus, leave)()
    assert game.asks is Asks.STEP


def test_a_menu_that_is_not_there_is_refused(stage, game):
    menus, before = game.menus, stage.fingerprint()
    intents = [
        lambda: menus.select(0),
        lambda: menus.set_quantity(1),
        lambda: menus.pick_town(0),
        lambda: menus.attack(0),
        lambda: menus.deposit_pokemon(0),
        menus.run,
        menus.heal,
    ]
    for intent in intents:
        with pytest.raises(Refused):
            intent()
    assert stage.fingerprint() == before


def test_each_message_comes_once_and_forget_drops_them(game):
    dialogue, begun = game.dialogue, game.dialogue.messages_begun
    Trips(game).visit(Service.HEALING)
    assert dialogue.messages_begun > begun and dialogue.message_box()
    texts = [message.text for message in dialogue.take_messages()]
    assert texts and len(set(texts)) == len(texts)
    assert not dialogue.take_messages()
    game.menus.heal()
    dialogue.forget()
    assert not dialogue.take_messages()


def test_heal_restores_the_party_and_leaves_its_question_out(stage, game):
    stage.set_hp(0, 1)
    Trips(game).visit(Service.HEALING)
    question = game.dialogue.message_box()
    assert game.region.here().area in game.region.centers()
    game.menus.heal()
    assert (game.asks, game.state.party[0].hp) == (Asks.STEP, game.state.party[0].max_hp)
    assert not any(message.text.endswith(question) for message in game.dialogue.take_messages())


def test_a_battle_is_fought_to_its_end_with_tagged_messages(stage, game):
    stage.meet()
    battle, rules = game.state.battle, game.rules
    user, foe = battle.own[0], battle.foes[0]
    assert (game.asks, battle.is_wild, battle.by_chance, list(battle.members)) == (Asks.TURN, True, False, [0])
    assert Encounters(game).settle(battle, "run") == "a wild battle started"
    hit, idle = rules.assess(0, user, foe), rules.assess(1, user, foe)
    assert (hit.name, hit.pp, idle.damage) == (user.moves[0].name, user.pp[0], 0) and hit.damage > 0
    assert rules.moves_first(user, foe) and not rules.moves_first(foe, user)
    assert rules.effectiveness(user.moves[0], foe) == 1
    game.menus.select(0)  # An attack works from a menu under the main one too.
    game.menus.attack(1)
    assert (game.asks, game.state.battle.own[0].pp[1]) == (Asks.TURN, user.pp[1] - 1)
    for _ in range(5):
        if game.state.battle:
            game.menus.attack(0)
    tags = [message.tags for message in game.dialogue.take_messages()]
    assert (game.asks, game.state.battle) == (Asks.STEP, None)
    assert Tag.IN_BATTLE | Tag.BLOW_BY_BLOW | Tag.MOVE_USED in tags
    assert [sum(tag in one for one in tags) for tag in (Tag.FOE_FAINTED, Tag.OWN_FAINTED)] == [1, 0]


def test_a_catch_asks_for_a_name_and_the_keyboard_refuses_before_it_presses(stage, game):
    catch(stage)
    question = game.dialogue.prompt
    assert question.asks is Asks.NICKNAME and question.is_yes_or_no and not question.closes
    game.menus.close()
    choose(game, question.accept)
    assert (game.asks, game.dialogue.prompt.limit) == (Asks.NAME, question.limit)
    before = stage.fingerprint()
    for name in ("A" * (question.limit + 1), "漢~"):
        with pytest.raises(WrongCall):
            game.menus.type_name(name)
    assert stage.fingerprint() == before
    game.menus.type_name("Abc")
    assert (game.asks, game.state.party[1].name) == (Asks.STEP, "Abc")


def test_swap_switch_and_run(stage, game):
    recruit(stage)
    first, second = game.state.party
    game.menus.swap(0, 1)
    assert (list(game.state.party), game.asks) == ([second, first], Asks.STEP)
    stage.meet()
    game.menus.switch(1)
    assert (list(game.state.battle.members), game.state.battle.own[0].name) == ([1], first.name)
    game.menus.run()
    assert (game.asks, game.state.battle) == (Asks.STEP, None)


def test_items_are_used_and_tossed(stage, game):
    stage.give(stage.potion, 5)
    stage.set_hp(0, 1)
    had = game.count(stage.potion)
    assert game.menus.use(ItemUse(stage.potion, 0))
    assert game.state.party[0].hp > 1
    game.menus.close()
    game.menus.toss(stage.potion, 2)
    assert (game.count(stage.potion), game.asks) == (had - 3, Asks.STEP)
    stage.set_hp(0, 9)
    stage.meet()
    game.menus.use_in_battle(ItemUse(stage.potion, 0))
    assert (game.count(stage.potion), game.asks) == (had - 4, Asks.TURN) and game.state.battle.own[0].hp > 9


@pytest.mark.parametrize("slot", [None, 1])
def test_a_new_move_asks_what_to_forget(stage, game, slot):
    stage.give(stage.machine, 1)
    moves, new = list(game.state.party[0].moves), stage.machine.move
    game.menus.use(ItemUse(stage.machine, 0))
    assert (game.asks, game.dialogue.prompt.learning) == (Asks.LEARN, (game.state.party[0], new))
    game.menus.forget_move(slot)
    assert list(game.state.party[0].moves) == [new if at == slot else move for at, move in enumerate(moves)]
    assert game.asks is Asks.STEP


def test_save_ends_on_the_map(game):
    game.menus.set_fast_text()
    assert game.menus.save()
    assert game.asks is Asks.STEP and game.dialogue.take_messages()


def test_a_shop_buys_and_sells(stage, game):
    assert game.region.provider(Service.SHOP) is None
    stage.walk(f"to {stage.mart}")
    offer = next(offer for offer in game.region.stock() if offer.item == stage.potion)
    assert offer.seller == game.region.provider(Service.SHOP)
    money, had = game.state.money, game.count(offer.item)
    Trips(game).talk_to(offer.seller, "stop")
    assert game.asks is Asks.BUY_OR_SELL and game.dialogue.prompt.decline in game.dialogue.prompt.menu.labels
    game.menus.buy(offer, 3)
    assert (game.state.money, game.count(offer.item), game.asks) == (money - 3 * offer.price, had + 3, Asks.STEP)
    Trips(game).talk_to(offer.seller, "stop")
    game.menus.sell(offer.item, 2)
    assert (game.state.money, game.count(offer.item), game.asks) == (money - 2 * offer.price, had + 1, Asks.STEP)


def test_the_pc_keeps_items(stage, game):
    stage.give(stage.potion, 5)
    had, kept = game.count(stage.potion), dict(game.state.stored_items.stacks).get(stage.potion, 0)
    for intent, quantity, stored in ((game.menus.deposit_item, 4, 4), (game.menus.withdraw_item, 3, 1)):
        Trips(game).visit(Service.STORED_ITEMS)
        intent(stage.potion, quantity)
        assert (stage.potion, kept + stored) in game.state.stored_items.stacks
        assert (game.count(stage.potion), game.asks) == (had - stored, Asks.STEP)


def test_the_pc_keeps_pokemon_in_boxes(stage, game):
    recruit(stage)
    state, menus, name = game.state, game.menus, game.state.party[1].name
    steps = [
        (menus.deposit_pokemon, 1, (1, 1, [name])),
        (menus.change_box, 2, (1, 2, [name])),
        (menus.change_box, 1, (1, 1, [name])),
        (menus.withdraw_pokemon, 0, (2, 1, [])),
    ]
    for intent, argument, expected in steps:
        Trips(game).visit(Service.BOXES)
        intent(argument)
        assert (len(state.party), state.box.number, [one.name for one in state.boxes[0].pokemon]) == expected
        assert game.asks is Asks.STEP


def test_field_moves(stage, game):
    stage.walk(f"to {stage.town}")
    cut, push, fly = (move_for(game, purpose) for purpose in (Chore.CUT, Purpose.PUSH, Purpose.FLY))
    assert Chore.CUT not in game.region.abilities() and game.rules.can_forget(game.state.party[0].moves[0])
    stage.grant(cut)
    assert Chore.CUT in game.region.abilities() and not game.rules.can_forget(game.state.party[0].moves[0])
    assert not game.menus.use_field_move(cut, 0)
    stage.grant(push)
    assert not game.region.can_push()
    needs_a_boulder = isinstance(stage, Gen3Stage)
    assert game.menus.use_field_move(push, 0) == game.region.can_push() != needs_a_boulder
    stage.grant(fly)
    town = game.region.towns()[0]
    game.menus.fly(0, town)
    assert (game.region.here().area, game.asks) == (town, Asks.STEP)


def test_a_step_goes_where_the_map_says_and_a_wall_stops_it(stage, game):
    stage.walk(f"to {stage.mart}")
    region, start = game.region, game.region.here()
    assert region.step(Direction.UP)
    game.dialogue.wait()
    assert (region.here(), region.facing()) == (start.beside(Direction.UP), Direction.UP)
    for _ in range(10):
        here = region.here()
        is_open = any(move.direction is Direction.LEFT for move in region.area(here.area).moves(here))
        assert region.step(Direction.LEFT) == is_open
        game.dialogue.wait()
        if not is_open:
            break
    assert (region.here(), region.facing()) == (here, Direction.LEFT)
    region.face(Direction.RIGHT)
    assert region.facing() is Direction.RIGHT


def test_the_region_notes_what_the_player_learns(game):
    region, here = game.region, game.region.here()
    region.note_visit()
    region.note_turned_back(here)
    assert here in region.shunned() and region.closed_gates() == region.area(here.area).spots_of(Tile.GATE)
    region.forget()
    assert here.area in region.visited()
