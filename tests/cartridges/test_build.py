import subprocess
import sys
from pathlib import Path

import pytest

from linkcable.games.demo import DEMO_GB, DEMO_GBA
from tests.support.programs import missing, need_program

SOURCE = Path(__file__).parents[2] / "cartridges" / "demo"


@pytest.mark.parametrize(
    ("cartridge", "compiler", "version"), [(DEMO_GB, "sdcc", " 4.2.0 "), (DEMO_GBA, "arm-none-eabi-gcc", " 12.2.1 ")]
)
def test_the_committed_cartridge_is_what_its_source_builds(tmp_path, cartridge, compiler, version):
    if version not in subprocess.check_output([need_program(compiler), "--version"], text=True):
        missing(f"needs {compiler}{version}(Debian 12's): another version gives other bytes")
    variables = [f"PYTHON={sys.executable}", f"BUILD={tmp_path}", f"OUT={tmp_path}"]
    subprocess.run([need_program("make"), "-s", "-C", SOURCE, *variables, cartridge.suffix[1:]], check=True)
    assert (tmp_path / cartridge.name).read_bytes() == cartridge.read_bytes()
