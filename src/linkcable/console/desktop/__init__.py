"""Desktop mGBA, through a Lua script that listens on a socket."""

from linkcable.console.desktop.console import DesktopConsole
from linkcable.console.desktop.link import SCRIPT

__all__ = ["SCRIPT", "DesktopConsole"]
