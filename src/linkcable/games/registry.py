"""Which profile plays a cartridge, and which scorer watches it."""

import logging
from functools import cache
from importlib.metadata import entry_points

from linkcable.console.cartridge import Cartridge
from linkcable.errors import CartridgeError
from linkcable.games.demo.profile import DemoProfile
from linkcable.games.pokemon.gen1.profile import Gen1Profile
from linkcable.games.pokemon.gen2.profile import Gen2Profile
from linkcable.games.pokemon.gen3.profile import Gen3Profile
from linkcable.games.profile import Profile, Scorer
from linkcable.games.unknown.profile import UnknownGameProfile
from linkcable.games.unknown.wrapped import WrappedProfile

ENTRY_POINT_GROUP = "linkcable.profiles"
FIRST_PROFILES = (Gen1Profile, DemoProfile, WrappedProfile, UnknownGameProfile)
"""The first release had these. A run of any other profile's game may have been begun without it."""

logger = logging.getLogger(__name__)


@cache
def profiles() -> tuple[type[Profile], ...]:
    """Those of other packages first, so that one can take a game over; the one that fits anything last."""
    return (*_installed(), Gen1Profile, Gen2Profile, Gen3Profile, DemoProfile, WrappedProfile, UnknownGameProfile)


def choose_profile(cartridge: Cartridge, name: str) -> tuple[type[Profile], str | None]:
    """The profile of that name, or for `auto` the best one; and why a better one can't be used, if so."""
    if name != "auto":
        return _named(cartridge, name), None
    profile = next(each for each in profiles() if each.recognises(cartridge))
    if objection := profile.objection(cartridge):
        return UnknownGameProfile, f"The generic profile is used, not {profile.name}: {objection}"
    return profile, None


def find_scorer(cartridge: Cartridge) -> type[Scorer] | None:
    """It depends on the cartridge alone, so that every mode and every replay is scored alike."""
    profile, _ = choose_profile(cartridge, "auto")
    return profile.scorer if profile.scorer and profile.scorer.recognises(cartridge) else None


def fast_text_address(cartridge: Cartridge) -> int | None:
    """The one byte that any profile may write."""
    return next((each.fast_text_address(cartridge) for each in profiles() if each.recognises(cartridge)), None)


def _named(cartridge: Cartridge, name: str) -> type[Profile]:
    profile = next((each for each in profiles() if each.name == name), None)
    if not profile:
        raise CartridgeError(f"No profile {name!r}. Choose auto, {', '.join(each.name for each in profiles())}.")
    objection = profile.objection(cartridge) if profile.recognises(cartridge) else "it is not one of its games"
    if objection:
        raise CartridgeError(f"The profile {name} can't play {cartridge.name}: {objection.rstrip('.')}. Use auto.")
    return profile


def _installed() -> list[type[Profile]]:
    found: list[type[Profile]] = []
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            profile = entry_point.load()
        except Exception as error:  # Another package's fault must not stop every other game.
            logger.warning("The profile %s can't be loaded: %r", entry_point.value, error)
            continue
        if isinstance(profile, type) and issubclass(profile, Profile):
            found.append(profile)
        else:
            logger.warning("%s is left out: it is no subclass of Profile.", entry_point.value)
    return found
