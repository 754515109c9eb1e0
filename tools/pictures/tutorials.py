"""Reads a tutorial's code blocks, and does to the reader's files what the tutorial says.

The sentence before a block says what to do with it:

    Save this as `FILE`:
    Add this to the end of `FILE`:
    In `FILE`, replace the line `LINE` with this one:

Any other block must hold commands. A `console` block shows them with their output. An `sh` block
holds those whose output is not shown, such as a server.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
TUTORIALS = ROOT / "docs" / "tutorials"
_BLOCK = re.compile(r"(.*?)^```(\w*)\n(.*?)^```$", re.M | re.S)


@dataclass(frozen=True)
class Command:
    """A command that the reader types. `shown` is its output, or None if the page shows none."""

    words: list[str]
    shown: str | None = None


def follow(text: str, folder: Path) -> Iterator[Command]:
    """Go through a tutorial in order: write its files in the folder, and yield its commands."""
    if re.search(r"^(?:[ \t>]+```|~~~)", text, re.M):
        raise ValueError("a block must be fenced by ``` at the start of a line")
    for before, language, block in _BLOCK.findall(text):
        lead = " ".join(before.split())
        if found := re.search(r"[Ss]ave this as `([^`]+)`:$", lead):
            (folder / found[1]).write_text(block, encoding="utf-8")
        elif found := re.search(r"[Aa]dd this to the end of `([^`]+)`:$", lead):
            path = folder / found[1]
            path.write_text(path.read_text(encoding="utf-8") + block, encoding="utf-8")
        elif found := re.search(r"In `([^`]+)`, replace the line `([^`]+)` with this one:$", lead):
            path = folder / found[1]
            lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
            lines[lines.index(f"{found[2]}\n")] = block
            path.write_text("".join(lines), encoding="utf-8")
        elif language == "console" and block.startswith("$ "):
            for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
                typed, _, shown = example.partition("\n")
                yield Command(shlex.split(typed), shown)
        elif language == "sh":
            yield from (Command(shlex.split(line)) for line in block.splitlines())
        else:
            raise ValueError(f"the tutorial doesn't say what to do with this block:\n{block}")
