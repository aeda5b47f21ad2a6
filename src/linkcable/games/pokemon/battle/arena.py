"""Playing one battle's turns: one at a time, or by the tactics until there is something to decide."""

from collections.abc import Callable

from linkcable.games.pokemon.battle.tactics import MAX_TURNS, Fought, Standing, best_attack, fight_routinely, odds
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.model import Battle, Pokemon
from linkcable.games.pokemon.prompts import AFTER_A_FAINT, Asks, Tag

_MAX_ESCAPE_TRIES = 10
_WORTH_A_SWITCH = 1.5


class GameArena:
    """The battle that is on when this is made, as the `Arena` that the tactics fight in. It never plays the next."""

    def __init__(self, game: PokemonGame, should_stop: Callable[[], bool] | None = None) -> None:
        self._game = game
        self.should_stop = should_stop or game.should_stop
        self.beaten: list[str] = []
        self.sent_out: list[str] = []
        self.was_refused = False
        """The game answered the last choice with one message, and no turn passed."""
        self.is_over = self.lost = self.blacked_out = False

    def standing(self) -> Standing | None:
        battle = self._game.state.battle
        if self.is_over or not battle or self._game.asks is not Asks.TURN:
            return None
        return self._match(battle, battle.own[0], battle.members[0])

    def odds_of(self, member: int) -> float:
        battle = self._battle()
        user = battle.own[0] if member == battle.members[0] else self._game.state.party[member]
        return odds(self._match(battle, user, member))

    def best_reserve(self) -> int | None:
        """Of the members that are not out and can fight, the one with the best odds against this foe."""
        battle, party = self._battle(), self._game.state.party
        taken = {*battle.members, *battle.coming}
        able = [index for index, member in enumerate(party) if member.hp and index not in taken]
        return max(able, key=lambda index: (self.odds_of(index), party[index].hp), default=None)

    def play(self, turn: Callable[[], None]) -> None:
        """Take any turn, and keep track of what came of it."""
        game, before = self._game, self._battle()
        start, standing = game.narration.mark(), sum(member.hp > 0 for member in game.state.party)
        turn()
        tags, now, said = Tag.NONE, game.state.battle, game.narration.since(start)
        for message in said:
            tags |= message.tags
        self.is_over = not now or Tag.BATTLE_BEGINS in tags
        felled = sum(Tag.FOE_FAINTED in message.tags for message in said)
        self.beaten += _felled(before, None if self.is_over else now, felled)
        self.was_refused = len(said) == 1 and now == before and game.asks is Asks.TURN
        self.blacked_out = Tag.BLACKED_OUT in tags
        fallen = sum(Tag.OWN_FAINTED in message.tags for message in said)
        self.lost = self.is_over and 0 < standing <= fallen and (self.blacked_out or not before.ally)
        if self.is_over:
            game.notes.hardest_hits.clear()
        elif now:
            self._note_hits(before, now)

    def _note_hits(self, before: Battle, now: Battle) -> None:
        """What a member has lost in one turn counts against each foe that was out."""
        hits, hp_now = self._game.notes.hardest_hits, {at: one.hp for at, one in zip(now.members, now.own, strict=True)}
        for member, one in zip(before.members, before.own, strict=True):
            for foe in before.foe_numbers if member in hp_now else ():
                hits[member, foe] = max(hits.get((member, foe), 0), one.hp - hp_now[member])

    def attack(self, slot: int) -> None:
        foe = self.best_target(slot)
        self.play(lambda: self._game.menus.attack(slot, foe))

    def best_target(self, slot: int) -> int:
        """The foe that this move takes the largest share of health from."""
        battle = self._battle()
        if len(battle.foes) == 1:
            return 0
        shares = [self._game.rules.assess(slot, battle.own[0], foe).damage / max(1, foe.hp) for foe in battle.foes]
        return shares.index(max(shares))

    def switch(self, member: int) -> None:
        self.sent_out.append(self._game.state.party[member].name)
        self.play(lambda: self._game.menus.switch(member))

    def replace_the_fainted(self) -> bool:
        """False when the game isn't asking for that."""
        if self.is_over or self._game.asks not in AFTER_A_FAINT or (member := self.best_reserve()) is None:
            return False
        self.switch(member)
        return True

    def fight(self, *, to_the_end: bool = False) -> Fought:
        """With `to_the_end`, danger and faints are no reason to stop."""
        fought = Fought()
        fight_routinely(self, fought)
        while not self.is_over and fought.turns < MAX_TURNS and not self.should_stop():
            if not (self._decline_to_switch() or (to_the_end and self._decide(fought))):
                break
            fought.turns += 1
            fight_routinely(self, fought)
        return fought

    def flee(self) -> str | None:
        """Try to run until the battle ends or asks something else. Say why, if it is given up."""
        for _ in range(_MAX_ESCAPE_TRIES):
            if self.is_over or self._game.asks is not Asks.TURN:
                return None
            self.play(self._game.menus.run)
            if self.was_refused:
                return f"{self._battle().own[0].name} is trapped and can't run"
        return f"{_MAX_ESCAPE_TRIES} tries to run failed"

    def why_stopped(self) -> str:
        """What keeps the player from going on, when the tactics gave no reason."""
        battle = self._game.state.battle
        if self._game.asks is Asks.LEARN:
            return "there is a new move to decide on"
        if self.is_over:
            return "the next battle has begun"
        return f"{battle.own[0].name} fainted" if battle and not battle.own[0].hp else "the game asks a question"

    def _decline_to_switch(self) -> bool:
        prompt = self._game.dialogue.prompt
        if prompt.asks is not Asks.WANT_SWITCH or not prompt.menu:
            return False
        decline = prompt.menu.labels.index(prompt.decline)
        self.play(lambda: self._game.menus.select(decline))
        return True

    def _decide(self, fought: Fought) -> bool:
        """Play the turn at which the tactics have stopped. False when that is for the player to do after all."""
        standing = self.standing()
        if not standing:
            return self.replace_the_fainted()
        attack, reserve = best_attack(standing), self.best_reserve()
        # A switch gives the foe a free hit, which only a member that should win can afford.
        if reserve is not None and self.odds_of(reserve) > (max(_WORTH_A_SWITCH, odds(standing)) if attack else 0):
            self.switch(reserve)
        elif attack:
            self.attack(attack.slot)
            fought.moves[attack.name] += 1
        elif self._battle().is_wild and standing.attacks:
            return False  # Running is better than using up harmless moves.
        elif not standing.attacks and self._battle().own[0].usable_slots:
            return False  # Every move that is left would hit the partner.
        else:
            self.attack(standing.attacks[0].slot if standing.attacks else 0)
        return True

    def _battle(self) -> Battle:
        battle = self._game.state.battle
        assert battle
        return battle

    def _match(self, battle: Battle, user: Pokemon, member: int) -> Standing:
        """Against two foes, the standing against the one that is easier to beat."""
        matches = [self._against(user, member, *foe) for foe in zip(battle.foes, battle.foe_numbers, strict=True)]
        return max(matches, key=_share_of_a_hit)

    def _against(self, user: Pokemon, member: int, foe: Pokemon, foe_number: int) -> Standing:
        rules = self._game.rules
        attacks = (rules.assess(slot, user, foe) for slot in user.usable_slots)
        return Standing(
            user.name,
            user.hp,
            user.max_hp,
            foe.name,
            foe.hp,
            rules.moves_first(user, foe),
            [attack for attack in attacks if not attack.hits_partner],
            self._game.notes.hardest_hits.get((member, foe_number), 0),
            rules.threat(foe, user),
        )


def _share_of_a_hit(standing: Standing) -> float:
    attack = best_attack(standing)
    return attack.damage / max(1, standing.enemy_hp) if attack else 0


def _felled(before: Battle, now: Battle | None, count: int) -> list[str]:
    """Of two foes, one may be replaced in the middle of a turn, and the newcomer fall before it was ever reported."""
    left = {number for number, foe in zip(now.foe_numbers, now.foes, strict=True) if foe.hp} if now else set()
    numbered = zip(before.foe_numbers, before.foes, strict=True)
    gone = [f"{foe.name} L{foe.level}" for number, foe in numbered if number not in left or len(before.foes) == 1]
    return [*gone, *["one that had just come in"] * count][:count]
