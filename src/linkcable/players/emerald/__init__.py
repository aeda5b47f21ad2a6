"""Plays Pokémon Emerald to the Stone Badge with vision mode's six tools."""

from linkcable.players.emerald.player import Lost, Player
from linkcable.players.emerald.route import ROUTE

__all__ = ["ROUTE", "Lost", "Player"]
