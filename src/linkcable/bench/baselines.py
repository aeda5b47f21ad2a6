"""The players that need no model."""

from collections.abc import Callable

from linkcable.agent.endings import Ending, Over
from linkcable.agent.match import Match
from linkcable.bench.jobs import Job
from linkcable.bench.tasks import SHIPPED, Task, shipped
from linkcable.players import demo, random_player
from linkcable.players.client import Client, connect
from linkcable.players.pokemon import PokemonPlayer
from linkcable.players.script import Stuck
from linkcable.server.app import build_server

_SCRIPTS: dict[tuple[str, str], Callable[[Client], object]] = {
    ("demo-gb", "assisted"): demo.play,
    ("demo-gba", "assisted"): demo.play,
    ("demo-gb", "vision"): demo.play_vision,
    ("demo-gba", "vision"): demo.play_vision,
    ("red", "assisted"): lambda client: PokemonPlayer(client).play(),
    ("crystal", "assisted"): lambda client: PokemonPlayer(client).play(),
    ("emerald", "assisted"): lambda client: PokemonPlayer(client).play(),
    ("firered", "assisted"): lambda client: PokemonPlayer(client).play(),
    ("emerald", "vision"): lambda client: PokemonPlayer(client, "emerald-vision").play(),
}


def has_script(name: str, task: Task) -> bool:
    return _script(name, task) is not None


def _script(name: str, task: Task) -> Callable[[Client], object] | None:
    """A game's script starts at power-on. Each shipped task that starts later has a route of its own."""
    if not task.start:
        return _SCRIPTS.get((task.game, task.mode))
    if name not in shipped().tasks:
        return None
    route = (SHIPPED / "routes" / f"{name}.txt").read_text(encoding="utf-8")
    return lambda client: PokemonPlayer(client).follow(route)


def play_baseline(match: Match, job: Job) -> Ending:
    """Play a baseline from its task's start until the run is over."""
    with connect(build_server(match.session, match.guide, briefs=False), lambda *call: match.check()) as client:
        try:
            match.check()  # This powers the console on, which on a busy machine could use up the first call's time.
            if job.player == "random":
                random_player.play(client, job.seed, job.task.max_calls)
            elif script := _script(job.task_name, job.task):
                script(client)
        except Over as over:
            return over.ending
        except Stuck as error:
            return Ending(reason="gave up", detail=f"The script lost its way: {error}")
    return Ending(reason="gave up", detail="The script ended short of the goal.")
