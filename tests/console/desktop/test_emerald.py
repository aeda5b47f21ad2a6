import json
import subprocess
import sys
from pathlib import Path

from tests.support.mgba import Mgba
from tests.support.roms import real_rom

VISION_RUN = Path(__file__).parents[3] / "examples" / "vision_run.py"


def test_the_vision_player_sets_the_clock_through_desktop_mgba(tmp_path):
    with Mgba(tmp_path / "mgba", real_rom("emerald")) as mgba:
        flags = ["--until", "clock", "--data-dir", tmp_path, "--mgba-port", str(mgba.port)]
        output = subprocess.check_output([sys.executable, VISION_RUN, mgba.rom, *flags], text=True)
    assert "story: Clock" in json.loads(output.splitlines()[-1])["milestones"]
