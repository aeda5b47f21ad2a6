"""Holds a vision reply against what memory showed."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.games.pokemon.gameboy.cursor import Style, StyledMenu
from linkcable.games.pokemon.prompts import Asks, Menu

from .evidence import Cut, Evidence, Facts
from .words import Script, is_same_label, squeezed

_LEG = re.compile(r"(up|down|left|right) (\d+)")
_NO_QUESTION = (Asks.PAGE, Asks.NOTHING_YET, Asks.TITLE)
_NO_MENU = (Asks.STEP, Asks.PAGE, Asks.NOTHING_YET)
_CAUSES = {Cut.WARP: "another place", Cut.BATTLE: "battle", Cut.SPEECH: "dialogue"}


def is_unsure(evidence: Evidence) -> bool:
    return evidence.tool == "walk" and "unsure" in evidence.reply.summary


def choices(view: str) -> list[str]:
    """The labels on a reply's `Choice:` line."""
    return next((line[8:].split(" | ") for line in view.splitlines() if line.startswith("Choice: ")), [])


def is_dial(menu: Menu) -> bool:
    """It shows one entry at a time, which a reply gives as text on the screen."""
    return isinstance(menu, StyledMenu) and menu.style is Style.DIAL


class Auditor:
    """Each fault begins with its kind: `steps`, `stop`, `facing`, `text`, `menu`, `unasked` or `error`."""

    def __init__(self) -> None:
        self._script = Script()

    def faults(self, evidence: Evidence) -> list[str]:
        checks = [_presses(evidence), self._script.faults(evidence), _screen(evidence)]
        if evidence.tool == "walk" and not evidence.reply.is_error and not is_unsure(evidence):
            checks.append(_walk(evidence))
        return [fault for check in checks for fault in check]


def _presses(evidence: Evidence) -> Iterator[str]:
    reply, arguments = evidence.reply, evidence.arguments
    if "Internal error" in reply.summary:
        yield "error: the tool crashed"
    if evidence.presses and (reply.is_error or "othing was pressed" in reply.summary) and evidence.tool != "raw_input":
        yield "unasked: buttons were pressed, and the reply denies it"
    answers = [press.facts for press in evidence.presses if press.buttons & Button.A]
    if evidence.tool == "raw_input":
        answers = answers[_own_presses(arguments["inputs"]) :] if arguments.get("read") else []
    chosen = re.match(r"Chose (.*), then read on", reply.summary)
    claimed = chosen[1].split(", ") if chosen else []
    for facts in answers:
        if facts.asks in _NO_QUESTION:
            continue
        if not claimed:
            yield f"unasked: A was pressed at {facts.asks.name} {facts.menu or ''}"
        elif not facts.menu:
            claimed = claimed[facts.asks is not Asks.NAME :]
        elif not is_same_label(label := claimed.pop(0), selected := facts.menu.labels[facts.menu.cursor]):
            yield f"unasked: A was pressed on {selected}, and the reply names {label}"
    if chosen and not answers and evidence.after == evidence.before:
        yield "menu: nothing was chosen"


def _own_presses(inputs: str) -> int:
    return sum(int(times or 1) for times in re.findall(r"\bA\b(?::\d+)?(?:\*(\d+))?", inputs.upper()))


def _screen(evidence: Evidence) -> Iterator[str]:
    reply, after = evidence.reply, evidence.after
    if not reply.pictures:
        return
    facing = re.search(r"^Facing (\w+)", reply.view, re.MULTILINE)
    if facing and after.asks is Asks.STEP and facing[1] != str(after.facing):
        yield f"facing: it is {after.facing}"
    if facing and after.in_battle and after.menu:
        yield "facing: a battle is on"
    if after.asks is Asks.STEP and "Text box:" in reply.view:
        yield "text: no box is open"
    if (
        after.asks is Asks.STEP
        and reply.hint
        and not reply.hint.startswith("If ")
        and "still moving" not in reply.summary
    ):
        yield "stop: the player is free, and the hint says otherwise"
    if after.asks is Asks.PAGE and "text has ended" in reply.summary:
        yield "stop: a page is waiting"
    labels = choices(reply.view)
    if labels and after.asks in _NO_MENU and _is_standing(evidence):
        yield f"menu: none is open at {after.asks.name}"
    elif after.menu and labels:
        yield from _menu(labels, after.menu)
    elif after.menu and is_dial(after.menu):
        if not is_same_label(reply.view, after.menu.labels[after.menu.cursor]):
            yield f"menu: the dial stands at {after.menu}"
    elif after.menu and _is_standing(evidence):
        yield f"menu: {after.menu} is not told"


