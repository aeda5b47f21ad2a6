"""Playing a log's inputs again."""

from collections.abc import Callable

from linkcable.console.buttons import Button
from linkcable.records.entries import Entry, Load
from linkcable.records.recorder import Recorder


def play_entry(
    recorder: Recorder,
    entry: Entry,
    state: Callable[[Load], bytes],
    hold: Callable[[int, Button], None] | None = None,
) -> Entry:
    """Give the console an entry's inputs, and return an entry of what they lead to now.

    `state` finds the state that a load needs. `hold` takes the place of `recorder.run`, for one who wants pictures.
    """
    if entry.conditions:
        recorder.referee.restart()
    for what in entry.inputs:
        if what[0] == "load":
            recorder.load_state(state(what), what[2])
        elif what[0] == "write":
            recorder.write(what[1], bytes.fromhex(what[2]))
        elif what[0] == "reset":
            recorder.reset()
        else:
            (hold or recorder.run)(what[0], Button(what[1]))
    again = Entry(kind=entry.kind)
    recorder.seal(again)
    return again
