"""Puts what the watcher saw into words and pictures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from linkcable.console.layout import TILE, BoxKind, Rect
from linkcable.observation import Outcome
from linkcable.vision import pictures
from linkcable.vision.dialogue import Stop
from linkcable.vision.watcher import Watcher

_BOX_FRAME = 8
_BY_HAND = 'Look at the picture and use raw_input: directions select, "A" confirms, "B" backs out.'
_ON_A_PROMPT = f'{_BY_HAND} "A" also closes a text that only tells you something.'
_HINTS = {
    Stop.DOUBT: _ON_A_PROMPT,
    Stop.IGNORED: 'Look at the picture, and try raw_input("B") or a direction.',
    Stop.STANDING: 'It may go by itself, or at START or B. raw_input("W120") waits.',
    Stop.LOST: 'If the picture shows text to pass, raw_input("A").',
    Stop.REPEATED: _BY_HAND,
    Stop.UNFINISHED: "process_dialogue() reads on.",
    Stop.MOVING: "process_dialogue() waits for more.",
}


@dataclass(frozen=True)
class Camera:
    scale: int
    grid: bool

    def view(self, watcher: Watcher) -> Outcome:
        """The screen as it stands."""
        view = "\n".join(_describe(watcher, with_page=True))
        return Outcome(view=view, hint=_hint(watcher), pictures=(self._picture(watcher),))

    def report(self, watcher: Watcher, summary: str, *, settled: bool, stop: Stop | None = None) -> Outcome:
        """The screen after an action, with the text and the scenes that came and went during it."""
        told = watcher.transcript.take()
        notes, extra = [summary], []
        if passed := [name for name in dict.fromkeys(told.banners) if not _is_showing(name, watcher)]:
            notes.append(f"Banner on the way: {', '.join(passed)}.")
        if not settled or (watcher.stillness.is_blank and not watcher.layout):
            notes.append("The screen is blank." if watcher.stillness.is_blank else "The screen is still moving.")
        if told.unread:
            notes.append("The second picture has the pages that went by. OCR could not read them.")
            extra.append(pictures.pages_picture(told.unread))
        elif scenes := watcher.scenes.passed:
            notes.append("The second picture has the scenes on the way.")
            extra.append(pictures.strip_picture(scenes))
        if told.messages and not watcher.layout:
            notes.append("The text was read by OCR and may have mistakes.")
        outcome = self.view(watcher)
        page = watcher.screen.page
        is_page_told = bool(page and told.messages and told.messages[-1].endswith(page.text) and stop)
        return replace(
            outcome,
            summary=" ".join(note for note in notes if note),
            transcript=tuple(told.messages),
            view="\n".join(_describe(watcher, with_page=not is_page_told)),
            hint=_hint_after(stop, watcher) or outcome.hint,
            pictures=(*outcome.pictures, *extra),
        )

    def _picture(self, watcher: Watcher) -> bytes:
        screen = watcher.screen
        if screen.menu or not watcher.is_on_map:
            return pictures.screen_picture(watcher.fullest_frame, self.scale)
        if not self.grid:
            return pictures.screen_picture(watcher.pixels, self.scale)
        spared = [caption.area for caption in screen.captions]
        if screen.page:
            area = screen.page.area
            spared.append(Rect(0, area.top - _BOX_FRAME, watcher.pixels.shape[1], area.bottom + _BOX_FRAME))
        return pictures.grid_picture(watcher.pixels, self.scale, player_tile(watcher), spared)


def _is_showing(words: str, watcher: Watcher) -> bool:
    return any(words in caption.text for caption in watcher.screen.captions)


def player_tile(watcher: Watcher) -> Rect:
    """The player's tile. In an unknown game it is taken to be the one nearest the middle of the screen."""
    if watcher.layout:
        return watcher.layout.player
    top, left = ((side - 1) // 2 // TILE * TILE for side in watcher.pixels.shape)
    return Rect(left, top, left + TILE, top + TILE)


def _describe(watcher: Watcher, *, with_page: bool) -> Iterator[str]:
    screen = watcher.screen
    if screen.captions:
        yield "On screen: " + " | ".join(caption.text for caption in screen.captions)
    if with_page and screen.page and screen.page.text:
        yield f"Text box: {screen.page.text}"
    if screen.menu:
        yield f"Choice: {screen.menu}" if screen.menu.labels else "Choice: a cursor seems to be showing."
    elif not screen.page and (facing := watcher.facing):
        yield f"Facing {facing}."


def _hint_after(stop: Stop | None, watcher: Watcher) -> str:
    if not watcher.layout and watcher.stillness.is_blank:
        return 'raw_input("W300") waits for a picture. If none comes, the game may have crashed.'
    if not watcher.layout and not watcher.screen.menu and stop in (Stop.CHOICE, Stop.NO_TEXT):
        return _BY_HAND if stop is Stop.CHOICE else _HINTS[Stop.LOST]
    screen = watcher.screen
    is_bare = not (watcher.sees_player or screen.captions or screen.menu or screen.page)
    if watcher.layout and is_bare and stop in (Stop.NO_TEXT, Stop.ENDED, Stop.ELSEWHERE):
        return 'If the picture is not the map, raw_input("A") goes on, and "B" backs out.'
    if watcher.layout and stop is Stop.MOVING and not (watcher.sees_player or screen.page):
        return 'If the picture is a title or a film, raw_input("START:90") skips it. If not, process_dialogue().'
    return _HINTS.get(stop, "") if stop else ""


def _hint(watcher: Watcher) -> str:
    screen = watcher.screen
    if screen.menu and screen.menu.labels:
        return screen.menu.hint
    if screen.menu:
        return 'Move the cursor and confirm with raw_input, such as "DOWN A".'
    if screen.page and not watcher.layout and screen.page.kind is BoxKind.PROMPT:
        return ""  # It may be no more than a status bar.
    if screen.page and (screen.page.has_arrow or screen.page.kind is not BoxKind.PROMPT):
        return "process_dialogue() reads on."
    if screen.page:
        return _ON_A_PROMPT
    if screen.captions and not watcher.is_on_map:
        return _BY_HAND
    return "" if watcher.is_on_map else 'process_dialogue() waits for text; raw_input("START") skips a title or a film.'
