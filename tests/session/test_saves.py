import os
import random
import shutil

import pytest

import linkcable
from linkcable.files import zipped
from linkcable.games.demo import DEMO_GB
from linkcable.games.pokemon.gen1.saves import save_objection
from linkcable.games.pokemon.gen3.saves import save_objection as gen3_objection
from tests.support.playing import begun, demo_variant, ok, place, refusal, save_in_game
from tests.support.programs import linked
from tests.support.roms import real_rom


@pytest.fixture(scope="module")
def battery(tmp_path_factory):
    with begun(linkcable.open_session(data_dir=tmp_path_factory.mktemp("saved"))) as session:
        save_in_game(session)
        return (session.path / "game.sav").read_bytes()


@pytest.fixture
def rom(tmp_path):
    (tmp_path / "mes jeux é").mkdir()
    return shutil.copyfile(DEMO_GB, tmp_path / "mes jeux é" / "demo.gb")


def boots_with_a_save(session):
    return "saved game" in ok(session, "press", buttons="W180 START").text


@pytest.mark.parametrize(("name", "footer"), [("a.sav", 0), ("a.srm", 44), ("a.ram", 48)])
def test_a_save_is_imported_with_or_without_a_clock_footer(open_session, tmp_path, battery, name, footer):
    (tmp_path / name).write_bytes(battery + bytes(footer))
    assert boots_with_a_save(open_session(save=tmp_path / name))


@pytest.mark.parametrize("name", ["demo.sav", "demo.srm", "demo.gb.ram"])
def test_a_save_beside_the_rom_is_imported_and_its_folder_left_alone(open_session, rom, battery, name):
    rom.with_name(name).write_bytes(battery)
    with open_session(rom) as session:
        assert f"Imported the game save {name}" in ok(session, "state").text
        assert boots_with_a_save(session)
        ok(session, "talk", answer="no")
        ok(session, "walk", path="down 1")
        save_in_game(session)
    assert {path.name: path.read_bytes() for path in rom.parent.iterdir() if path != rom} == {name: battery}
    assert "Imported" not in ok(open_session(rom), "state").text


@pytest.mark.parametrize("option", ["fresh", "strict"])
def test_a_save_beside_the_rom_can_be_left_out(open_session, rom, battery, option):
    rom.with_suffix(".sav").write_bytes(battery)
    assert not boots_with_a_save(open_session(rom, **{option: True}))


def test_restarting_with_the_same_save_and_resume_does_not_undo_the_play_since(open_session, tmp_path, battery):
    (tmp_path / "a.sav").write_bytes(battery)
    with begun(open_session(save=tmp_path / "a.sav", resume=True)) as session:
        ok(session, "talk", answer="yes")
        ok(session, "walk", path="to Gull Island")
        reached = place(session)
    assert place(open_session(save=tmp_path / "a.sav", resume=True)) == reached


def test_a_save_that_has_changed_does_not_end_the_run_and_the_reply_says_how_to_import_it(
    open_session, tmp_path, battery
):
    (tmp_path / "a.sav").write_bytes(bytes(len(battery)))
    with begun(open_session(save=tmp_path / "a.sav", resume=True)) as session:
        ok(session, "walk", path="to Gull Island")
        reached = place(session)
    (tmp_path / "a.sav").write_bytes(battery)
    with open_session(save=tmp_path / "a.sav", resume=True) as session:
        assert "a.sav has changed, and was not imported" in ok(session, "state").text
        assert place(session) == reached
        assert not (session.path / "archive").exists()
    assert boots_with_a_save(open_session(save=tmp_path / "a.sav"))


def test_an_import_archives_the_save_that_it_replaces(open_session, tmp_path, battery):
    with begun(open_session()) as session:
        save_in_game(session)
    (tmp_path / "blank.sav").write_bytes(bytes(len(battery)))
    session = open_session(save=tmp_path / "blank.sav", resume=True)
    assert not boots_with_a_save(session)
    assert (session.path / "archive" / "0001" / "game.sav").read_bytes() == battery


def test_a_strict_run_starts_without_the_sessions_earlier_save(open_session):
    with begun(open_session()) as session:
        save_in_game(session)
    assert not boots_with_a_save(open_session(strict=True))


def test_a_damaged_save_is_refused(open_session, rom, battery):
    rom.with_suffix(".sav").write_bytes(battery[:1000])
    with pytest.raises(linkcable.LinkcableError, match=r"damaged .* 1,000 bytes"):
        open_session(save=rom.with_suffix(".sav"))
    assert "--fresh" in refusal(open_session(rom), "wait")


