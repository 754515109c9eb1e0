"""Daily puzzles of both kinds: before 4 January 2027, and from then on. None may ever change."""

import json
from pathlib import Path

FROZEN = json.loads(Path(__file__).with_name("daily_puzzles.json").read_text())


def solution(day):
    """Of a day in the week of 21 December 2026."""
    return tuple(FROZEN[f"2026-12-{day}"]["solution"])
