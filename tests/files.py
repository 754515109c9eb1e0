import json
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
SHEETS = CASES / "sheets"
EXAMPLES = ROOT / "examples"
PROGRAM = [sys.executable, "-m", "gotfive_solver"]


def case(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))


def solo(*events, colours="gpbro", **more):
    return {"players": [{"name": "Ana", "colours": colours}], "events": list(events), **more}
