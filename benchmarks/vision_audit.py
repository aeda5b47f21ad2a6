"""Plays a Pokémon game through the vision tools, and holds every reply against memory: `vision_audit.py ROM`.

This is an audit, and no blind playthrough: the pilot reads memory to decide where to go. The last line printed is JSON.
Each false or unsure reply is kept as a case, which `--again CASE.json` repeats. Cases hold parts of the cartridge.
"""

import argparse
import hashlib
import json
import sys
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.audit.pilot import Pilot
from benchmarks.audit.starts import open_table, start_of
from benchmarks.audit.wanderer import Wanderer
from linkcable.players.pokemon import PokemonPlayer, load_route
from tests.support.roms import SHA1, cache_folder, route_of


def audit(options: argparse.Namespace, game: str, chapter: str, counts: Counter[str]) -> list[str]:
    """Returns the chapter's milestones."""
    folder = options.cases / f"{game}-{chapter}{'-random' if options.random else ''}"
    for old in folder.glob("[0-9]*.*"):
        old.unlink()
    with open_table(options.rom, *start_of(game, chapter), folder, options.seed) as table:
        try:
            if options.random:
                Wanderer(table, f"{game} {chapter} {options.seed}").play(options.random)
            else:
                player = PokemonPlayer(Pilot(table, options.seed))
                player.follow(player.route.steps(chapter, player.edition))
        except Exception as error:  # The later chapters have starts of their own.
            table.note(traceback.format_exc())
            table.report("stuck", repr(error))
        counts.update(table.counts)
        print(chapter, dict(table.counts), flush=True)
        return [f"{milestone.kind}: {milestone.name}" for milestone in table.session.metrics.milestones]


def again(options: argparse.Namespace) -> int:
    case, state = json.loads(options.again.read_text("utf-8")), options.again.with_suffix(".state").read_bytes()
    with open_table(options.rom, state, case["knowledge"], options.cases / "again", 0) as table:
        print(table.call(case["tool"], **case["arguments"]).text)
        return table.counts["false"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rom", type=Path, help="it must be in the folder that LINKCABLE_ROMS names")
    parser.add_argument("--seed", type=int, default=0, help="idle frames before each chapter")
    parser.add_argument("--from", dest="first", metavar="CHAPTER")
    parser.add_argument("--until", metavar="CHAPTER")
    parser.add_argument("--random", type=int, metavar="CALLS", help="make this many random calls instead of playing")
    parser.add_argument("--cases", type=Path, default=cache_folder() / "audit", help="where to keep the cases")
    parser.add_argument("--again", type=Path, metavar="CASE", help="repeat the one call of a kept case")
    options = parser.parse_args()
    digest = hashlib.sha1(options.rom.read_bytes()).hexdigest() if options.rom.is_file() else ""
    game = next((game for game, known in SHA1.items() if known == digest), None)
    if not game:
        parser.error(f"{options.rom} is none of the cartridges that tests/support/roms.py lists")
    if options.again:
        return again(options)
    chapters = list(load_route(route_of(game)).chapters)
    if unknown := {options.first, options.until} - {None, *chapters}:
        parser.error(f"there is no chapter {unknown.pop()}. There are: {', '.join(chapters)}")
    first, last = chapters.index(options.first or chapters[0]), chapters.index(options.until or chapters[-1])
    counts: Counter[str] = Counter()
    milestones = [one for chapter in chapters[first : last + 1] for one in audit(options, game, chapter, counts)]
    figures = {name: counts[name] for name in ("calls", "walks", "false", "unsure", "loops", "stuck", "frames")}
    print(json.dumps(figures | {"milestones": list(dict.fromkeys(milestones))}))
    return int(any(counts[name] for name in ("false", "loops", "stuck")))


if __name__ == "__main__":
    sys.exit(main())
