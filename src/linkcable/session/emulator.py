"""The emulator that a session's options ask for."""

from contextlib import ExitStack
from functools import partial

from linkcable.console.cartridge import Cartridge
from linkcable.console.factory import power_on
from linkcable.session.opening import PowerOn
from linkcable.session.setup import Setup


def connect(setup: Setup, resources: ExitStack) -> tuple[Cartridge, PowerOn]:
    assert setup.cartridge
    return setup.cartridge, partial(power_on, setup.cartridge, core=setup.options.core)
