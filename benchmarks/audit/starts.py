"""Opens an audited vision session at the beginning of a chapter."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import linkcable
from linkcable.players.pokemon import load_route
from tests.support.roms import chapter_end, route_of

from .table import Table


@contextmanager
def open_table(rom: Path, state: bytes | None, knowledge: dict[str, str], folder: Path, seed: int) -> Iterator[Table]:
    with tempfile.TemporaryDirectory() as data_dir:
        options = {"mode": "vision", "fresh": True, "screenshot_files": False, "scale": 1}
        with linkcable.open_session(rom, data_dir=data_dir, **options) as session:
            if state:
                session.console.load_state(state)
            if seed or not state:
                session.console.run(seed + 1, draw=True)
            yield Table(session, rom, knowledge, folder)


def start_of(game: str, chapter: str) -> tuple[bytes | None, dict[str, str]]:
    """The state in which the assisted route begins a chapter, and the maps that it has seen by then."""
    chapters = load_route(route_of(game)).chapters
    if not chapters.index(chapter):
        return None, {}
    with tempfile.TemporaryDirectory() as data_dir:
        point = chapter_end(game, chapters[chapters.index(chapter) - 1])
        with point.open(Path(data_dir), images="never") as session:
            session.call("wait", frames=1)
            return session.console.save_state(), dict(session.profile.context.knowledge)
