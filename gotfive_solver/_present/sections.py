"""A titled table of words, for the terminal and the page alike."""

from __future__ import annotations

from typing import NamedTuple


class Section(NamedTuple):
    """`rows` starts with its header. `align` has "<" or ">" for each column."""

    title: str
    rows: list[list[object]]
    align: str
    remarks: list[str]
