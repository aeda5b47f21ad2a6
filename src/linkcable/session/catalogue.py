"""The tools of each mode, as a model sees them. Every byte here is paid for at every turn."""

from collections.abc import Iterator
from dataclasses import replace

from linkcable.games.profile import Battling, Managing, Profile, Shopping, Talking
from linkcable.session.options import MAX_SCALE, Options
from linkcable.session.tools import Parameter, Tool

MAX_WAIT_FRAMES = 36_000
MAX_MEMORY_BYTES = 1_024
DEFAULT_SCALE = 2

_TAKEN_AWAY_BY_STRICT = ("save_state", "load_state", "reset_game", "memory")
_SCRIPT = "A*5 repeats, UP:16 holds 16 frames, W60 waits, A+B is a chord."
_MANAGE_ACTIONS = "lead swap use save heal teach field fly toss deposit withdraw box"


def _text(name: str, description: str = "") -> Parameter:
    return Parameter(name, str, description, default="")


def _choice(name: str, choices: str, default: str | None = None) -> Parameter:
    return Parameter(name, str, default=default, choices=tuple(choices.split()))


_ON_BATTLE = _choice("on_battle", "stop run auto", "stop")

_JOURNAL = (
    Tool("read_journal", "Your notes from earlier contexts, and a recap of the last actions. Read it first.", ""),
    Tool(
        "write_journal",
        "Replace your notes: goal, place, party, lessons. The next context has nothing else.",
        'content="Goal: ..."',
        (Parameter("content", str, verbatim=True),),
    ),
)

_CAPABILITIES: dict[type, Tool] = {
    Battling: Tool(
        "battle",
        "fight: a move (name or 1-4). auto: a whole routine battle; hands back in danger. run. "
        "switch: a Pokémon (name or number). item: a ball or item, on Pokémon target2. "
        "forget: a known move to make room for a new one, or none.",
        'action="fight", target="TACKLE"',
        (_choice("action", "fight auto run switch item forget"), _text("target"), _text("target2")),
    ),
    Talking: Tool(
        "talk",
        "Interact with what you face, or walk to target first. Returns the whole conversation; stops at any choice.",
        'target="23,25", answer="YES"',
        (
            _text("target", "A person, sign or item on the map, or x,y"),
            _text("answer", "Menu or YES/NO labels to pick, or a name to type; several with commas"),
        ),
    ),
    Shopping: Tool(
        "shop",
        "Buy or sell by name, or list the stock, in a shop or at a vending machine.",
        'item="POTION", qty=2',
        (_text("item"), Parameter("qty", int, default=1, limits=(1, 99)), _choice("action", "buy sell list", "buy")),
    ),
    Managing: Tool(
        "manage",
        "lead: a Pokémon. swap: two. use/teach: an item/TM, on Pokémon target2. save: in game. heal: at a Center. "
        "field: a move like CUT. fly: a town. toss/deposit/withdraw: qty of an item, or a Pokémon. box: a number.",
        'action="use", target="POTION", target2="1"',
        (
            _choice("action", _MANAGE_ACTIONS),
            _text("target"),
            _text("target2"),
            Parameter("qty", int, default=0, limits=(0, 99)),
        ),
    ),
}

_CONSOLE = (
    Tool("save_state", "Save a checkpoint.", 'slot="before-gym"', (Parameter("slot", str, default="quick"),)),
    Tool(
        "load_state",
        'Go back to a checkpoint. "list" lists them; "autosave" is automatic.',
        'slot="list"',
        (Parameter("slot", str, default="quick"),),
    ),
    Tool(
        "reset_game",
        "Power-cycle. Progress since the last in-game save is lost.",
        "confirm=true",
        (Parameter("confirm", bool, default=False),),
    ),
    Tool(
        "memory",
        "Read a hex dump, or write bytes if the server allows it.",
        'action="read", address="0xC000", length=16',
        (
            _choice("action", "read write", "read"),
            Parameter("address", str, "Like 0xC000"),
            Parameter("length", int, default=16, limits=(1, MAX_MEMORY_BYTES)),
            _text("values", "Like 0x0A 0xFF"),
        ),
    ),
    Tool(
        "metrics",
        "report: this run's figures. milestone: declare one by name. start, checkpoint, finalize: mark a stretch.",
        'action="milestone", name="Reached level 2"',
        (_choice("action", "report milestone start checkpoint finalize", "report"), _text("name")),
    ),
)

