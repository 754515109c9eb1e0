"""Reading one cell of a spreadsheet: telling blanks, numbers, dates and failed formulas apart."""

from __future__ import annotations

import re

from gotfive_solver._formats.write_sheet import unescaped
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import folded

FREE_TEXT = ("note", "title")
NAMES = ("player", "card")
_BLANKS = {"", "-", "\u2013", "\u2014", "n/a"}
# As programs write them. In another letter case they may be names: Na, Nan.
_NULLS = {"NA", "NaN", "nan", "NULL", "null", "None", "none"}
_UNTICKED = {"false", "faux", "\u2610"}
_DECIMAL = re.compile(r"-?[0-9]{1,9}(?:[.,][0-9]+)?(?:[eE](?:\+?0?[0-9]|-[0-9]{2}))?")
_FORMATTED_NAME = re.compile(r"[0-9]+[.,]0+|[0-9](?:[.,][0-9]+)?E\+0[0-9]")
_ROUNDING_ERROR = 1e-9
FAILED_FORMULA = re.compile(r"#[A-Z][A-Z/0_ ]+[!?]|#(?i:N/[AD])|#NV|Err ?: ?\d{3}")
# As a spreadsheet shows `3-4` or `1:2`, once it has taken it for a date or a time.
_MONTH = (
    r"(?:jan|f[eé][bv]|mar|a[pv]r|ma[iy]|ju[nli]|aug|ao[uû]|sep|o[ck]t|nov|d[eé][cz])\w{0,2}\.?"
)
DATE = re.compile(
    rf"\d{{1,4}}([-/])\d\d?\1\d{{2,4}}( [\d:]+)?|\d\d?-{_MONTH}(-\d+)?|{_MONTH}-\d\d|\d+:\d\d:\d\d",
    re.IGNORECASE,
)
UNCALCULATED = "#UNCALCULATED!"
"""What a workbook's reader puts for a formula that has no result."""


def as_failure(shown: str) -> str:
    """For a cell that a workbook marks as an error, which is spelt in the author's language."""
    return shown if FAILED_FORMULA.fullmatch(shown) else "#ERROR!"


def why_it_failed(cell: str) -> str:
    if cell == UNCALCULATED:
        return tr("its formula was never calculated; recalculate the workbook, and save it")
    return tr("its formula gives {error}", error=cell)


def is_blank(cell: str) -> bool:
    return folded(cell) in _BLANKS or is_unticked(cell)


def is_unticked(cell: str) -> bool:
    return folded(cell) in _UNTICKED


def holds(key: str, cell: str) -> bool:
    if key in FREE_TEXT:
        return bool(cell)
    if key in NAMES:
        return folded(cell) not in _BLANKS and cell not in _NULLS
    return folded(cell) not in _BLANKS and folded(cell) not in map(str.lower, _NULLS)


def plain_name(cell: str) -> str:
    """A program that reads a column of numbers with gaps in it writes 1 back as 1.0."""
    return _plain_number(cell) if _FORMATTED_NAME.fullmatch(cell) else cell


def content(key: str, cell: str) -> str:
    if key in NAMES:
        return unescaped(plain_name(cell))
    return unescaped(cell) if key in FREE_TEXT else _plain_number(cell.removeprefix("'"))


def _plain_number(cell: str) -> str:
    if cell.isdigit() or not _DECIMAL.fullmatch(cell):
        return cell
    number = float(cell.replace(",", "."))
    return str(round(number)) if abs(number - round(number)) < _ROUNDING_ERROR else cell
