import shutil

import pytest

import linkcable
from linkcable.games.demo import DEMO_GB
from tests.support.playing import begun, ok, place, refusal, save_in_game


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
