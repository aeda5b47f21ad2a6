import random

import pytest

from tests.fuzz.targets import TARGETS, run


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_meets_damaged_input_with_an_error_of_ours(name):
    chance = random.Random(name)
    for seed in TARGETS[name][1]():
        for _ in range(100):
            damaged = bytearray(seed)
            damaged[chance.randrange(len(seed))] = chance.randrange(256)
            run(name, bytes(damaged[: chance.choice([None, chance.randrange(len(seed))])]))
