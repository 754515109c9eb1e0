"""Standard output and error: exit codes, JSON, closed pipes, consoles that aren't UTF-8."""

from __future__ import annotations

import codecs
import io
import json
import sys
import unicodedata
from enum import IntEnum
from typing import Any

from gotfive_solver._errors import GotFiveError


class Status(IntEnum):
    DONE = 0
    NOT_SOLVABLE = 1
    INVALID = 2
    CONTRADICTION = 3
    TOO_LARGE = 4
    ENGINES_DISAGREE = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141


class ClosedPipe(BaseException):
    """Stands in for BrokenPipeError, which typer and rich turn into exit 1: "not solvable"."""


def status_of(error: GotFiveError) -> Status:
    return Status[error.to_dict()["error"].replace("-", "_").upper()]


def write_out(text: str) -> None:
    """Data for other programs, so always UTF-8."""
    try:
        sys.stdout.flush()
        data = memoryview(text.encode())
        while data:
            data = data[sys.stdout.buffer.write(data) :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise ClosedPipe from None


def write_json(data: Any) -> None:
    write_out(json.dumps(data) + "\n")


_PLAINER = str.maketrans({"«": '"', "»": '"', "\u2019": "'", "œ": "oe", "•": "*", "█": "#"})


def _approximate(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_PLAINER))
    bare = "".join(character for character in text if not unicodedata.combining(character))
    return bare.encode("ascii", "replace").decode(), error.end


def tolerate_any_encoding() -> None:
    """What a console can't show is spelt more plainly, not raised."""
    codecs.register_error("approximate", _approximate)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="approximate")
