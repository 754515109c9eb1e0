"""How much a workbook holds, from its markup, before any memory is set aside for it.

A small file can stand for a great deal: one far cell, a repeated row, a text that many cells share.
"""

from __future__ import annotations

import re
from collections.abc import Collection

_XLSX_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>]*+(?<!/)>')
_XLSX_SHARED = re.compile(rb' t="s"[^<>]*+><v>(\d{1,9})<')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)( [^<>]*+|/?)>")
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,18})')
_ODS_SPACES = re.compile(rb' text:c="(\d{1,18})')


def size_of(parts: Collection[bytes]) -> int:
    """Its cells up to the last that is filled, and the text that is written once for several."""
    texts = [text for part in parts for text in part.split(b"</si>")[:-1]]
    shared = (int(index) for part in parts for index in _XLSX_SHARED.findall(part))
    lengths = [len(_without_tags(text)) for text in texts]
    repeated = sum(lengths[index] for index in shared if index < len(lengths))
    return repeated + sum(_xlsx_area(part) + _ods_size(part) for part in parts)


def _without_tags(markup: bytes) -> bytes:
    return re.sub(rb"<[^<>]*+>", b"", markup)


def _xlsx_area(markup: bytes) -> int:
    cells = _XLSX_CELL.findall(markup)
    width = 0
    for letter in max((column for column, _ in cells), key=lambda c: (len(c), c), default=b""):
        width = 26 * width + letter - ord("A") + 1
    return width * max((int(row) for _, row in cells), default=0)


def _ods_size(markup: bytes) -> int:
    size = width = height = row = rows = column = 0
    pieces = _ODS_TAG.split(markup)
    for tag, attributes, content in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if tag == b"table":
            size, width, height, row = size + width * height, 0, 0, 0
        elif tag == b"table-row":
            row, rows, column = row + repeats, repeats, 0
        else:
            column += repeats
            if b"office:" in attributes:
                width, height = max(width, column), row
                length = len(_without_tags(content)) + sum(map(int, _ODS_SPACES.findall(content)))
                size += rows * repeats * length
    return size + width * height
