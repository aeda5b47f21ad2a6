from pathlib import Path

import pytest

from linkcable.console.cartridge import MAX_CARTRIDGE_BYTES, System, identify, load_cartridge
from linkcable.console.saves import trim_save
from linkcable.errors import CartridgeError, ConsoleError
from linkcable.files import zipped
from linkcable.games.demo import DEMO_GB, DEMO_GBA

GB, GBA = DEMO_GB.read_bytes(), DEMO_GBA.read_bytes()


def test_a_zipped_rom_under_a_home_path_is_read(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    members = {
        "web/game.gba": GBA,
        "readme.txt": b"hi",
        "_nameless": b"",
        "Jeux/Démo.GBA": GBA,
        "__MACOSX/Jeux/._Démo.GBA": b"twin",
    }
    (tmp_path / "mon jeu é.zip").write_bytes(zipped(members, 1).replace(b"_nameless", bytes(9)))
    cartridge = load_cartridge(Path("~/mon jeu é.zip"))
    assert (cartridge.data, cartridge.system) == (GBA, System.GBA)


@pytest.mark.parametrize(
    ("members", "told"),
    [({"a.gb": GB, "b.gba": GBA}, "exactly one ROM"), ({"a.gba": bytes(MAX_CARTRIDGE_BYTES + 1)}, "is over")],
    ids=["two", "huge"],
)
def test_an_archive_without_one_plausible_rom_is_refused(tmp_path, members, told):
    (tmp_path / "roms.zip").write_bytes(zipped(members, 1))
    with pytest.raises(CartridgeError, match=told):
        load_cartridge(tmp_path / "roms.zip")


def test_an_archive_whose_rom_is_nameless_and_encrypted_is_refused(tmp_path):
    data = bytearray(zipped({"_nameless": GB}, 1).replace(b"_nameless", bytes(9)))
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    (tmp_path / "rom.zip").write_bytes(data)
    with pytest.raises(CartridgeError, match="Can't unpack"):
        load_cartridge(tmp_path / "rom.zip")


def test_a_folder_is_no_cartridge(tmp_path):
    with pytest.raises(CartridgeError, match="Can't read"):
        load_cartridge(tmp_path)


def test_a_known_gba_game_that_is_cut_short_is_refused():
    data = bytearray(GBA)
    data[0xAC:0xB0] = b"BPEE"
    data[0xBD] = -(sum(data[0xA0:0xBD]) + 0x19) & 0xFF
    with pytest.raises(CartridgeError, match="truncated"):
        identify(bytes(data))


@pytest.mark.parametrize("size", [131_072, 131_072 + 16, 139_264])
def test_a_flash_save_loses_its_footer(size):
    assert len(trim_save(bytes(size), identify(GBA + b"FLASH1M_V103"), "a.sav")) == 131_072


@pytest.mark.parametrize("size", [0, 65_536, 131_071])
def test_a_flash_save_that_is_cut_short_is_refused(size):
    with pytest.raises(ConsoleError, match="damaged"):
        trim_save(bytes(size), identify(GBA + b"FLASH1M_V103"), "a.sav")
