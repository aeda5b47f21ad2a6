"""Vision mode's actions, as a model sees them. Every byte here is paid for at every turn."""

from dataclasses import replace
from pathlib import Path

from linkcable.console.script import SCRIPT_SYNTAX
from linkcable.console.timing import STRIP, TIMING
from linkcable.tools import Parameter, Tool, optional_text

_READ = Parameter("read", bool, "Then read any text that opened, up to a choice", default=False)

ACTIONS = _SCREENSHOT, _WALK, _RAW_INPUT, _PROCESS_DIALOGUE = (
    Tool("screenshot", "Let the game settle and look. One grid square is one tile; you are at 0,0.", ""),
    Tool(
        "walk",
        "Walk exactly these tiles. Stops early at a wall, door, dialogue or battle, and tells how far each leg got.",
        'steps="up 5, right 3"',
        (Parameter("steps", str, 'Directions and tiles, like "up 5, right 3"'), _READ),
    ),
    Tool(
        "raw_input",
        f"Press A B START SELECT UP DOWN LEFT RIGHT L R in order. {SCRIPT_SYNTAX}",
        'inputs="START DOWN*2 A"',
        (Parameter("inputs", str, 'Like "START DOWN*2 A"'), _READ),
    ),
    Tool(
        "process_dialogue",
        "Read through a whole conversation or a battle's messages. Stops at a choice, giving its labels and cursor.",
        'choose="YES"',
        (optional_text("choose", "A label on the screen to pick first, like YES; or several in a row: FIGHT, TACKLE"),),
    ),
)

ANY_GAME_ACTIONS = (
    replace(_SCREENSHOT, description="Let the game run until the screen rests, and look."),
    replace(
        _WALK,
        description="Hold directions, 16 frames a tile, in a game seen from above. Check the picture.",
        parameters=_WALK.parameters[:1],
    ),
    replace(_RAW_INPUT, description=f"{_RAW_INPUT.description} {TIMING}", parameters=(_RAW_INPUT.parameters[0], STRIP)),
    replace(
        _PROCESS_DIALOGUE,
        description="Turn the pages of a text box with A, and read them. Stops at a menu, or when in doubt.",
        parameters=(optional_text("choose", "A label to pick first, if the last reply listed it after Choice:"),),
    ),
)
"""The same actions, described for a game whose layout is unknown."""

_SHORT, _WHOLE = (Path(__file__).parent / "unknown" / f"guide{end}.md" for end in ("-short", ""))
ANY_GAME_GUIDES = _SHORT.read_text(encoding="utf-8").strip(), _WHOLE.read_text(encoding="utf-8").strip()
