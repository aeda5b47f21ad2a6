"""A scripted player of Pokémon Red, Blue and Yellow. It sees what a model sees: the tools and their replies."""

from linkcable.players.gen1.journey import Journey
from linkcable.players.gen1.route import CHAPTERS, follow, read_chapter
from linkcable.players.gen1.table import Caller, Stuck, Table

__all__ = ["CHAPTERS", "Stuck", "play", "play_intro"]


def play(client: Caller, until: str = "boulder-badge", after: str | None = None) -> None:
    """Play the chapters up to and including `until`, from power-on or from the end of chapter `after`."""
    for name in (until, after or until):
        if name not in CHAPTERS:
            raise ValueError(f"No chapter {name!r}. There are: {', '.join(CHAPTERS)}.")
    table = Table(client)
    edition = table.call("state").find(r"Pokémon (Red|Blue|Yellow)").lower()
    if not edition:
        raise table.stuck("This player needs Pokémon Red, Blue or Yellow in assisted mode")
    journey = Journey(table)
    for name in CHAPTERS[CHAPTERS.index(after) + 1 if after else 0 : CHAPTERS.index(until) + 1]:
        follow(read_chapter(name, edition), journey)


def play_intro(client: Caller) -> None:
    """From power-on until the player stands in the bedroom."""
    play(client, until=CHAPTERS[0])
