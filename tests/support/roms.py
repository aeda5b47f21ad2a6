"""Real cartridges, found by hash in the folder that LINKCABLE_ROMS names, and starting points played on them."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unittest import mock

import pytest
from filelock import FileLock
from platformdirs import user_cache_path

import linkcable
from linkcable.players.pokemon import PokemonPlayer, load_route
from linkcable.players.pokemon.route import shipped_routes
from linkcable.session import deadline

SHA1 = {
    "red": "ea9bcae617fdf159b045185467ae58b2e4a48b9a",
    "blue": "d7037c83e1ae5b39bde3c30787637ba1d4c48ce2",
    "yellow": "cc7d03262ebfaf2f06772c1a480c7d9d5f4a38e1",
    "crystal": "f4cd194bdee0d04ca4eac29e09b8e4e9d818c133",
    "crystal11": "f2f52230b536214ef7c9924f483392993e226cfb",
    "gold": "d8b8a3600a465308c9953dfa04f0081c05bdcb94",
    "silver": "49b163f7e57702bc939d642a18f591de55d92dae",
    "emerald": "f3ae088181bf583e55daf962a92bb46f4f1d07b7",
    "firered": "41cb23d8dccc8ebd7c649cd8fbb58eeace6e2fdc",
    "firered1": "dd5945db9b930750cb39d00c84da8571feebf417",
    "leafgreen1": "7862c67bdecbe21d1d69ce082ce34327e1c6ed5e",
    "leafgreen": "574fa542ffebb14be69902d1d36f1ec0a4afd71e",
}


@cache
def _roms():
    folder = os.environ.get("LINKCABLE_ROMS")
    paths = [path for path in Path(folder).expanduser().iterdir() if path.is_file()] if folder else []
    return {hashlib.sha1(path.read_bytes()).hexdigest(): path for path in paths}


def real_rom(game):
    """The path of a game in `SHA1`. Without it the test is skipped."""
    return _roms().get(SHA1[game]) or pytest.skip(f"needs Pokémon {game} in the folder that LINKCABLE_ROMS names")


def cache_folder():
    """Outside the repository, since what is played on a real cartridge holds parts of it."""
    folder = Path(os.environ.get("LINKCABLE_CACHE") or user_cache_path("linkcable-tests", appauthor=False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@dataclass(frozen=True)
class Start:
    """A point in a real game, played once and then cached. Delete its folder in the cache to play it anew."""

    game: str
    name: str
    play: Callable
    """Given a session, which has a client's `call`."""
    after: "Start | None" = None
    mode: str | None = None

    def open(self, data_dir, **options):
        """A session that resumes a copy of this point, knowledge included."""
        shutil.copytree(self._cached(), data_dir, dirs_exist_ok=True)
        return self._session(data_dir, **options)

    def _session(self, data_dir, **options):
        fixed = {"data_dir": data_dir, "session_name": "start", "mode": self.mode, "resume": True, "fresh": True}
        return linkcable.open_session(real_rom(self.game), **fixed, **{"screenshot_files": False, **options})

    def _cached(self):
        real_rom(self.game)
        folder = cache_folder() / f"{self.game}-{self.name}"
        # Of several workers that want this point, one plays it and the others wait.
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                    played = Path(scratch, "data")
                    session = (self.after.open if self.after else self._session)(played, images="never")
                    # A long call that ran out of time would make the point depend on the machine's speed.
                    with session, mock.patch.object(deadline, "_ASK_TO_STOP_AFTER_SECONDS", 3600):
                        self.play(session)
                    played.rename(folder)
        return folder


def route_of(game):
    """The name of the assisted route that plays a game in `SHA1`."""
    edition = game.rstrip("1")
    settings = {name: load_route(name).settings for name in shipped_routes()}
    return next(
        name for name, one in settings.items() if one.mode == "assisted" and edition in map(str.lower, one.editions)
    )


@cache
def chapter_end(game, chapter):
    """Where the scripted player stands after a chapter of the assisted route."""
    chapters = load_route(route_of(game)).chapters
    before = chapters[chapters.index(chapter) - 1] if chapters.index(chapter) else None
    return Start(
        game,
        chapter,
        lambda session: PokemonPlayer(session).play(chapter, after=before),
        before and chapter_end(game, before),
        mode="assisted",
    )
