"""The actions of `manage` for the clock and the Pokégear."""

import re

from linkcable.errors import WrongCall
from linkcable.games import names
from linkcable.games.pokemon.chores.trips import Trips
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.gen2.controls.gear import PHONE, RADIO
from linkcable.games.pokemon.gen2.controls.menus import Gen2Menus
from linkcable.games.pokemon.gen2.memory import TIMES_OF_DAY, WEEKDAYS, time_of_day

DESCRIPTION = 'wait: let qty hours pass, or until target, as "Friday 18:00". call: a contact. radio: a frequency.'

_DAY_MINUTES, _WEEK_MINUTES = 24 * 60, 7 * 24 * 60
_TIME = re.compile(r"([01]?[0-9]|2[0-3])(?::([0-5][0-9]))?")
_EXAMPLES = 'Right ones: manage("wait", qty=3), manage("wait", "night"), manage("wait", "Tuesday 10:00").'


def wait(game: PokemonGame, trips: Trips, until: str, _: str, hours: int) -> str:
    menus = _menus(game)
    if bool(until) == bool(hours):
        raise WrongCall(f"Give either the hours or a time to wait for. {_EXAMPLES}")
    minutes = 60 * hours or minutes_until(until, *menus.memory.time)
    if not minutes:
        return f"It is {game.state.clock} already."
    game.get_free()
    menus.let_time_pass(minutes)
    passed = f"{minutes // 60} h {minutes % 60} min passed"
    return f"{passed}. People come and go by the new time once you enter a map anew."


def minutes_until(text: str, day: int, hour: int, minute: int) -> int:
    """From this moment to the next that is of a weekday, a time or both. A weekday alone keeps the time of day."""
    wanted_day = wanted_time = None
    has_come = False
    now = hour * 60 + minute
    for word in text.lower().replace(",", " ").split():
        days = [at for at, name in enumerate(WEEKDAYS) if len(word) >= 3 and name.lower().startswith(word)]
        if days and wanted_day is None:
            wanted_day = days[0]
        elif word in TIMES_OF_DAY and wanted_time is None:
            wanted_time = 60 * TIMES_OF_DAY[word]
            has_come = word == time_of_day(hour)
        elif (time := _TIME.fullmatch(word)) and wanted_time is None:
            wanted_time = 60 * int(time[1]) + int(time[2] or 0)
        else:
            raise WrongCall(f'"{text[:40]}" is no weekday, 24-hour time, morning, day or night. {_EXAMPLES}')
    if has_come and wanted_day in (None, day):
        return 0
    ahead = 0 if wanted_time is None else wanted_time - now
    return ahead % _DAY_MINUTES if wanted_day is None else ((wanted_day - day) * _DAY_MINUTES + ahead) % _WEEK_MINUTES


def call(game: PokemonGame, trips: Trips, wanted: str, _: str, __: int) -> str:
    menus = _menus(game, PHONE)
    contacts = menus.gear.contacts
    if not wanted:
        return f"Contacts: {', '.join(contacts) or 'none'}."
    contact = names.pick(
        wanted.replace(".", " "), [name.replace(".", " ") for name in contacts], "contact", numbered=True
    )
    game.get_free()
    menus.call(contact)
    return ""


def radio(game: PokemonGame, trips: Trips, wanted: str, _: str, __: int) -> str:
    menus = _menus(game, RADIO)
    frequencies = list(menus.gear.frequencies)
    if not wanted:
        return f"Frequencies to try: {', '.join(frequencies)}."
    frequency = next((one for one in frequencies if wanted.strip().lstrip("0") in (one, one.removesuffix(".0"))), None)
    if frequency is None:
        raise WrongCall(f'Nothing is sent on "{wanted[:40]}". Try {", ".join(frequencies)}.')
    game.get_free()
    menus.tune_in(frequency)
    return f"The radio is tuned to {frequency}."


ACTIONS = {"wait": wait, "call": call, "radio": radio}


def _menus(game: PokemonGame, card: str = "") -> Gen2Menus:
    menus = game.menus
    assert isinstance(menus, Gen2Menus)
    if card and card not in menus.gear.cards:
        raise WrongCall(f"Your POKéGEAR has no {card} card." if menus.gear.cards else "You have no POKéGEAR yet.")
    return menus