@pytest.mark.parametrize("where", ["capitals", "link", "link's target", "zip"])
def test_a_save_is_found_wherever_an_emulator_leaves_it(open_session, rom, tmp_path, battery, where):
    if where == "capitals":
        rom = rom.rename(rom.with_name("DEMO.GB"))
        rom.with_name("DEMO.SAV").write_bytes(battery)
    elif where == "zip":
        members = {"demo.gb": rom.read_bytes(), "demo.SAV": battery, "__MACOSX/._demo.SAV": b"x"}
        (rom := tmp_path / "game.zip").write_bytes(zipped(members, 1))
    else:
        link = linked(tmp_path / "link.gb", rom)
        (link if where == "link" else rom).with_suffix(".sav").write_bytes(battery)
        rom = link
    assert boots_with_a_save(open_session(rom))


def test_a_patch_beside_the_rom_is_named_as_not_applied(open_session, rom):
    rom.with_name("Demo.IPS").write_bytes(b"PATCHEOF")
    assert "The patch Demo.IPS is not applied" in ok(open_session(rom), "state").text


def test_a_rom_a_save_and_a_data_folder_whose_names_are_not_utf_8_work(command, tmp_path, battery):
    try:
        (folder := tmp_path / os.fsdecode(b"Pok\xe9mon")).mkdir()
    except (OSError, UnicodeError):
        pytest.skip("needs a file system that takes any bytes in a name")
    rom = demo_variant(folder / f"{folder.name}.gb")
    rom.with_suffix(".sav").write_bytes(battery)
    for told in ("Imported the game save Pok?mon.sav", "resumed"):
        with linkcable.open_session(
            rom, data_dir=folder, session_name="a", resume=True, ai_model=folder.name
        ) as session:
            assert told in ok(session, "wait").text
    assert not command("fork", "a", "b", "--data-dir", folder).code
    assert "Verified" in command("replay", "b", "--data-dir", folder).out


def import_notice(open_session, tmp_path, rom, data):
    (tmp_path / "given.sav").write_bytes(data)
    with open_session(rom, save=tmp_path / "given.sav") as session:
        return next(notice for notice in ok(session, "read_journal").notices if "Imported" in notice)


def test_a_save_that_cannot_be_any_games_is_imported_with_a_warning(open_session, tmp_path, battery):
    assert "wrong file" not in import_notice(open_session, tmp_path, None, battery)
    assert "look random" in import_notice(open_session, tmp_path, None, random.Random(1).randbytes(len(battery)))
    assert "it has 131,072 bytes" in import_notice(open_session, tmp_path, None, bytes(131_072))


def gen1_save(starter, happiness):
    data = bytearray(32768)
    data[0x29C3], data[0x271C] = starter, happiness
    data[0x3523] = ~(starter + happiness) & 0xFF
    return bytes(data)


def gen3_save(code, last_byte):
    sector = bytearray(4096)
    sector[0xAC], sector[0xF2B], sector[0xFF8:0xFFC] = code, last_byte, b"\x25\x20\x01\x08"
    return bytes(4096 * 3) + bytes(sector).ljust(4096 * 29, b"\xff")


@pytest.mark.parametrize(
    ("data", "edition", "told"),
    [
        (gen1_save(0xB1, 0), "Blue", None),
        (gen1_save(0x54, 0), "Yellow", None),
        (gen1_save(0, 90), "Yellow", None),
        (gen1_save(0xB1, 0), "Yellow", "a save of Red or Blue"),
        (gen1_save(0, 90), "Red", "a save of Yellow"),
        (gen3_save(7, 1)[:32768], "Yellow", "no saved game"),
        (gen3_save(7, 1), "Emerald", None),
        (gen3_save(1, 1), "Emerald", "FireRed"),
        (gen3_save(0, 0), "Emerald", "Ruby"),
        (gen1_save(0xB1, 0) * 4, "Emerald", "no saved game"),
    ],
    ids=range(10),
)
def test_pokemon_tells_its_own_saves_from_others(data, edition, told):
    objection = gen3_objection(data, is_emerald=True) if edition == "Emerald" else save_objection(data, edition)
    assert told in objection if told else objection is None


@pytest.mark.parametrize(("game", "told"), [("yellow", "a save of Red or Blue"), ("emerald", "no saved game")])
def test_reds_save_is_imported_into_another_game_with_a_warning(open_session, tmp_path, game, told):
    data = gen1_save(0xB1, 0) * (4 if game == "emerald" else 1)
    assert told in import_notice(open_session, tmp_path, real_rom(game), data)
