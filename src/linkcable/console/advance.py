"""What every GBA has, whichever emulator runs it: its address space and its save chips."""

from linkcable.errors import ConsoleError, WrongCall

ROM_START = 0x0800_0000
SAVE_CHIP_SIZES = (0x200, 0x2000, 0x8000, 0x1_0000, 0x2_0000)
ERASED = b"\xff"

_WORK_RAM = (range(0x0200_0000, 0x0204_0000), range(0x0300_0000, 0x0300_8000))
_CLOCK_FOOTER_BYTES = 16


def check_writable(address: int, length: int) -> None:
    if not any(address in ram and address + length <= ram.stop for ram in _WORK_RAM):
        spans = " and ".join(f"0x{ram.start:08X}-0x{ram.stop - 1:08X}" for ram in _WORK_RAM)
        raise WrongCall(f"Can't write {length} bytes at 0x{address:08X}. Work RAM is {spans}.")


def save_chip(battery: bytes) -> bytes:
    """A save file's chip contents, without the clock footer that desktop mGBA appends."""
    for size in SAVE_CHIP_SIZES:
        if len(battery) in (size, size + _CLOCK_FOOTER_BYTES):
            return battery[:size]
    raise ConsoleError(
        f"The game save is damaged or not a GBA's: it has {len(battery):,} bytes, and a save has 512 bytes, or "
        "8, 32, 64 or 128 KB. Use another copy of it."
    )
