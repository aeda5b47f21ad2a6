"""BEACON, our own demo game. Its source is in cartridges/demo."""

from pathlib import Path

DEMO_GB = Path(__file__).with_name("demo.gb")
DEMO_GBA = Path(__file__).with_name("demo.gba")
