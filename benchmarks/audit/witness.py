"""Stands between a vision session and its emulator, and takes down what memory shows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Spot
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.gen1.controls.pad import Gen1Pad
from linkcable.games.pokemon.gen3.controls.pad import Gen3Pad
from linkcable.games.pokemon.gen3.maps.avatar import Avatar
from linkcable.games.pokemon.prompts import Asks, Menu, Message
from linkcable.observation import Observation

from .evidence import Cut, Evidence, Facts, Press

Run = Callable[..., None]

_LONGEST_STRIDE = 3
"""Tiles between two looks. The Mach Bike makes two."""
_LOOKS_BELIEVED = 4
_DIRECTIONS = Button.UP | Button.DOWN | Button.LEFT | Button.RIGHT
_PLAYER = 255


def _in_reading_order(menu: Menu | None) -> Menu | None:
    """The first generation counts its battle menu down the columns."""
    if not menu or tuple(menu.labels) != ("FIGHT", "ITEM", "PKMN", "RUN"):
        return menu
    order = (0, 2, 1, 3)
    return Menu(tuple(menu.labels[at] for at in order), order[menu.cursor])


class Witness:
    def __init__(self, game: PokemonGame, run: Run) -> None:
        self._game, self._run = game, run
        self.pad: Any = game.dialogue._pad  # type: ignore[attr-defined]
        self._is_first_generation = isinstance(self.pad, Gen1Pad)
        self._take_messages = game.dialogue.take_messages
        self.heard: list[Message] = []
        """For the pilot, who clears it."""
        self.spots: list[Spot] = []
        """Where the player was seen in the last call."""
        self._looks: list[object] = []
        self._held = Button.NONE
        self.begin()

    def begin(self) -> None:
        self._before = self._facts()
        self._trail: list[Direction | Cut] = []
        self._presses: list[Press] = []
        self._occupied: set[tuple[int, int]] = set()
        """Where others have stood while a direction was held, even those whom a player can't see."""
        self.spots, self._stance = [self._game.region.here()], self._game.region.stance()
        self._was_in_battle, self._begun = self._before.in_battle, self._game.dialogue.messages_begun

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        if pressed := buttons & ~self._held:
            self._presses.append(Press(pressed, self._facts() if pressed & (Button.A | Button.B) else Facts()))
        self._held, pad = buttons, self.pad
        if isinstance(pad, Gen3Pad):
            self._run(frames, buttons, draw=draw)
            pad._seen, pad._printing = None, pad.transcript.look(frames)
            if buttons & _DIRECTIONS:
                self._occupied |= {(one.x, one.y) for one in Avatar(pad.bus).others if one.number != _PLAYER}
        else:
            # One look at a Game Boy's stack can miss a wait, and every other frame always does.
            for part, is_last in ((frames - 1, False), (1, True)):
                if part:
                    self._run(part, buttons, draw=draw and is_last)
                    self._looks = [] if buttons else [pad._look(), *self._looks[: _LOOKS_BELIEVED - 1]]
            pad._seen = next(filter(None, self._looks), None)
        self._follow()

    def end(self, tool: str, arguments: dict[str, Any], reply: Observation) -> Evidence:
        messages, after = self._take_messages(), self._facts()
        self.heard += messages
        is_clear = tool == "walk" and after.asks is Asks.STEP and self._is_way_clear(after.facing)
        if after.asks is Asks.PAGE and not after.in_battle:
            self._trail.append(Cut.SPEECH)
        said = [message.text for message in messages]
        jumps = self._count_jumps() if tool == "walk" else 0
        return Evidence(tool, arguments, reply, self._before, after, self._trail, said, self._presses, jumps, is_clear)

    @property
    def _in_battle(self) -> bool:
        return bool(self.pad.bus.in_battle if isinstance(self.pad, Gen3Pad) else self.pad.memory.in_battle)

    def _facts(self) -> Facts:
        dialogue = self._game.dialogue
        prompt = dialogue.prompt
        box = "" if prompt.asks is Asks.STEP else dialogue.message_box() or ""
        if prompt.asks is Asks.PAGE and not (box and self._game.begun):  # The pages before a game have several parts.
            box = " ".join(dialogue.screen_lines())
        return Facts(prompt.asks, _in_reading_order(prompt.menu), self._game.region.facing(), self._in_battle, box)

    def _follow(self) -> None:
        in_battle, begun = self._in_battle, self._game.dialogue.messages_begun
        # The first generation notes a step as it ends, in the same frame as the battle or the map that it leads to.
        has_just_left = self._is_first_generation and not self._was_in_battle
        if (has_just_left or not in_battle) and (here := self._game.region.here()) != self.spots[-1]:
            self._trail += self._steps(self.spots[-1], here)
            self.spots.append(here)
        if in_battle and not self._was_in_battle:
            self._trail.append(Cut.BATTLE)
        if begun != self._begun and not in_battle:
            self._trail.append(Cut.SPEECH)
        self._was_in_battle, self._begun = in_battle, begun

    def _steps(self, start: Spot, end: Spot) -> Iterator[Direction | Cut]:
        if start.area != end.area:
            start = self._across_the_edge(start, end.area) or start
        if start.area != end.area and self._is_first_generation:
            yield from (way for way in Direction if start.beside(way) == Spot(start.area, end.x, end.y))
        dx, dy = ((far - near + 128) % 256 - 128 for near, far in ((start.x, end.x), (start.y, end.y)))
        distance = abs(dx) + abs(dy)
        if start.area != end.area or distance > _LONGEST_STRIDE or (distance > 1 and self._leads(start, end)):
            yield Cut.WARP
            return
        last = next((step for step in reversed(self._trail) if isinstance(step, Direction)), None)
        for way in sorted(Direction, key=lambda way: way is not last):
            yield from [way] * max(0, dx * way.dx + dy * way.dy)

    def _leads(self, start: Spot, end: Spot) -> bool:
        """Whether a hole or a warp pad does."""
        return any((way.at, way.to) == (start, end) for way in self._game.region.area(start.area).exits)

    def _across_the_edge(self, spot: Spot, area: int) -> Spot | None:
        """A tile in the coordinates of the map beside its own."""
        with suppress(WrongCall):
            for way in self._game.region.area(spot.area).exits:
                if way.kind == "edge" and way.to and way.push and way.to.area == area:
                    outside = way.at.beside(way.push)
                    return Spot(area, spot.x + way.to.x - outside.x, spot.y + way.to.y - outside.y)
        return None

    def _count_jumps(self) -> int:
        """On the tiles before the first warp, battle or speech."""
        region, spot, jumps = self._game.region, self.spots[0], 0
        steps = list(takewhile(lambda step: isinstance(step, Direction), self._trail))
        for number, way in enumerate(steps):
            assert isinstance(way, Direction)
            moves = region.area(spot.area).moves(spot, self._stance) if spot in self.spots else ()
            is_jump = any(move.direction is way and move.onto == spot.beside(way, 2) for move in moves)
            jumps += is_jump and steps[number + 1 :][:1] == [way]
            spot = spot.beside(way)
            if spot not in self.spots:
                spot = next((one for one in self.spots if self._across_the_edge(spot, one.area) == one), spot)
        return jumps

    def _is_way_clear(self, direction: Direction) -> bool:
        region = self._game.region
        here = region.here()
        ahead = here.beside(direction)
        moves = region.area(here.area).moves(here, region.stance())
        is_open = any(move.to == ahead and not (move.chore or move.puzzle) for move in moves)
        things = (thing for thing in region.things(here.area) if thing.solid or thing.chore)
        if isinstance(self.pad, Gen3Pad):
            player = Avatar(self.pad.bus).sprite
            is_open &= (player.x + direction.dx, player.y + direction.dy) not in self._occupied
        return is_open and not any(thing.at.distance(ahead) <= 3 * thing.wanders for thing in things)
