"""Pacing where wild Pokémon live: to train a member, or to find a species."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from linkcable.errors import WrongCall
from linkcable.games import names
from linkcable.games.overworld.area import Move, Spot
from linkcable.games.overworld.routes import Goal, Search
from linkcable.games.pokemon.battle.arena import GameArena
from linkcable.games.pokemon.battle.commentary import battle_start, condensed, lasting
from linkcable.games.pokemon.chores import party
from linkcable.games.pokemon.chores.legs import TrainersLegs
from linkcable.games.pokemon.chores.trips import CutShort, Trips
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.model import Battle, Pokemon
from linkcable.games.pokemon.prompts import BATTLE_GOES_ON, Asks, Tag
from linkcable.games.pokemon.wording import counted, sentences

_MAX_QUIET_STEPS = 900  # The longest repellent lasts 250, and the rarest ground has a battle every 50.
_MAX_FRUITLESS_BATTLES = 8
_MAX_SIGHTINGS = 150  # The rarest species, at 1 in 100, has then appeared three times out of four.
_SAFE_ODDS = 1.0
_LOW_HEALTH, _LOW_PP = 0.4, 3


class Hunt:
    """Finds the nearest ground with wild Pokémon, and paces there. `CutShort` ends it."""

    def __init__(self, game: PokemonGame, trips: Trips) -> None:
        self._game, self._region, self._trips = game, game.region, trips
        self._wild_spots = cache(game.region.wild_spots)
        self.heals = 0
        spot = Search(self._region, self._region.here()).nearest(lambda spot: any(self._paces(spot)))
        if spot is None:
            raise WrongCall("No grass or cave with wild Pokémon can be reached on the maps that you know.")
        there = next(self._paces(spot))
        self._moves = {spot: there, there.onto: next(move for move in self._paces(there.onto) if move.onto == spot)}
        self.place = self._region.name(spot.area)

    def next_battle(self) -> Battle:
        game = self._game
        if self._region.here() not in self._moves:
            try:
                self._trips.go_to(Goal(f"the wild Pokémon of {self.place}", spots=frozenset(self._moves)), "stop")
            except CutShort:
                if (battle := game.state.battle) and battle.by_chance:
                    return battle
                raise
        legs = TrainersLegs(game, self._trips.encounters, "stop")
        for _ in range(_MAX_QUIET_STEPS):
            move = self._moves.get(self._region.here())
            if move and not game.should_stop() and legs.take(move):
                continue
            interruption = legs.settle()
            if (battle := game.state.battle) and battle.by_chance:
                return battle
            if interruption or game.should_stop():
                raise CutShort(f"Stopped: {interruption or 'the call ran out of time'}.")
            if self._region.here() not in self._moves:
                raise CutShort(f"Stopped: the ground carried you to {self._region.here()}.")
        raise CutShort(f"Stopped: nothing appeared in {_MAX_QUIET_STEPS} steps.")

    def rest_if_needed(self, *members: Pokemon) -> None:
        if not self._game.state.safari and any(map(self._needs_rest, members)):
            party.heal(self._game, self._trips)
            self.heals += 1

    def finish(self, arena: GameArena, start: int) -> None:
        """Run, unless the battle is already over; and stop the hunt if that isn't the end of it."""
        game, reason = self._game, arena.flee()
        while arena.replace_the_fainted():
            reason = arena.flee()
        if arena.lost or not arena.is_over or game.asks is Asks.LEARN:
            game.narration.edit(start, condensed)
            raise CutShort(f"Stopped: {'you blacked out' if arena.lost else reason or arena.why_stopped()}.")
        game.narration.edit(start, lambda said: [one for one in lasting(said) if Tag.LEVEL_UP not in one.tags])
        if game.asks is not Asks.STEP:
            raise CutShort("Stopped: a battle or a question came up.")

    def _needs_rest(self, member: Pokemon) -> bool:
        attacks = [left for move, left in zip(member.moves, member.pp, strict=True) if move.power]
        is_spent = bool(attacks) and sum(attacks) < _LOW_PP
        return member.hp < member.max_hp * _LOW_HEALTH or bool(member.status) or is_spent

    def _paces(self, spot: Spot) -> Iterator[Move]:
        """The steps from a wild tile to another, which can be taken back."""
        wild = self._wild_spots(spot.area)
        if spot not in wild:
            return
        area = self._region.area(spot.area)
        taken = {thing.at for thing in self._region.things(spot.area) if thing.solid}

        def plain(start: Spot) -> list[Move]:
            return [move for move in area.moves(start) if move.to is move.onto and not move.chore]

        for move in plain(spot):
            if move.onto in wild and move.onto not in taken and any(back.onto == spot for back in plain(move.onto)):
                yield move


