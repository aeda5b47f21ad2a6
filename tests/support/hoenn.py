"""Real Emerald for tests: the ends of the scripted player's chapters."""

from functools import cache

from linkcable.players.pokemon import PokemonPlayer, load_route
from tests.support.roms import Start

CHAPTERS = load_route("emerald").chapters


@cache
def after(chapter):
    index = CHAPTERS.index(chapter)
    before = CHAPTERS[index - 1] if index else None
    return Start(
        "emerald",
        chapter,
        lambda session: PokemonPlayer(session).play(chapter, after=before),
        before and after(before),
        mode="assisted",
    )
