"""The steps of one walk, and what interrupts them."""

from collections.abc import Callable, Sequence

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Move, Spot
from linkcable.games.overworld.world import Legs
from linkcable.games.pokemon.battle.encounters import Encounters
from linkcable.games.pokemon.chores import field_moves
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.model import ItemUse, Purpose
from linkcable.games.pokemon.prompts import Asks, Message, Tag

_PAUSE_FRAMES, _GLANCE_FRAMES, _ROUND_FRAMES = 48, 4, 480


class TrainersLegs(Legs):
    """A choice ends the walk, as does a scene that moves the player, or a battle that `on_battle` doesn't settle."""

    def __init__(self, game: PokemonGame, encounters: Encounters, on_battle: str, *, warns: bool = False) -> None:
        self._game, self._region, self._dialogue = game, game.region, game.dialogue
        self._encounters, self._on_battle, self._warns = encounters, on_battle, warns
        self._heard = game.narration.mark()
        self._stood = game.region.here()
        self._last_move: Move | None = None
        self._stepped = False
        self._stepped_on: Spot | None = None
        """A scene that a tile sets off begins only when the next step is tried."""

    def should_stop(self) -> bool:
        return self._game.should_stop()

    def facing(self) -> Direction:
        return self._region.facing()

    def face(self, direction: Direction) -> None:
        self._region.face(direction)

    def pause(self) -> None:
        self._dialogue.rest(_PAUSE_FRAMES)

    def wait_until(self, has_come: Callable[[], bool]) -> bool:
        for _ in range(_ROUND_FRAMES // _GLANCE_FRAMES):
            if self._region.is_interrupted():
                break
            if has_come():
                return True
            self._dialogue.rest(_GLANCE_FRAMES)
        return False

    def take(self, move: Move) -> bool:
        self._stood, self._last_move = self._region.here(), move
        self._stepped = self._region.step(move.direction)
        arrived = self._stepped and self._region.here() == move.onto
        self._stepped_on = move.onto if self._stepped else self._stepped_on
        return arrived and move.to is move.onto and not move.puzzle and not self._region.is_interrupted()

    def warning(self, steps: int) -> str | None:
        """Each warning is given once, for as long as its cause lasts."""
        if not self._warns:
            return None
        game, safari = self._game, self._game.state.safari
        limits = {f"{one.name} would faint from poison": game.rules.steps_to_faint(one) for one in game.state.party}
        limits["the Safari game would end"] = safari.steps if safari else None
        game.notes.warned &= {cause for cause, limit in limits.items() if limit is not None}
        for cause, limit in limits.items():
            if limit is not None and limit <= steps and cause not in game.notes.warned:
                game.notes.warned.add(cause)
                return f"{cause} after about {limit} of the {steps} steps ahead. Call again to go anyway"
        return None

    def settle(self) -> str | None:
        game, prompt = self._game, self._dialogue.advance()
        fought = bool(game.state.battle)
        while battle := game.state.battle:
            if failure := self._encounters.settle(battle, self._on_battle):
                return failure
            prompt = self._dialogue.advance()
        if prompt.asks is Asks.NOTHING_YET:
            return "the game is still busy"
        if prompt.asks is not Asks.STEP:
            return "a dialogue came to a question"
        self._region.area(self._region.here().area)  # The region notes what has changed on this map.
        said = [message for message in game.narration.since(self._heard) if Tag.IN_BATTLE not in message.tags]
        ending = self._scene(said, fought) if said else None
        self._heard, self._stood, self._last_move = game.narration.mark(), self._region.here(), None
        return ending

    def _scene(self, said: Sequence[Message], fought: bool) -> str | None:
        """What these messages have done to the walk, if anything."""
        game, here, move = self._game, self._region.here(), self._last_move
        if any(Tag.BLACKED_OUT in message.tags for message in said):
            return f"poison felled the whole party, and you woke in {game.place}"
        for message in (message for message in said if Tag.OWN_FAINTED in message.tags):
            fallen = (one.name for one in game.state.party if not one.hp and message.text.startswith(one.name))
            self._encounters.note(f"{next(fallen, 'a member')} fainted from poison")
        if any(Tag.SAFARI_OVER in message.tags for message in said):
            return f"the Safari game ended, and you were taken to {game.place}"
        if move and (here == move.to or (move.to is None and here.area != move.onto.area)):
            return None
        if here == self._stood and not (move and self._stepped):
            return None
        if fought and here.area == self._stood.area:
            return None  # A scene may place the player for its battle, and is over once that is won.
        if (last := self._stepped_on) and last.area == here.area and last.distance(here) == 1:
            self._region.note_turned_back(last)
            return f"a dialogue came up and turned you back from {last}"
        return f"a dialogue came up, and the scene took you to {game.place} {here}"

    def do(self, chore: str, move: Move | None) -> str | None:
        vehicle = self._region.vehicle_for(chore)
        if vehicle is not None:
            self._get_on_or_off(vehicle)
        if move and not move.in_place and (interruption := self._turn(move.direction)):
            return interruption
        self._last_move, self._stepped = move, False
        if not self._work(chore, move):
            return f"the game refused to {chore} here"
        if vehicle is not None:
            if interruption := self.settle():
                return interruption
            if self._region.vehicle_for(chore) is None:
                self._get_on_or_off(vehicle)
        return None

    def _work(self, chore: str, move: Move | None) -> bool:
        field_move = field_moves.move_for(self._game, chore)
        if field_move and not (move and chore in self._region.direct_chores):
            return field_moves.use(self._game, field_move)
        assert move
        worked = self._region.operate(chore, move)
        if worked and move.exit and move.exit.choice is not None:
            if not self._dialogue.prompt.menu:
                return False
            self._game.menus.select(move.exit.choice)
        return worked

    def _get_on_or_off(self, vehicle: int) -> None:
        self._game.menus.use(ItemUse(next(item for item, _ in self._game.bag if item.id == vehicle)))
        self._game.menus.close()

    def push(self, direction: Direction) -> str | None:
        if not self._region.can_push():
            strength = field_moves.move_for(self._game, Purpose.PUSH)
            assert strength
            if field_moves.user_of(self._game, strength) is None:
                return f"a boulder needs {strength.need}"
            if Purpose.PUSH in self._region.direct_chores and (interruption := self._turn(direction)):
                return interruption
            here = self._region.here()
            self._work(Purpose.PUSH, Move(direction, here.beside(direction), here, 0))
        if interruption := self._turn(direction):
            return interruption
        moved = self._region.push(direction)
        return self.settle() or (None if moved else f"the boulder can't move {direction}")

    def _turn(self, direction: Direction) -> str | None:
        self.face(direction)
        return self.settle()
