"""A vision session in which every call is audited."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from linkcable.console.buttons import Button
from linkcable.console.cartridge import load_cartridge
from linkcable.games.pokemon.gen1.profile import Gen1Profile
from linkcable.games.pokemon.gen2.profile import Gen2Profile
from linkcable.games.pokemon.gen3.profile import Gen3Profile
from linkcable.games.profile import Context
from linkcable.observation import Observation
from linkcable.players.script import Stuck
from linkcable.session.session import Session
from tests.support.deadline import FrameDeadline

from .auditor import Auditor, is_unsure
from .evidence import Evidence
from .witness import Witness

_FRAMES_PER_CALL = 40_000
_MOST_FALSE = 30


class _ThroughTheTools:
    """The console as the pilot's profile gets it: it reads memory, and whatever it presses is a `raw_input`."""

    def __init__(self, table: "Table") -> None:
        self._table, console = table, table.session.console
        self.read, self.probe, self.battery = console.read, console.probe, console.battery

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        self._table.call("raw_input", inputs=hold(buttons, frames))

    def write(self, address: int, data: bytes) -> None:
        raise AssertionError("The pilot must not write memory.")


def hold(buttons: Button, frames: int) -> str:
    return f"{'+'.join(str(button.name) for button in buttons)}:{frames}" if buttons else f"W{frames}"


class Table:
    """`folder` gets a list of the calls, and for each false or unsure reply the state from just before it."""

    def __init__(self, session: Session, rom: Path, knowledge: dict[str, str], folder: Path) -> None:
        self.session, self._folder, self._knowledge = session, folder, knowledge
        cartridge = load_cartridge(rom)
        profile = next(one for one in (Gen1Profile, Gen2Profile, Gen3Profile) if one.recognises(cartridge))
        console: Any = _ThroughTheTools(self)
        self.profile = profile(Context(cartridge, console, knowledge, fast_text=False))
        self.emulator = session.console._console  # type: ignore[attr-defined]
        self.run_unseen = self.emulator.run
        self.witness, self._auditor = Witness(self.profile.game, self.emulator.run), Auditor()
        self.emulator.run = self.witness.run
        self.counts: Counter[str] = Counter()
        self.last = Evidence("", {}, Observation())
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "calls.txt").write_text("", "utf-8")

    def call(self, tool: str, /, **arguments: Any) -> Observation:
        console: Any = self.session.console
        self._state, frames, place = console.save_state(), console.frames, self.profile.status()
        self.witness.begin()
        reply = self.session.perform(tool, arguments, FrameDeadline(console, _FRAMES_PER_CALL))
        evidence = self.last = self.witness.end(tool, arguments, reply)
        self.witness.pad.frames += console.frames - frames
        self.witness.pad.pressed |= bool(evidence.presses)
        self.counts.update(calls=1, walks=tool == "walk" and not reply.is_error, frames=console.frames - frames)
        self.note(f"== {self.counts['calls']} {tool} {arguments} [{place[:40]}] {console.frames - frames} frames")
        self.note(reply.text)
        if faults := self._auditor.faults(evidence):
            self.report("false", "; ".join(faults))
            if self.counts["false"] >= _MOST_FALSE:
                raise Stuck("Too many replies were false.")
        elif is_unsure(evidence):
            self.report("unsure", reply.summary)
        return reply

    def forget(self) -> None:
        """The game was loaded or changed between two calls."""
        self.session.console.run(1, draw=True)
        self.session._open().mode.forget()
        self.profile.forget()
        self._auditor = Auditor()

    def note(self, text: str) -> None:
        with (self._folder / "calls.txt").open("a", encoding="utf-8") as file:
            print(text, file=file)

    def report(self, verdict: str, fault: str) -> None:
        """Count the last call as `false`, `unsure` or `loops`, and keep what it takes to make it again."""
        self.counts[verdict] += 1
        case = self._folder / f"{self.counts['calls']}.json"
        call = {"tool": self.last.tool, "arguments": self.last.arguments, "knowledge": self._knowledge}
        case.write_text(json.dumps({"format": 1, verdict: fault, **call}), "utf-8")
        case.with_suffix(".state").write_bytes(self._state)
        for number, picture in enumerate(self.last.reply.pictures[:1]):
            case.with_suffix(f".{number}.png").write_bytes(picture)
        self.note(f"!! {verdict} {self.counts['calls']} {fault}")
        print(f"{case}: {verdict}: {fault}", flush=True)
