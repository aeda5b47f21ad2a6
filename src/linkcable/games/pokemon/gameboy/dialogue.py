"""The `Dialogue` of a game with a `Pad`. A generation adds what its waits mean."""

from dataclasses import replace

from linkcable.games.pokemon.gameboy.pad import Pad
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.pad_dialogue import DialogueOverPad
from linkcable.games.pokemon.prompts import Asks, Message, Prompt

PROMPTS = {
    None: Prompt(Asks.NOTHING_YET),
    Wait.FREE: Prompt(Asks.STEP),
    Wait.PAGE: Prompt(Asks.PAGE),
    Wait.TITLE: Prompt(Asks.TITLE),
    Wait.FLY: Prompt(Asks.TOWN, closes=True),
    Wait.TOWN_MAP: Prompt(Asks.TOWN_MAP, closes=True),
    Wait.CLOCK: Prompt(Asks.TIME),
    Wait.SCREEN: Prompt(Asks.OTHER, closes=True),
    Wait.WHEELS: Prompt(
        Asks.OTHER, view="The wheels spin.", hint='press("A W30 A W30 A W60") stops them, one to a press.'
    ),
}
"""For the waits that have nothing more to them."""
LONGEST_FOR_A_PERSON, LONGEST_FOR_A_POKEMON = 7, 10


def typed_by_labels(prompt: Prompt, labels: tuple[str, ...]) -> Prompt:
    """The menus that both generations word alike."""
    if "NEW GAME" in labels:
        return replace(prompt, asks=Asks.MAIN_MENU)
    if "NEW NAME" in labels:
        return replace(prompt, asks=Asks.WHICH_NAME, accept="NEW NAME", limit=LONGEST_FOR_A_PERSON)
    if labels[:2] == ("BUY", "SELL"):
        return replace(prompt, asks=Asks.BUY_OR_SELL, decline="QUIT")
    return prompt


class PadDialogue(DialogueOverPad[Wait]):
    _pad: Pad

    def __init__(self, pad: Pad) -> None:
        self._pad = pad

    def take_messages(self) -> list[Message]:
        if self._pad.waiting in (None, Wait.PAGE):
            self._pad.transcript.catch_up()
        return self._pad.transcript.take()

    def screen_lines(self) -> list[str]:
        return self._pad.screen.lines()

    def message_box(self) -> str | None:
        lines = self._pad.screen.message()
        return lines and " ".join(lines).strip()
