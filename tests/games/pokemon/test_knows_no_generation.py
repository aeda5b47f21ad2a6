"""The shared layer holds no address, no text of a game and no check of the edition."""

import ast
import re
from pathlib import Path

import pytest

import linkcable.games.pokemon

LAYER = Path(linkcable.games.pokemon.__file__).parent
SHARED = [
    path for path in sorted(LAYER.rglob("*.py")) if not re.match(r"gen\d|gameboy", path.relative_to(LAYER).parts[0])
]

OUR_CAPITALS = {"HP", "PP", "TM", "HM", "PC", "ID", "FNT", "EXP", "CANCEL", "CLOSE"}
"""Abbreviations in our own replies, and the two answers that `talk` takes in any game."""
EXAMPLE_CALLS = ('talk("nurse", "YES")',)
"""Shown to the model, and never compared with what a game says."""
LARGEST_NUMBER = 999
EDITION = re.compile(
    r"(?<![a-z])(red|blue|yellow|gold|silver|crystal|ruby|sapphire|emerald|firered|leafgreen|kanto|johto|hoenn"
    r"|edition|gen ?\d)(?![a-z])",
    re.IGNORECASE,
)


def violations(source):
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if not isinstance(node, ast.Constant):
            names = (value for _, value in ast.iter_fields(node) if isinstance(value, str))
            yield from (name for name in names if EDITION.search(re.sub(r"(?<=[a-z\d])(?=[A-Z])", " ", name)))
            if isinstance(node, ast.Compare):
                yield from map(ast.unparse, filter(_is_a_games_text, ast.walk(node)))
        elif isinstance(node.value, bytes):
            yield ast.unparse(node)
        elif isinstance(node.value, int):
            written = source.splitlines()[node.lineno - 1].encode()[node.col_offset : node.end_col_offset].decode()
            if node.value > LARGEST_NUMBER or written.lower().startswith("0x"):
                yield written
        elif isinstance(node.value, str) and node not in docstrings:
            text = re.sub("|".join(map(re.escape, EXAMPLE_CALLS)), "", node.value)
            yield from (word for word in re.findall(r"[A-Z]{2,}", text) if word not in OUR_CAPITALS)
            yield from EDITION.findall(text)


def _is_a_games_text(node):
    return isinstance(node, ast.Attribute) and node.attr in ("text", "title", "screen_lines")


def test_the_shared_layer_is_clean():
    assert LAYER / "chores" / "shopping.py" in SHARED
    found = {path.name: list(violations(path.read_text(encoding="utf-8"))) for path in SHARED}
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("money = read(0xD347)", "0xD347"),
        ("money = read(54087)", "54087"),
        ("is_ball = item.id == 0x04", "0x04"),
        ("end = b'P'", "b'P'"),
        ("menus.choose('BUY')", "BUY"),
        ("hint = f'{name}: YES'", "YES"),
        ("done = 'fainted' in message.text", "message.text"),
        ("late = name == 'Yellow'", "Yellow"),
        ("late = rom.is_yellow", "is_yellow"),
        ("from linkcable.games.pokemon.gen1 import memory", "linkcable.games.pokemon.gen1"),
        ("old = isinstance(state, Gen1Memory)", "Gen1Memory"),
    ],
)
def test_a_planted_fault_is_found(source, fault):
    assert list(violations(source)) == [fault]
