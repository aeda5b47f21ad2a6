"""Lets the curious player loose on a session, and collects what the checks find."""

from collections import Counter

from linkcable.observation import Observation
from tests.support.curious.claims import Turn, verdicts
from tests.support.curious.events import Ledger
from tests.support.curious.player import CuriousPlayer, call
from tests.support.deadline import FrameDeadline

CALLS_PER_ROUND = 30
_FRAMES_PER_CALL = 8_000


class Outing:
    """Each round begins with new items in the bag, and a wild Pokémon to catch."""

    def __init__(self, session, truth, seed, first_round=0):
        self._session, self._truth, self._round = session, truth, first_round
        self.player, self._ledger = (
            CuriousPlayer(seed, "give" in getattr(session.profile, "added_actions", ())),
            Ledger(),
        )
        self.faults, self.log, self.claims, self.refusals = [], [], Counter(), 0
        self._reply, self._next_round_at = Observation(), 0
        self._look_afresh()
        self.call("state", section="full")

    @property
    def events(self):
        """How many of each kind memory has shown."""
        return self._ledger.tally

    def play(self, calls):
        """Go on until this many calls are made in all."""
        while len(self.log) < calls:
            is_due = len(self.log) >= self._next_round_at and not self.player.plans
            if is_due and not self._reply.hint and "no Pokémon" not in self._reply.status:
                random = self.player.random
                self.begin_round(random.choice(self._truth.species()), random.randint(4, 36))
            else:
                tool, arguments = self.player.next_call()
                self.call(tool, **arguments)

    def begin_round(self, species, level):
        self._truth.stock(self._round)
        self._round, self._next_round_at = self._round + 1, len(self.log) + CALLS_PER_ROUND
        self._session.call("wait", frames=1)  # Its events are the stocked items.
        self._look_afresh()
        self.call("state", section="items")
        self._truth.lure(species, level)
        self.player.want_next_foe()
        self.call("press", buttons="W4")

    def _look_afresh(self):
        self._facts = self._truth.facts()
        self._ledger.restart(self._facts)

    def plan(self, tool, **arguments):
        self.player.plans.append(call(tool, **arguments))

    def call(self, tool, **arguments):
        before, frames = self._facts, self._session.console.frames
        reply = self._session.perform(tool, arguments, FrameDeadline(self._session.console, _FRAMES_PER_CALL))
        after = self._facts = self._truth.facts()
        faults, frames = [], self._session.console.frames - frames
        for kind, words, is_true in verdicts(Turn(tool, arguments, before, reply, after, self._reply)):
            self.claims[kind] += 1
            faults += [] if is_true else [f"{kind}: {words}"]
        if tool == "load_state" and not reply.is_error:
            self._ledger.restart(after)
        faults += self._ledger.faults(reply, after)
        self.log.append(f"== call {len(self.log)}: {tool} {arguments}, {frames} frames\n{reply.text}")
        self.faults += ["\n".join([f"!! {'; '.join(faults)} (wait: {after.wait})", *self.log[-2:]])] if faults else []
        self.refusals += reply.is_error
        self._reply = reply
        self.player.hear(reply)
