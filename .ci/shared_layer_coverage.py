"""Fails unless the tests ran 90% of the lines inside the shared Pokémon layer's functions.

Its argument is coverage's JSON report. Lines outside functions don't count: an import alone runs those.
"""

import json
import re
import sys
from pathlib import Path

LEAST = 0.9
SHARED = re.compile(r"games/pokemon/(?!gen\d/|gameboy/)")

files = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["files"]
run = total = 0
for path, report in files.items():
    for name, function in report["functions"].items():
        if name and SHARED.search(Path(path).as_posix()):
            run += function["summary"]["covered_lines"]
            total += function["summary"]["num_statements"]
            if function["missing_lines"]:
                print(f"Not run: {path}, {name}, lines {function['missing_lines']}")
print(f"The tests ran {run} of the {total} lines inside the shared layer's functions.")
if not total or run < LEAST * total:
    sys.exit(f"That is under {LEAST:.0%}. Add tests on the game in tests/support/paper_pokemon.")
