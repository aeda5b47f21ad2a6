"""A scripted player of Pokémon Red, Blue and Yellow. It sees what a model sees: the tools and their replies."""

from linkcable.players.gen1.route import CHAPTERS, read_chapter
from linkcable.players.gen1.steps import Traveller
from linkcable.players.gen1.table import Caller, Stuck

__all__ = ["CHAPTERS", "Stuck", "play", "play_intro"]


def play(client: Caller, until: str = "boulder-badge", after: str | None = None) -> None:
    """Play the chapters up to and including `until`, from power-on or from the end of chapter `after`."""
    for name in (until, after or until):
        if name not in CHAPTERS:
            raise ValueError(f"No chapter {name!r}. There are: {', '.join(CHAPTERS)}.")
    traveller = Traveller(client)
    for name in CHAPTERS[CHAPTERS.index(after) + 1 if after else 0 : CHAPTERS.index(until) + 1]:
        traveller.follow(read_chapter(name))


def play_intro(client: Caller) -> None:
    """From power-on until the player stands in the bedroom."""
    play(client, until=CHAPTERS[0])
