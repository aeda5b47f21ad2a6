"""Answering whatever the game asks, by label."""

import datetime
import re

from linkcable.errors import WrongCall
from linkcable.games import names
from linkcable.games.pokemon.chores import field_moves
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.ports import ClockMenus
from linkcable.games.pokemon.prompts import Asks, Prompt

_MAX_ANSWERS, _MAX_CHARACTERS = 20, 400
_TIME = re.compile(r"([01]?[0-9]|2[0-3])(?:[:.]([0-5][0-9]))? ?(?:([ap])\.?m\.?)?")


def parse_answers(text: str, naming: bool) -> list[str]:
    """Split at commas. On the naming screen, all of the text is the name, commas included."""
    if len(text) > _MAX_CHARACTERS or text.count(",") >= _MAX_ANSWERS:
        raise WrongCall(f"Give at most {_MAX_ANSWERS} answers, in {_MAX_CHARACTERS} characters.")
    return [answer.strip() for answer in ([text] if naming else text.split(",")) if answer.strip()]


def is_label(text: str, prompt: Prompt) -> bool:
    return prompt.menu is not None and bool(names.exact(text, prompt.menu.labels))


def answer(game: PokemonGame, text: str) -> str:
    """Give one answer, and read on. `CANCEL` presses B once where no entry is called so; `CLOSE` leaves all menus."""
    prompt, menus = game.dialogue.prompt, game.menus
    menu, command = prompt.menu, "" if is_label(text, prompt) else text.lower()
    if prompt.asks is Asks.NAME:
        menus.type_name(text)
        return f'Typed the name "{text}".'
    if command == "close" and prompt.closes:
        menus.close()
        if prompt.asks is game.asks is Asks.OTHER:
            return "B doesn't leave this screen. Play it to its end with press."
    elif command in ("cancel", "back") and (menu.cancels if menu else prompt.closes):
        menus.cancel()
    elif command == "close" and prompt.is_yes_or_no:
        raise WrongCall(f"This question can't be closed. Answer {prompt.accept} or {prompt.decline}.")
    elif menu:
        menus.select(names.pick(text, menu.labels, "entry of this menu", numbered=True, notes=menu.notes))
    elif prompt.asks is Asks.TOWN:
        menus.pick_town(field_moves.find_town(game, text))
    elif prompt.asks is Asks.TIME and isinstance(menus, ClockMenus):
        menus.set_time(_parse_time(text))
    elif prompt.asks is Asks.QUANTITY:
        if not (text.isascii() and text.isdigit() and 1 <= int(text) <= prompt.limit):
            raise WrongCall(f"The game asks how many. Answer with a number from 1 to {prompt.limit}, or CANCEL.")
        menus.set_quantity(int(text))
    else:
        raise WrongCall(f'The game is asking nothing that "{text[:40]}" could answer.')
    return ""


def _parse_time(text: str) -> datetime.time:
    found = _TIME.fullmatch(text.lower())
    if not found or (found[3] and not 1 <= int(found[1]) <= 12):
        raise WrongCall(f'"{text[:40]}" is no time of day. Answer like "10:30", "22:30" or "10:30 pm".')
    hour = int(found[1]) % 12 + (12 if found[3] == "p" else 0) if found[3] else int(found[1])
    return datetime.time(hour, int(found[2] or 0))
