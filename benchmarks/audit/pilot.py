"""Plays an assisted route through the vision tools.

The game's profile decides where to go and what to pick, from memory, as it does in assisted mode. Its pad, its cursor
and its feet are replaced by calls of `walk`, `raw_input` and `process_dialogue`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import groupby
from random import Random
from typing import Any
from unittest import mock

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction, Leg
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Move, Spot, Thing
from linkcable.games.overworld.walker import Walker
from linkcable.games.pokemon.chores.hunting import Hunt
from linkcable.games.pokemon.chores.legs import TrainersLegs
from linkcable.games.pokemon.chores.trips import Response, Trips
from linkcable.games.pokemon.gen3.maps.region import Gen3Region
from linkcable.games.pokemon.prompts import Asks, Message
from linkcable.observation import Observation, Outcome
from linkcable.players.script import Stuck

from .auditor import choices, is_dial
from .evidence import Cut
from .table import Table, hold
from .words import is_same_label

_MOST_WAITS = 200
_MOST_IDLE_CALLS = 6
_MOST_STEPS, _MOST_LEGS = 30, 6


class Pilot:
    """To the scripted player it looks like an assisted session."""

    def __init__(self, table: Table, seed: int) -> None:
        self._table, self._profile, self._game = table, table.profile, table.profile.game
        self._pad, self._random = table.witness.pad, Random(seed)
        self._tools = {tool.name: tool for tool in self._profile.declared_tools()}
        self._scorer = self._profile.scorer(self._profile.context.cartridge, table.session.console)
        self._scorer.look()
        self._events: list[Any] = []
        self._hunt: Hunt | None = None
        self._planned: list[Move] = []
        self._walked: list[Move] = []
        """Moves that the last `walk` has made, and that the profile has yet to ask for."""

    def call(self, tool: str, /, **arguments: Any) -> Observation:
        self._table.note(f"## {tool} {arguments}")
        values = self._tools[tool].read(arguments) if tool in self._tools else arguments or {"section": "summary"}
        values.pop("screenshot", None)
        try:
            with self._at_the_controls():
                outcome, is_error = getattr(self._profile, tool)(*values.values()), False
        except WrongCall as error:
            outcome, is_error = Outcome(str(error), hint=self._profile.look().hint), True
        events, self._events = (*self._events, *self._scorer.look()), []
        self._table.note(f"## {outcome.summary}")
        parts = outcome.summary, outcome.transcript, outcome.view
        return Observation(self._profile.status(), events, *parts, hint=outcome.hint, is_error=is_error)

    @contextmanager
    def _at_the_controls(self) -> Iterator[None]:
        game, pad = self._game, self._pad
        cursor = game.dialogue._cursor  # type: ignore[attr-defined]
        with ExitStack() as stack:

            def swap(owner: object, name: str, new: Callable[..., Any], *, wraps: bool = False) -> None:
                if old := getattr(owner, name, None):
                    stand_in = (lambda *given, **named: new(old, *given, **named)) if wraps else new
                    stack.enter_context(mock.patch.object(owner, name, stand_in))

            for name in ("_press", "nudge", "insist"):
                swap(pad, name, self._press)
            swap(pad, "hold", lambda buttons, frames: self._call("raw_input", inputs=hold(buttons, frames)))
            swap(pad, "rest", lambda frames: self._call("raw_input", inputs=f"W{frames}"))
            swap(pad, "wait", self._wait)
            swap(pad, "advance", self._advance)
            swap(pad.transcript, "drop_question", lambda *_: None)
            swap(game.dialogue, "take_messages", self._messages)
            swap(cursor, "select", lambda select, index: self._select(select, index, cursor), wraps=True)
            if isinstance(game.region, Gen3Region):
                swap(game.menus, "set_time", self._rehearsed, wraps=True)
                swap(game.region._feet, "ride", self._rehearsed, wraps=True)
            swap(game.region, "step", self._step)
            swap(game.region, "face", self._face)
            swap(game.region, "push", self._push)
            swap(Walker, "_follow_route", self._follow_route, wraps=True)
            swap(Walker, "_step", self._follow_steps, wraps=True)
            swap(Trips, "talk_to", self._talk_to, wraps=True)
            swap(Hunt, "_paces", self._note_paces, wraps=True)
            swap(TrainersLegs, "take", lambda legs, move: self._take(legs, move))
            yield

    def _call(self, tool: str, /, **arguments: Any) -> Observation:
        reply = self._table.call(tool, **arguments)
        self._events += self._scorer.look()
        self._game.region.note_visit()
        return reply

    def _messages(self) -> list[Message]:
        witness = self._table.witness
        heard, witness.heard = witness.heard, []
        return heard

    def _reads(self) -> dict[str, bool]:
        return {"read": True} if self._random.random() < 0.7 else {}

    def _press(self, buttons: Button) -> None:
        reads = self._reads() if buttons is Button.A and self._game.asks is Asks.STEP else {}
        self._call("raw_input", inputs=str(buttons.name), **reads)

    def _wait(self) -> object:
        for _ in range(_MOST_WAITS):
            if self._game.asks is not Asks.NOTHING_YET:
                return self._pad.waiting
            self._call("screenshot")
        raise Stuck("The game waits for nothing that the profile knows.")

    def _advance(self) -> object:
        idle = 0
        for _ in range(_MOST_WAITS):
            asks, last = self._game.asks, self._table.last
            if asks not in (Asks.NOTHING_YET, Asks.PAGE, Asks.TITLE):
                return self._pad.waiting
            is_declined = last.tool == "process_dialogue" and "raw_input" in last.reply.hint
            if asks is Asks.TITLE or (asks is Asks.PAGE and is_declined) or idle >= _MOST_IDLE_CALLS:
                if asks is Asks.PAGE and not is_declined:
                    self._table.report("loops", "process_dialogue() doesn't turn the page, and no hint says so")
                self._call("raw_input", inputs="B" if self._pad.waiting and self._pad.waiting.name == "RECAP" else "A")
                idle = 0
            else:
                self._call("process_dialogue")
                idle = 0 if self._table.last.messages else idle + (asks is Asks.PAGE)
        raise Stuck("A scene doesn't end.")

    def _select(self, by_hand: Callable[[int], object], index: int, cursor: Any) -> object:
        """By the label that the last reply gave, or else by memory's. Twins and gaps have no label to go by."""
        menu = cursor.current()
        wanted = menu.labels[index] if menu else ""
        if not wanted or is_dial(menu):
            return by_hand(index)
        shown = [label.lstrip("▶") for label in choices(self._table.last.reply.view)]
        told = [label for label in shown if is_same_label(label, wanted)]
        label = told[0] if len(told) == 1 and wanted not in told[0] else wanted
        label = re.sub(r"^([TH]M\d+) .*", r"\1", label)
        if menu.labels.count(wanted) > 1:
            if len(shown) < len(list(filter(None, menu.labels))) - 1 or any(
                shown[0].startswith(x) for x in ("foe", "your")
            ):
                return by_hand(index)
            label = f"#{len(list(filter(None, menu.labels[:index]))) + 1}"
        reply = self._call("process_dialogue", choose=label.removesuffix(" pocket").partition(",")[0])
        if reply.summary.startswith("Chose") or cursor.current() is None or cursor.current().labels != menu.labels:
            return self._advance()
        self._table.report("false", f"menu: {wanted} could not be chosen")
        return by_hand(index)

    def _rehearsed(self, stunt: Callable[..., None], *given: object) -> None:
        """For what needs a look at every frame: try it aside, take it back, and send its presses as one script."""
        table, pad, holds = self._table, self._pad, list[Button]()
        state = table.emulator.save_state()

        def run(buttons: Button, frames: int) -> None:
            table.run_unseen(frames, buttons)
            pad.frames += frames
            holds.extend([buttons] * frames)

        def stop(_: Button) -> None:
            raise InterruptedError

        resting = {"hold": run, "rest": lambda frames: run(Button.NONE, frames), "tap": stop}
        try:
            with mock.patch.multiple(pad, **resting):
                stunt(*given)
            confirms = False
        except InterruptedError:
            confirms = True
        table.emulator.load_state(state)
        if holds:
            self._call("raw_input", inputs=" ".join(hold(held, len(list(run))) for held, run in groupby(holds)))
        if confirms:
            self._press(Button.A)
            self._advance()
            self._game.menus.select(0)

    def _face(self, direction: Direction) -> None:
        for _ in range(3):
            if self._game.region.facing() is not direction and self._game.asks is Asks.STEP:
                self._call("raw_input", inputs=f"{direction.name}:2")

    def _talk_to(
        self, talk_to: Callable[..., Response], trips: Trips, thing: Thing, *rest: Any, **named: Any
    ) -> Response:
        """A call takes so long that a person may stroll off, and that its wait looks like a wordless answer."""
        for _ in range(_MOST_IDLE_CALLS):
            response = talk_to(trips, thing, *rest, **named)
            if response is not Response.WORDLESS or not thing.wanders:
                break
            thing = next((now for now in self._game.region.things(thing.at.area) if now.key == thing.key), thing)
        return response

    def _push(self, direction: Direction) -> bool:
        region = self._game.region
        boulder = region.here().beside(direction)
        self._call("walk", steps=f"{direction} 1")
        return not any(thing.at == boulder and thing.kind == "boulder" for thing in region.things(boulder.area))

    def _step(self, direction: Direction) -> bool:
        self._call("walk", steps=f"{direction} 1")
        return len(self._table.witness.spots) > 1

    def _follow_route(
        self,
        follow: Callable[..., Any],
        walker: Walker,
        goal: object,
        route: list[Move],
        *rest: object,
        **named: object,
    ) -> Any:
        self._planned, self._walked = list(route), []
        try:
            return follow(walker, goal, route, *rest, **named)
        finally:
            self._planned, self._walked = [], []

    def _follow_steps(self, follow: Callable[..., Any], walker: Walker, legs: Sequence[Leg]) -> Any:
        region = self._game.region
        spot, stance, route = region.here(), region.stance(), []
        for way in (leg.direction for leg in legs for _ in range(leg.steps)):
            move = next((move for move in region.area(spot.area).moves(spot, stance) if move.direction is way), None)
            if not move or not _is_plain(move) or move.stance != stance or spot.distance(move.onto) > 1:
                break
            route.append(move)
            spot = move.onto
        return self._follow_route(lambda walker, *_: follow(walker, legs), walker, None, route)

    def _note_paces(self, paces: Callable[[Hunt, Spot], Iterator[Move]], hunt: Hunt, spot: Spot) -> Iterator[Move]:
        self._hunt = hunt
        return paces(hunt, spot)

    def _laps(self, move: Move) -> list[Move]:
        """One who hunts goes back and forth."""
        moves = self._hunt._moves if self._hunt else {}
        return [move, moves[move.onto]] * _MOST_LEGS if move in moves.values() else [move]

    def _take(self, legs: TrainersLegs, move: Move) -> bool:
        """The first of a row of moves makes them all, in one `walk`. The rest are then answered from its trail."""
        region = self._game.region
        if not self._walked:
            ahead = self._planned[self._planned.index(move) :] if move in self._planned else self._laps(move)
            row = _row(ahead, region.here())
            steps = ", ".join(f"{way} {sum(tiles for _, tiles in run)}" for way, run in groupby(row, _direction))
            self._call("walk", steps=steps, **self._reads())
            self._origin, seen = self._table.witness.spots[0], self._table.witness.spots[1:]
            self._walked = ahead[: max(1, _count_made(row, self._table.last.trail))]
            self._planned, self._has_moved = ahead[len(self._walked) :], bool(seen)
        made = self._walked.pop(0)
        if self._walked:
            self._origin = made.onto
            return True
        if made.exit and self._has_moved:
            region._visits.note_exit(made.exit.at)  # type: ignore[attr-defined]
        legs._stood, legs._last_move, legs._stepped = self._origin, made, self._has_moved
        legs._stepped_on = made.onto if self._has_moved else legs._stepped_on
        is_undisturbed = not any(isinstance(step, Cut) for step in self._table.last.trail)
        return is_undisturbed and _is_plain(made) and region.here() == made.onto and self._game.asks is Asks.STEP


def _is_plain(move: Move) -> bool:
    return move.to is move.onto and not (move.puzzle or move.chore)


def _direction(step: tuple[Direction, int]) -> Direction:
    return step[0]


def _row(ahead: Sequence[Move], spot: Spot) -> list[tuple[Direction, int]]:
    """The direction and the tiles of each move, as far as one walk can take them."""
    row: list[tuple[Direction, int]] = []
    for move in ahead[:_MOST_STEPS]:
        step = move.direction, 2 if spot.distance(move.onto) == 2 else 1
        if row and (move.chore or len(list(groupby([*row, step], _direction))) > _MOST_LEGS):
            break
        row.append(step)
        spot = move.onto
        if not _is_plain(move):
            break
    return row


def _count_made(row: Sequence[tuple[Direction, int]], trail: Sequence[Direction | Cut]) -> int:
    left = list(trail)
    for made, (direction, tiles) in enumerate(row):
        if left[:tiles] != [direction] * tiles:
            return made + (left[:1] == [Cut.WARP] and made == len(row) - 1)
        left = left[tiles:]
    return len(row)
