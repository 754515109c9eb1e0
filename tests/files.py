import json
import re
import sys
from hashlib import sha256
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


def digest_of(files):
    """Of the text of some game files, whatever their version."""
    return sha256(re.sub(r'"version": \d+', '"version": 1', files).encode()).hexdigest()[:16]
