from importlib.metadata import EntryPoint

import pytest

from linkcable.games import registry
from linkcable.games.generic import GenericProfile
from tests.support.playing import demo_variant, ok


class Plugged(GenericProfile):
    name = "plugged"

    @classmethod
    def recognises(cls, cartridge):
        return cartridge.title == "OTHER"

    def status(self):
        return "Plugged in"


@pytest.fixture
def installed(monkeypatch):
    points = [EntryPoint("x", value, registry.ENTRY_POINT_GROUP) for value in ("absent:Profile", f"{__name__}:Plugged")]
    monkeypatch.setattr(registry, "entry_points", lambda group: [point for point in points if point.group == group])
    registry.profiles.cache_clear()
    yield
    registry.profiles.cache_clear()


def test_another_package_adds_a_profile_and_a_broken_one_is_left_out(installed, open_session, tmp_path, caplog):
    assert ok(open_session(demo_variant(tmp_path / "other.gb")), "wait").status == "Plugged in"
    assert "absent:Profile" in caplog.text


def test_a_cartridge_that_fails_its_profiles_check_falls_back_and_says_so(open_session, tmp_path):
    session = open_session(demo_variant(tmp_path / "red.gb", "POKEMON RED", colour=False))
    assert "The generic profile is used, not pokemon-gen1" in ok(session, "wait").text
    assert "battle" not in session.tools
