"""The `talk` tool."""

import re
from collections.abc import Sequence

from linkcable.errors import WrongCall
from linkcable.games import names
from linkcable.games.overworld.area import Thing
from linkcable.games.overworld.drawing import describe_gates
from linkcable.games.overworld.goals import approach, find_thing, things_called
from linkcable.games.pokemon.battle.encounters import FIGHTS_TRAINERS
from linkcable.games.pokemon.chores import answers
from linkcable.games.pokemon.chores.trips import CutShort, Response, Trips
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.prompts import Asks, Message
from linkcable.games.pokemon.wording import sentences

_MAX_TARGETS = 40
_NO_ROUTE = "No route"
_EVERY = re.compile(r"(?:every|each|all)\s+(.+)", re.IGNORECASE)
_TILES = re.compile(r"\d+,\d+(?:[\s,]+\d+,\d+)+")


def talk(game: PokemonGame, trips: Trips, target: str, replies: Sequence[str], on_battle: str) -> str:
    """A switch works gates all over the map, and the game's text names none, so the report does."""
    region, conversation = game.region, Talk(game, trips, replies, on_battle)
    if target:
        trips.resume_battle(on_battle)
    if not game.begun or game.state.battle:
        return conversation.hold(target)
    area, closed = region.here().area, region.closed_gates()
    summary = conversation.hold(target)
    if game.asks is not Asks.STEP or region.here().area != area:
        return summary
    return sentences(summary, describe_gates(closed, region.closed_gates()))


class Talk:
    def __init__(self, game: PokemonGame, trips: Trips, replies: Sequence[str], on_battle: str) -> None:
        self._game, self._region, self._trips = game, game.region, trips
        self._replies, self._on_battle = replies, on_battle
        self._heard: Sequence[Message] = ()
        """What the last target said."""

    def hold(self, target: str) -> str:
        game = self._game
        if target and not self._replies and answers.is_label(target, game.dialogue.prompt):
            target, self._replies = "", [target]
        if target:
            game.check_free()
            first, *others = self._targets(target)
            return self._go_round([first, *others]) if others else self._visit(first)
        if game.asks is not Asks.STEP:
            return self._answer()
        if self._replies:
            raise WrongCall('The game is asking nothing now. To talk and answer in one call: talk("nurse", "YES").')
        faced = self._faced()
        response = self._trips.interact()
        if response is Response.NONE:
            return f"Nothing to talk to at {self._region.here().beside(self._region.facing())}."
        return self._go_on(faced, response)

    def _targets(self, text: str) -> list[Thing]:
        """Several are separated by semicolons, or are tiles in a row, or `every` one of a name."""
        here = self._region.here()
        parts = re.findall(r"\d+,\d+", text) if _TILES.fullmatch(text) else text.split(";", _MAX_TARGETS)
        things: list[Thing] = []
        for part in [part for part in parts if part.strip()] or [text]:
            every = _EVERY.fullmatch(part.strip())
            found = things_called(self._region.things(here.area), every[1]) if every else []
            things += found or [find_thing(self._region, part)]
        if len(things) > _MAX_TARGETS:
            raise WrongCall(f"Name at most {_MAX_TARGETS} targets.")
        return things

    def _go_round(self, things: list[Thing]) -> str:
        """Stop at a choice, a battle, or an answer unlike that of a namesake. Picking something up is no such answer.

        A target that can't be reached is passed over.
        """
        game, area = self._game, self._region.here().area
        known: dict[str, Sequence[Message]] = {}
        reports, skipped = [], 0
        for done, thing in enumerate(things, 1):
            try:
                reports.append(self._visit(thing))
            except CutShort as error:
                if not str(error).startswith(_NO_ROUTE):
                    return sentences(*reports, str(error), self._progress(things, done - 1, skipped))
                reports.append(f"{thing} is out of reach." if skipped else str(error))
                skipped += 1
                continue
            if game.asks is not Asks.STEP or self._region.here().area != area:
                return sentences(*reports, self._progress(things, done, skipped))
            if self._heard in known.values():
                game.narration.drop(self._trips.last_greeting)
            elif thing.kind != "object" or any(thing.at == other.at for other in self._region.things(area)):
                if thing.name in known:
                    return sentences(
                        *reports, f"The answer of {thing} is different.", self._progress(things, done, skipped)
                    )
                known[thing.name] = self._heard
        return sentences(*reports, self._progress(things, len(things), skipped))

    def _visit(self, thing: Thing) -> str:
        response = self._trips.talk_to(thing, self._on_battle, warns=True)
        self._heard = ()
        if response is not Response.NONE:
            return self._go_on(thing, response)
        has_left = thing.key and all(other.key != thing.key for other in self._region.things(thing.at.area))
        return f"{thing} is no longer there." if has_left else f"Nothing happened at {thing.at}."

    def _go_on(self, thing: Thing | None, response: Response) -> str:
        """From the first words to the end: the speaker's name, the answers, and the speaker's own battle."""
        game, battle = self._game, self._game.state.battle
        said = game.narration.since(self._trips.last_greeting)
        name = (said[0].speaker if said else "") or (battle and battle.trainer)
        if name and thing and thing.kind == "person" and not thing.alias and not names.partial(name, [thing.name]):
            self._region.note_name(thing, name)
        if response is Response.WORDLESS:
            return f"{thing.name if thing else 'It'} reacted, without words."
        summary = self._answer()
        self._heard = game.narration.since(self._trips.last_greeting)
        return summary

    def _answer(self) -> str:
        game, summaries = self._game, []
        for number, reply in enumerate(self._replies):
            if game.dialogue.pressed and game.asks in (Asks.STEP, Asks.TURN):
                summaries.append(f"No choice came up for {', '.join(self._replies[number:])}.")
                break
            summaries.append(answers.answer(game, reply))
        while self._on_battle in FIGHTS_TRAINERS and game.asks is Asks.TURN and (battle := game.state.battle):
            if failure := self._trips.encounters.settle(battle, self._on_battle):
                return sentences(*summaries, f"Stopped: {failure}.")
        return sentences(*summaries)

    def _faced(self) -> Thing | None:
        here, facing = self._region.here(), self._region.facing()
        near = (thing for thing in self._region.things(here.area) if thing.at.distance(here) <= 2)
        return next((thing for thing in near if approach(self._region, thing).get(here) is facing), None)

    def _progress(self, things: Sequence[Thing], done: int, skipped: int) -> str:
        """One who was beaten on the way, or whom a scene has taken off, is not left."""
        region, area = self._region, things[0].at.area
        now = {thing.key: thing for thing in region.things(area) if thing.key}
        left = [
            now[thing.key] if thing.key else thing
            for thing in things[done:]
            if not thing.key or (thing.key in now and now[thing.key].beaten <= thing.beaten)
        ]
        where = "" if region.here().area == area else f" in {region.name(area)}"
        listed = f" Left{where}: {'; '.join(str(thing.at) for thing in left)}." if left else ""
        return f"Talked to {done - skipped} of {len(things)}.{listed}"