VISION_TOOLS = (
    Tool("screenshot", "Let the game settle and look. One grid square is one tile; you are at 0,0.", ""),
    Tool(
        "walk",
        "Walk exactly these tiles. Stops early at a wall, door, dialogue or battle, and tells how far each leg got.",
        'steps="up 5, right 3"',
        (Parameter("steps", str, 'Directions and tiles, like "up 5, right 3"'),),
    ),
    Tool(
        "raw_input",
        f"Press A B START SELECT UP DOWN LEFT RIGHT L R in order. {_SCRIPT}",
        'inputs="START DOWN*2 A"',
        (Parameter("inputs", str, 'Like "START DOWN*2 A"'),),
    ),
    Tool(
        "process_dialogue",
        "Read through a whole conversation or a battle's messages. Stops at a choice, giving its labels and cursor.",
        'choose="YES"',
        (_text("choose", "A label on the screen to pick first, like YES; or several in a row: FIGHT, TACKLE"),),
    ),
    *_JOURNAL,
)


def assisted_tools(profile: type[Profile], options: Options) -> tuple[Tool, ...]:
    screenshot = Parameter("screenshot", bool, default=options.images == "changed")
    tools = (
        Tool(
            "press",
            f"Press A B START SELECT UP DOWN LEFT RIGHT in order; each waits for text and animation. {_SCRIPT}",
            'buttons="DOWN*2 A"',
            (Parameter("buttons", str, 'Like "DOWN*2 A"'), screenshot),
        ),
        _walk(profile, screenshot),
        *_capabilities(profile),
        Tool(
            "wait",
            "Let the game run; 60 frames are a second.",
            "frames=120",
            (Parameter("frames", int, default=60, limits=(1, MAX_WAIT_FRAMES)),),
        ),
        Tool(
            "screen",
            "Look at the screen without playing.",
            'mode="both"',
            (
                _choice("mode", "image text both", "image" if screenshot.default else "text"),
                Parameter("scale", int, default=options.scale or DEFAULT_SCALE, limits=(1, MAX_SCALE)),
            ),
        ),
        Tool(
            "state",
            "Read the game's state without playing.",
            f'section="{profile.sections[0]}"',
            (Parameter("section", str, default=profile.sections[0], choices=profile.sections),),
        ),
        *_CONSOLE,
        *_JOURNAL,
    )
    return tuple(tool for tool in tools if not (options.strict and tool.name in _TAKEN_AWAY_BY_STRICT))


def _capabilities(profile: type[Profile]) -> Iterator[Tool]:
    for capability, tool in _CAPABILITIES.items():
        if issubclass(profile, capability):
            meets_battles = capability is Talking and issubclass(profile, Battling)
            yield replace(tool, parameters=(*tool.parameters, _ON_BATTLE)) if meets_battles else tool


def _walk(profile: type[Profile], screenshot: Parameter) -> Tool:
    description = 'Walk steps: "up 5, right 3".'
    if "map" in profile.sections:
        description += (
            ' Or a goal: "to 23,25", "to north edge", or "to" an exit, a person or a visited place. '
            'Join parts with ";". "push left 2" moves a boulder. '
            "Stops when blocked or when a battle or dialogue starts, and says why."
        )
    if issubclass(profile, Battling):
        description += " on_battle run or auto settles wild battles and goes on."
    parameters = (Parameter("path", str), screenshot, _ON_BATTLE)
    return Tool("walk", description, 'path="up 5, right 3"', parameters)
