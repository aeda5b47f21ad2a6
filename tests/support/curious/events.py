"""The events that replies should have told, worked out from memory without the scorer."""

from collections import Counter

KINDS = ("capture", "evolution", "trade", "gift", "badge", "item", "hm", "blackout")


class Ledger:
    """Memory and the replies needn't agree in the middle of a scene, so they are compared when the player is free."""

    def __init__(self):
        self._last, self._told, self._fought = None, [], False
        self._met, self._had = set(), set()
        """Pokémon that were the player's at some time; and species, items and badges, which are news only once."""
        self.tally = Counter()

    def restart(self, facts):
        """After a load, or a change that no button made."""
        self._last, self._told, self._fought = facts if facts.begun and facts.wait == "step" else None, [], False
        self._met |= {one.identity for one in (*facts.party, *facts.boxed)}
        self._had |= {*facts.key_items, *facts.stored, *facts.owned, *facts.badges}

    def faults(self, reply, now):
        self._told += [event for event in reply.events if event.kind in (*KINDS, "starter")]
        self._fought |= now.foe is not None
        if now.wait != "step" or reply.hint:
            return []
        faults = self._compare(self._last, now) if self._last else []
        self.restart(now)
        return faults

    def _compare(self, before, now):
        told, due = Counter(_joined(self._told)), Counter(self._due(before, now))
        self.tally.update(kind for kind, _ in due.elements())
        return [
            *(f"wrong event: {kind} {name}" for kind, name in told - due),
            *(f"missing event: {kind} {name}" for kind, name in due - told),
        ]

    def _due(self, before, now):
        was = {one.identity: one for one in before.party}
        for one in now.party:
            if one.identity in was and was[one.identity].species != one.species:
                yield "evolution", f"{was[one.identity].species} into {one.species}"
        kept = {one.identity for one in (*now.party, *now.boxed)}
        gone = [one for one in before.party if one.identity not in kept]
        boxed = now.boxed if now.box_number == before.box_number else ()
        for one in (one for one in (*now.party, *boxed) if one.level and one.identity not in self._met):
            # One that evolves as it arrives has put both its species in the Pokédex.
            first = next(iter(now.owned - before.owned - {member.species for member in now.party}), one.species)
            if one.traded and gone:
                yield "trade", f"{gone[0].species} for {first}"
                yield from [("evolution", f"{first} into {one.species}")] if first != one.species else ()
            elif self._fought and now.balls < before.balls:
                yield "capture", one.species
            elif one.species not in self._had:
                yield "gift", one.species
        yield from (("badge", f"{badge} Badge") for badge in now.badges if badge not in self._had)
        yield from (("item", item) for item in now.key_items - self._had)
        yield from [("blackout", "")] * (now.blackouts - before.blackouts)


def _joined(events):
    """As memory can confirm them: two evolutions of one Pokémon are one, and a black-out has no place."""
    joined = []
    for event in events:
        kind, name = event.kind, event.name
        if kind == "evolution":
            was, _, become = name.partition(" into ")
            if earlier := next((one for one in joined if one[0] == kind and one[1].endswith(f" into {was}")), None):
                joined.remove(earlier)
                name = f"{earlier[1].partition(' into ')[0]} into {become}"
        joined.append(
            {"hm": ("item", name.partition(" ")[0]), "blackout": (kind, ""), "starter": ("gift", name)}.get(
                kind, (kind, name)
            )
        )
    return joined
