"""The part of a `Dialogue` that a pad does. A generation adds what its waits mean, and how it reads text."""

from abc import abstractmethod
from typing import Generic, Protocol, TypeVar

from linkcable.console.buttons import Button
from linkcable.games.pokemon.ports import Dialogue
from linkcable.games.pokemon.prompts import Prompt

_Wait = TypeVar("_Wait")
_Wait_co = TypeVar("_Wait_co", covariant=True)


class CountsMessages(Protocol):
    started: int


class WaitingPad(Protocol[_Wait_co]):
    """Presses buttons, and tells what the game waits for in the generation's own terms. None means that it is busy."""

    frames: int
    pressed: bool

    @property
    def transcript(self) -> CountsMessages: ...

    @property
    def waiting(self) -> _Wait_co | None: ...

    def begin_action(self) -> None: ...

    def wait(self) -> _Wait_co | None: ...

    def advance(self) -> _Wait_co | None: ...

    def tap(self, buttons: Button) -> object: ...

    def hold(self, buttons: Button, frames: int) -> None: ...

    def rest(self, frames: int) -> None: ...

    def resting_buttons(self) -> Button: ...

    def forget(self) -> None: ...


class DialogueOverPad(Dialogue, Generic[_Wait]):
    _pad: WaitingPad[_Wait]

    @abstractmethod
    def _typed(self, waiting: _Wait | None) -> Prompt: ...

    @property
    def prompt(self) -> Prompt:
        return self._typed(self._pad.waiting)

    @property
    def pressed(self) -> bool:
        return self._pad.pressed

    @property
    def frames(self) -> int:
        return self._pad.frames

    @property
    def messages_begun(self) -> int:
        return self._pad.transcript.started

    def begin_action(self) -> None:
        self._pad.begin_action()

    def wait(self) -> Prompt:
        return self._typed(self._pad.wait())

    def advance(self) -> Prompt:
        return self._typed(self._pad.advance())

    def tap(self, buttons: Button) -> None:
        self._pad.tap(buttons)

    def hold(self, buttons: Button, frames: int) -> None:
        self._pad.hold(buttons, frames)

    def rest(self, frames: int) -> None:
        self._pad.rest(frames)

    def resting_buttons(self) -> Button:
        return self._pad.resting_buttons()

    def forget(self) -> None:
        self._pad.forget()