def _is_standing(evidence: Evidence) -> bool:
    """A menu that opened in a call's very last frames is not held against it."""
    return "still moving" not in evidence.reply.summary


def _menu(labels: Sequence[str], menu: Menu) -> Iterator[str]:
    true_labels, place = [*menu.labels, "CANCEL"], 0  # Memory's list leaves out a CANCEL that is refused.
    if any(label.lstrip("▶").startswith("your ") for label in labels):
        # Targets stand on the screen in another order than in memory, and the attacker is among them.
        labels = [label for label in labels if label.startswith("▶")]
    for label in (label for label in labels if squeezed(label)):
        fits = [index for index in range(place, len(true_labels)) if is_same_label(label, true_labels[index])]
        if not fits:
            yield f"menu: {label} is not next in {menu}"
            return
        place = (menu.cursor if label.startswith("▶") and menu.cursor in fits else fits[0]) + 1
        if label.startswith("▶") and place - 1 != menu.cursor:
            yield f"menu: the selection is wrong in {menu}"
    if not any(label.startswith("▶") for label in labels):
        yield f"menu: the selection is missing from {menu}"


def _walk(evidence: Evidence) -> Iterator[str]:
    summary = evidence.reply.summary.partition("Not walked")[0]
    walked, _, cause = summary.partition(". ")
    claimed, drift, trail = _steps(walked), _steps(cause), list(evidence.trail)
    stepped = list(takewhile(lambda step: isinstance(step, Direction), trail))
    cuts = [step for step in trail if isinstance(step, Cut)]
    beyond = stepped[len(claimed) :]
    is_beyond_told = (not beyond or "moved you" in cause) if cuts else _sum(beyond) == _sum(drift)
    if stepped[: len(claimed)] != claimed or not is_beyond_told:
        yield f"steps: the player went {_told(trail)}"
    jumps = re.search(r"jumped (a|\d+) ledge", cause)
    if (int(jumps[1].replace("a", "1")) if jumps else 0) != evidence.jumps:
        yield f"steps: the player jumped {evidence.jumps} ledges"
    named = {cut for cut, words in _CAUSES.items() if words in cause}
    if named - set(cuts) and "or" not in cause.rpartition("another place")[2].split():
        yield f"stop: the player went {_told(trail)}"
    elif cuts and not named and evidence.after.asks is not Asks.NOTHING_YET:
        yield f"stop: {cuts[0].name} is not told"
    if "blocked" in cause:
        yield from _blocked(walked, evidence.after, evidence.is_way_clear)


def _blocked(walked: str, after: Facts, is_way_clear: bool) -> Iterator[str]:
    direction = re.findall("|".join(map(str, Direction)), walked)[-1]
    if after.asks is not Asks.STEP:
        yield f"stop: not blocked, but at {after.asks.name}"
    elif str(after.facing) != direction:
        yield f"facing: it is {after.facing}"
    elif is_way_clear:
        yield "stop: the way is clear"


def _steps(words: str) -> list[Direction]:
    return [Direction[way.upper()] for way, count in _LEG.findall(words) for _ in range(int(count))]


def _sum(steps: Sequence[Direction | Cut]) -> tuple[int, int]:
    ways = [step for step in steps if isinstance(step, Direction)]
    return sum(way.dx for way in ways), sum(way.dy for way in ways)


def _told(trail: Sequence[Direction | Cut]) -> str:
    return (
        "".join(str(step)[0] if isinstance(step, Direction) else f" {step.name} " for step in trail)[:120] or "nowhere"
    )
