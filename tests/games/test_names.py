import pytest

from linkcable.errors import WrongCall
from linkcable.games.names import pick

ITEMS = ["POKé BALL", "GREAT BALL", "POTION", "SUPER POTION", "S.S.TICKET", "NIDORAN♂", "NIDORAN♀", "OAK's PARCEL"]


@pytest.mark.parametrize(
    ("wanted", "index"),
    [("poke ball", 0), ("Pokéball", 0), ("great", 1), ("potion", 2), ("ss ticket", 4), ("nidoran f", 6), ("parcel", 7)],
)
def test_names_match_without_case_accents_or_punctuation(wanted, index):
    assert pick(wanted, ITEMS, "item") == index


def test_a_plural_matches():
    assert pick("pokeballs", ITEMS, "item") == 0


def test_a_part_that_fits_several_is_refused():
    with pytest.raises(WrongCall, match="fits POKé BALL, GREAT BALL"):
        pick("ball", ITEMS, "item")


def test_a_miss_lists_the_nearest_first():
    with pytest.raises(WrongCall, match="Nearest: POTION, "):
        pick("potoin", [*ITEMS, "ETHER"], "item")


def test_a_number_is_a_position_only_where_that_is_allowed():
    assert pick("2", ["BOX 2", "TACKLE"], "move", numbered=True) == 1
    assert pick("2", ["BOX 2", "TACKLE"], "move") == 0
    with pytest.raises(WrongCall, match="1 BOX 2, 2 TACKLE"):
        pick("3", ["BOX 2", "TACKLE"], "move", numbered=True)
