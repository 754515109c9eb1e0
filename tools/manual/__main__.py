"""Writes the manual's pages that come from the code: `python -m tools.manual`."""

from __future__ import annotations

from pathlib import Path

from tools.manual.api import api_page
from tools.manual.options import options_page

_REFERENCE = Path(__file__).parents[2] / "docs" / "reference"
WRITERS = {_REFERENCE / "options.md": options_page, _REFERENCE / "api.md": api_page}

if __name__ == "__main__":
    for path, write in WRITERS.items():
        path.write_text(write(), encoding="utf-8", newline="\n")
