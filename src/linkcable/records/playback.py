"""Playing a log's inputs again."""

from collections.abc import Callable

from linkcable.console.buttons import Button
from linkcable.records.entries import Entry, Input, Load
from linkcable.records.recorder import Recorder

FindState = Callable[[Load], bytes]


def play_inputs(recorder: Recorder, entry: Entry, state: FindState, *, draw: bool = False) -> None:
    """Give an entry's inputs to the console. With `draw`, its last frame is rendered."""
    if entry.conditions:
        recorder.referee.restart()
    last_hold = max((at for at, what in enumerate(entry.inputs) if isinstance(what[0], int)), default=None)
    for at, what in enumerate(entry.inputs):
        give_input(recorder, what, state, draw=draw and at == last_hold)


def give_input(recorder: Recorder, what: Input, state: FindState, *, draw: bool = False) -> None:
    if what[0] == "load":
        recorder.load_again(state(what), what)
    elif what[0] == "write":
        recorder.write(what[1], bytes.fromhex(what[2]))
    elif what[0] == "reset":
        recorder.reset()
    elif what[0] == "clock":
        recorder.advance_clock(what[1])
    else:
        recorder.run(what[0], Button(what[1]), draw=draw)
