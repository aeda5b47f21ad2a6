"""The tools of a Pokémon game, as a model sees them. Every byte here is paid for at every turn."""

from collections.abc import Sequence
from dataclasses import replace

from linkcable.games import standard_tools as standard
from linkcable.tools import Parameter, Tool, choice, optional_text

_ON_BATTLE = choice("on_battle", "stop run auto all finish", "stop")
_WALK = standard.walk_tool(has_map=True, has_battles=False)
_MANAGE_ACTIONS = "lead swap use save heal teach field fly toss deposit withdraw box release train seek"

TOOLS: tuple[Tool, ...] = (
    replace(
        _WALK,
        description=_WALK.description.replace("a battle or dialogue starts", "a battle or a choice comes up")
        + " on_battle run or auto settles wild battles and goes on; "
        "all fights trainers too; finish does so whatever the danger.",
    ).with_parameter(_ON_BATTLE),
    replace(
        standard.BATTLE,
        description="fight: a move (name or 1-4). auto: the whole battle; hands back in danger, unless target is "
        '"finish". run. switch: a Pokémon (name or number). item: a ball or item, on Pokémon target2. '
        "forget: a known move to make room for a new one, or none.",
    ),
    replace(standard.TALK, parameters=(*standard.TALK.parameters, _ON_BATTLE)).with_parameter(
        optional_text("target", 'A person, sign or item on the map, or x,y; several with ";", or "every" and a name')
    ),
    standard.SHOP.with_parameter(optional_text("item", 'One, or a list with counts: "3 potion, 2 antidote"')),
    replace(
        standard.MANAGE,
        description=standard.MANAGE.description + " release: a boxed Pokémon. "
        "train: a Pokémon to level qty in the nearest grass, with help and healing. "
        "seek: pace until a species appears.",
    )
    .with_parameter(choice("action", _MANAGE_ACTIONS))
    .with_parameter(Parameter("qty", int, default=0, limits=(0, 100))),
)


def pokemon_tools(added_actions: Sequence[str], added_description: str, *, doubles: bool) -> tuple[Tool, ...]:
    """`TOOLS`, with what only some generations have."""
    walk, battle, talk, shop, manage = TOOLS
    if doubles:
        battle = replace(
            battle, description=battle.description.replace("1-4).", "1-4), at foe target2 if there are two.")
        )
    if added_actions:
        manage = replace(manage, description=f"{manage.description} {added_description}")
        manage = manage.with_parameter(choice("action", " ".join([_MANAGE_ACTIONS, *added_actions])))
    return walk, battle, talk, shop, manage
