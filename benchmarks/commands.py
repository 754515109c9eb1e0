"""Times whole commands, against a Python process that only imports ortools' `cp_model`."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterator

from benchmarks.measure import EXAMPLES, PROGRAM, Row, at_most, bare_import, command, side_by_side

STATE, WIDEST = EXAMPLES / "state.json", EXAMPLES / "smallest.json"

# A child starts out with its parent's peak, so a small process must launch it.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / 1e6 * (1 if sys.platform == "darwin" else 1024))
"""


def rows() -> Iterator[Row]:
    for measure, work, most in [
        ("`--help`", command("--help"), 0.8),
        ("`possible`, mid-game", command("possible", STATE), 1.3),
        ("`possible`, with 4,368 hands left", command("possible", WIDEST), 1.5),
        ("`possible --engine count`", command("possible", STATE, "--engine", "count"), 0.55),
        ("`why`", command("why", STATE, 27), 3),
        ("`possible`, when no hand fits", command("possible", EXAMPLES / "slip.json", status=3), 3),
        ("`check`, solvable", command("check", EXAMPLES / "designer.json"), 3),
        (
            "`check`, finding the missing clues",
            command("check", EXAMPLES / "designer.json", "--after", 0, status=1),
            3,
        ),
        (
            "making 20 hard puzzles",
            command("generate", "--seed", 1, "--count", 20, "--difficulty", "hard"),
            40,
        ),
        ("`advise`, mid-game", command("advise", STATE), 2),
        ("`advise`, first turn", command("advise", STATE, "--after", 0), 2),
    ]:
        yield at_most(f"{measure} / the import", *side_by_side(work, bare_import), most)
    counting = [*PROGRAM, "possible", str(STATE), "--engine", "count"]
    megabytes = float(subprocess.check_output([sys.executable, "-c", _PEAK, *counting]))
    yield Row(
        "`possible --engine count`, peak memory", f"{megabytes:.0f} MB", "under 80", megabytes < 80
    )
