"""What the scorers of both generations judge alike."""

from linkcable.games.pokemon.scoring import Snapshot


def lost_unseen(before: Snapshot, now: Snapshot) -> bool:
    """A lost battle can be over, and the party healed, between two looks; the halved money remains."""
    halved = now.money == before.money // 2 and (before.money > 0 or now.area != before.area)
    return before.in_battle and not now.in_battle and halved
