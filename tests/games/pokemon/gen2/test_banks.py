"""Crystal switches the bank of work RAM that holds the player's data out, many times a battle."""

from linkcable.console.buttons import Button

BANK_SWITCH, LAST_BYTE = 0xFF70, 0xDFFF


def test_the_status_is_true_while_its_bank_is_switched_out(start):
    hands, hidden = start("zephyr-badge"), 0
    console, profile = hands.session.console, hands.session.profile
    status = profile.status().rpartition("|")[0]
    hands.lure("RATTATA", 2)
    for _ in range(400):
        console.run(1, Button.NONE)
        if console.read(BANK_SWITCH, 1)[0] & 7 > 1:
            hidden += 1
            assert profile.status().startswith(status)
    assert hidden


def test_a_bank_that_is_switched_out_is_in_the_hash(start):
    hands = start("zephyr-badge")
    console = hands.session.console
    before = console.hash_after([])
    for address, value in (
        (BANK_SWITCH, 7),
        (LAST_BYTE, console.probe.read_bank(7, LAST_BYTE, 1)[0] ^ 1),
        (BANK_SWITCH, 1),
    ):
        hands.write(address, value)
    after = console.hash_after([])
    assert after[:16] == before[:16] and after[16:] != before[16:]