def train(game: PokemonGame, trips: Trips, wanted: str, level: int) -> str:
    """Without a level, train to the next one."""
    index = game.find_member(wanted or "1")
    before = game.state.party[index]
    if before.is_egg:
        raise WrongCall("An egg can't be trained. It hatches as you walk.")
    level = level or before.level + 1
    if not before.level < level <= game.rules.top_level:
        raise WrongCall(f"{before.name} is at level {before.level}. Give a higher level to reach as qty.")
    if game.state.safari:
        raise WrongCall("There is no fighting in the Safari Zone.")
    hunt, won, fruitless, stop = Hunt(game, trips), 0, 0, ""
    if index:
        game.notes.displaced_leader = game.state.party[0].name
        party.swap(game, index, 0)
    game.get_free()
    try:
        while game.state.party[0].level < level:
            hunt.rest_if_needed(game.state.party[0], max(game.state.party, key=lambda member: member.level))
            hunt.next_battle()
            arena, start = GameArena(game, should_stop=lambda: False), battle_start(game.narration)
            _fight_for_the_leader(game, arena)
            won, fruitless = won + len(arena.beaten), 0 if arena.beaten else fruitless + 1
            hunt.finish(arena, start)
            if fruitless == _MAX_FRUITLESS_BATTLES:
                raise CutShort(f"Stopped: the party had to run from {fruitless} battles in a row. Train elsewhere.")
    except CutShort as error:
        stop = str(error)
    now = game.state.party[0]
    heals = f", and {counted(hunt.heals, 'trip')} to heal" if hunt.heals else ""
    return sentences(
        f"Trained {now.name} from L{before.level} to L{now.level} in {hunt.place}: {counted(won, 'win')}{heals}.",
        stop,
        _restore_leader(game),
        f'To go on: manage("train", "{now.name}", qty={level}).' if now.level < level else "",
    )


def _fight_for_the_leader(game: PokemonGame, arena: GameArena) -> None:
    """The leader shares the experience just by having been out, so a stronger member may do the fighting."""
    battle = game.state.battle
    if not battle or battle.foes[0].unidentified:
        return
    reserve, own_odds = arena.best_reserve(), arena.odds_of(battle.members[0])
    if reserve is not None and own_odds < min(_SAFE_ODDS, arena.odds_of(reserve)):
        arena.switch(reserve)
    arena.fight()
    if arena.is_over or game.asks not in BATTLE_GOES_ON:
        return
    if (reserve := arena.best_reserve()) is not None and arena.odds_of(reserve) >= _SAFE_ODDS:
        arena.switch(reserve)
        arena.fight()


def _restore_leader(game: PokemonGame) -> str:
    members, leader = [member.name for member in game.state.party], game.notes.displaced_leader
    if leader not in members[1:]:
        return ""
    if game.asks is not Asks.STEP:
        return f"{members[0]} leads for now."
    game.notes.displaced_leader = ""
    party.swap(game, members.index(leader, 1), 0)
    return f"{leader} leads again."


def seek(game: PokemonGame, trips: Trips, wanted: str) -> str:
    """Any of the species, which commas separate, ends the search."""
    if not wanted:
        raise WrongCall('Name the species to look for, as in manage("seek", "its name").')
    species = game.rules.species()
    sought = [species[names.pick(one, species, "species")] for one in wanted.split(",", len(species))]
    hunt, met = Hunt(game, trips), defaultdict[str, list[int]](list)
    game.get_free()
    ending = f"Stopped: no {' or '.join(sought)} in {_MAX_SIGHTINGS} battles. It is very rare here, or lives elsewhere."
    try:
        for _ in range(_MAX_SIGHTINGS):
            hunt.rest_if_needed(game.state.party[0])
            foe = hunt.next_battle().foes[0]
            if foe.species in sought and not foe.unidentified:
                ending = f"Found {foe.name} in {hunt.place}."
                break
            met[foe.name].append(foe.level)
            hunt.finish(GameArena(game), battle_start(game.narration))
    except CutShort as error:
        ending = str(error)
    others = ", ".join(f"{name} {_span(levels)} ×{len(levels)}" for name, levels in met.items())
    return sentences(ending, others and f"Ran from: {others}.", f"Healed {hunt.heals}×." if hunt.heals else "")


def _span(levels: list[int]) -> str:
    return f"L{min(levels)}" if min(levels) == max(levels) else f"L{min(levels)}-{max(levels)}"
