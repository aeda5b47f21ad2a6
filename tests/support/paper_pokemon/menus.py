"""`Menus`: each intent checks that the right prompt is open, and then plays its scene."""

from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Chore, Spot, Tile
from linkcable.games.pokemon.model import Aim, Purpose
from linkcable.games.pokemon.ports import Menus, Refused
from linkcable.games.pokemon.prompts import Asks
from tests.support.paper_pokemon import battles, maps, scenes
from tests.support.paper_pokemon.dialogue import AYE, NAY
from tests.support.paper_pokemon.state import add, put

_LANDINGS = {maps.TOWN: maps.HOME, maps.PORT: Spot(maps.PORT, 2, 1)}


class PaperMenus(Menus):
    def __init__(self, state, dialogue, region):
        self._state, self._dialogue, self._region = state, dialogue, region

    @property
    def _asks(self):
        return self._dialogue.prompt.asks

    def _expect(self, *asks):
        if self._asks not in asks:
            raise Refused
        self._dialogue.drop_question()

    def _answer(self, value, *asks):
        self._expect(*asks)
        self._dialogue.answer(value)
        self._dialogue.advance()

    def _play(self, scene, asks=Asks.STEP):
        self._expect(asks)
        self._dialogue.play(scene)
        self._dialogue.advance()

    def _take_turn(self, scene):
        self.close()
        self._answer(scene, Asks.TURN)

    def select(self, index):
        if not self._dialogue.prompt.menu:
            raise Refused
        self._dialogue.answer(index)
        self._dialogue.advance()

    def cancel(self):
        self._answer(None, self._asks)

    def close(self):
        while self._dialogue.prompt.closes:
            self.cancel()

    def set_quantity(self, quantity):
        self._answer(quantity, Asks.QUANTITY)

    def type_name(self, name):
        if not name.isalpha() or len(name) > self._dialogue.prompt.limit:
            raise WrongCall(f"The quill writes up to {self._dialogue.prompt.limit} letters.")
        self._answer(name, Asks.NAME)

    def pick_town(self, town):
        self._answer(None, Asks.TOWN)
        self._state.spot = _LANDINGS[town]

    def forget_move(self, slot):
        self._answer(slot, Asks.LEARN)

    def attack(self, slot, foe=0):
        fight = self._state.fight
        self._take_turn((slot, foe) if fight and fight.pair else battles.attack(self._state, slot))

    def run(self):
        if self._asks is Asks.USE_NEXT:
            self._answer(NAY, Asks.USE_NEXT)
        else:
            self._take_turn(battles.run(self._state))

    def switch(self, member):
        if self._asks in (Asks.USE_NEXT, Asks.WANT_SWITCH):
            self._answer(AYE, self._asks)
        if self._asks is Asks.SEND_OUT:
            self._answer(member, Asks.SEND_OUT)
        else:
            self._take_turn(battles.switch(self._state, member))

    def throw(self, throwable):
        self._take_turn(battles.throw(self._state, throwable))

    def use_in_battle(self, use):
        self._take_turn(battles.use_item(self._state, use))

    def use(self, use):
        self._play(battles.cast(self._state) if use.item.aim is Aim.WATER else scenes.use_item(self._state, use))
        return self._asks is Asks.STEP and use.member is not None

    def toss(self, item, quantity):
        self._play(scenes.say("Into the bin."))
        add(self._state.bag, item, -quantity)

    def swap(self, member, other):
        self._play(scenes.say())
        party = self._state.party
        self._state.party = put(put(party, member, party[other]), other, party[member])

    def save(self):
        self._play(scenes.save(self._state))
        return self._asks is Asks.STEP

    def use_field_move(self, move, member, patient=None):
        state = self._state
        ahead = state.spot.beside(state.direction)
        ground = self._region.area(ahead.area).tile(ahead)
        if move.purpose == Chore.CUT and ground is Tile.TREE:
            state.cleared |= {ahead}
        elif move.purpose == Chore.SURF and ground is Tile.WATER:
            state.spot = ahead
        elif move.purpose == Chore.LIGHT:
            state.is_lit = True
        elif move.purpose == Purpose.PUSH:
            state.is_strong = True
        elif patient is not None:
            state.change(patient, hp=state.party[patient].max_hp)
        else:
            self._play(scenes.say("Not here."))
            return False
        self._play(scenes.say(f"{state.party[member].name} does a {move.label}."))
        return True

    def fly(self, member, town):
        self._play(scenes.say())
        self._state.spot = _LANDINGS[town]

    def set_fast_text(self):
        self._state.text_is_fast = True

    def heal(self):
        self._answer(AYE, Asks.YES_OR_NO)

    def buy(self, offer, quantity):
        if offer.coins:
            self._answer(AYE, Asks.YES_OR_NO)
            return
        asks = Asks.MENU if offer.from_machine else Asks.BUY_OR_SELL
        self._play(scenes.sale(self._state, offer.item, quantity), asks)

    def sell(self, item, quantity):
        self._play(scenes.say("A fair trade."), Asks.BUY_OR_SELL)
        add(self._state.bag, item, -quantity)
        self._state.money += item.price // 2 * quantity

    def _use_ledger(self):
        self._play(scenes.say("The ledger is amended."), Asks.MENU)
        return self._state

    def deposit_pokemon(self, member):
        state = self._use_ledger()
        state.boxed[state.box_number - 1] += (state.party[member],)
        state.party = state.party[:member] + state.party[member + 1 :]

    def withdraw_pokemon(self, index):
        state = self._use_ledger()
        held = state.box.pokemon
        state.party += (held[index],)
        state.boxed[state.box_number - 1] = held[:index] + held[index + 1 :]

    def release(self, index):
        state = self._use_ledger()
        state.boxed[state.box_number - 1] = state.box.pokemon[:index] + state.box.pokemon[index + 1 :]

    def deposit_item(self, item, quantity):
        state = self._use_ledger()
        add(state.bag, item, -quantity)
        add(state.stored, item, quantity)

    def withdraw_item(self, item, quantity):
        self.deposit_item(item, -quantity)

    def change_box(self, number):
        self._use_ledger().box_number = number
        return False

    def give_item(self, item, member):
        self.take_item(member)
        add(self._state.bag, item, -1)
        self._state.change(member, held=item)

    def take_item(self, member):
        self._play(scenes.say("It changes hands."))
        if held := self._state.party[member].held:
            add(self._state.bag, held, 1)
        self._state.change(member, held=None)

    def set_time(self, time):
        self._answer(time, Asks.TIME)
