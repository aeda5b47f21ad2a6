"""Cartridges, buttons, and the emulators behind one protocol."""
