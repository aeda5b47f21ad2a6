"""Checks a session's options and the files that they name. It writes nothing."""

from contextlib import suppress
from dataclasses import dataclass, field

from linkcable.console.cartridge import Cartridge, System, load_cartridge
from linkcable.console.factory import check_emulator
from linkcable.console.saves import read_save
from linkcable.errors import LinkcableError, SessionError
from linkcable.games.charmap import load_charmap
from linkcable.games.demo import DEMO_GB
from linkcable.games.layouts import layout_of
from linkcable.games.profile import Profile
from linkcable.games.registry import FIRST_PROFILES, choose_profile
from linkcable.games.unknown.profile import UnknownGameProfile
from linkcable.session.options import Mode, Options
from linkcable.session.storage.folder import Folder
from linkcable.session.storage.manifest import manifest_for
from linkcable.session.storage.names import checked_name, default_name
from linkcable.session.storage.stored_run import StoredRun


@dataclass
class Setup:
    options: Options
    cartridge: Cartridge | None
    """None until desktop mGBA tells which one it has open."""
    mode: Mode
    profile: type[Profile] | None = None
    """None in vision mode."""
    charmap: dict[int, str] = field(default_factory=dict)
    notice: str | None = None
    is_unknown_to_vision: bool = False
    """Whether vision mode plays a game whose screen layout it doesn't know."""


def check_setup(options: Options) -> Setup:
    if options.session_name is not None:
        checked_name(options.session_name, "session", SessionError)
    cartridge = None if options.desktop and not options.rom else load_cartridge(options.rom or DEMO_GB)
    is_game_boy = cartridge and cartridge.system is not System.GBA
    setup = Setup(options, cartridge, options.mode or ("assisted" if is_game_boy else "vision"))
    if options.charmap:
        setup.charmap = load_charmap(options.charmap)
    if cartridge:
        _check_cartridge(setup, cartridge)
    if setup.mode == "assisted":
        _choose_profile(setup)
    elif cartridge:
        setup.is_unknown_to_vision = layout_of(cartridge) is None
    if cartridge and cartridge.warnings:
        setup.notice = " ".join(["The ROM file runs, with a warning.", *cartridge.warnings, setup.notice or ""])
    return setup


def _check_cartridge(setup: Setup, cartridge: Cartridge) -> None:
    options = setup.options
    if not options.desktop:
        check_emulator(cartridge, options.core)
    if options.charmap and cartridge.system is System.GBA:
        raise SessionError("--charmap reads the tiles of GB and GBC games only. On GBA, vision mode reads text.")
    if options.save:
        read_save(options.save, cartridge)
    manifest_for(Folder.named(options.session_name or default_name(cartridge), options.data_dir), cartridge)


def _choose_profile(setup: Setup) -> None:
    if setup.cartridge and not setup.options.desktop:
        setup.profile, setup.notice = choose_profile(setup.cartridge, setup.options.profile)
        _keep_older_profile(setup, setup.cartridge)
    elif setup.options.profile in ("auto", UnknownGameProfile.name):
        setup.profile = UnknownGameProfile
    else:
        raise SessionError("Desktop mGBA runs in real time, which only the generic profile can. Leave out --profile.")


def _keep_older_profile(setup: Setup, cartridge: Cartridge) -> None:
    """A run that was begun before its game had a profile goes on with the generic one, whose calls its player knows."""
    options, better = setup.options, setup.profile
    if not (options.resume and options.profile == "auto" and better) or better in FIRST_PROFILES:
        return
    folder = Folder.named(options.session_name or default_name(cartridge), options.data_dir)
    with suppress(LinkcableError):
        stored = StoredRun(folder.run, folder.states) if folder.has_run else None
        last = stored.conditions_after(len(stored.lines)) if stored and stored.lines else None
        if last and last.profile == UnknownGameProfile.name:
            setup.profile = UnknownGameProfile
            setup.notice = f"This run goes on with the generic profile. --profile {better.name} gives it more tools."
