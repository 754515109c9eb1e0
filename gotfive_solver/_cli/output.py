"""Standard output and error: exit codes, JSON, closed pipes, consoles that aren't UTF-8."""

from __future__ import annotations

import codecs
import errno
import io
import json
import os
import re
import sys
import unicodedata
from enum import IntEnum
from typing import Any

from gotfive_solver._errors import GotFiveError

_BEYOND_ASCII = re.compile("[^\x00-\x7f]")


class Status(IntEnum):
    """The program's exit codes."""

    DONE = 0
    NOT_SOLVABLE = 1
    INVALID = 2
    CONTRADICTION = 3
    TOO_LARGE = 4
    ENGINES_DISAGREE = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141


class ClosedPipe(BaseException):
    """Raised when the output's reader has gone, as after `| head`.

    It replaces BrokenPipeError, which typer and rich turn into exit code 1. Here, that code means
    "not solvable".
    """


def status_of(error: GotFiveError) -> Status:
    return Status[error.kind.replace("-", "_").upper()]


def is_closed_pipe(error: OSError) -> bool:
    # Windows reports a write to a closed pipe as an invalid argument.
    is_invalid_write = (
        sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    )
    return isinstance(error, BrokenPipeError) or is_invalid_write


def write_out(text: str) -> None:
    """Writes text that is meant for other programs to standard output, always in UTF-8."""
    if sys.stdout is None:
        raise ClosedPipe
    if sys.platform == "win32" and not sys.stdout.isatty():
        # An older PowerShell's `>` decodes by the console's code page. Escapes survive that.
        text = _BEYOND_ASCII.sub(lambda match: json.dumps(match[0])[1:-1], text)
    try:
        sys.stdout.flush()
        data = memoryview(text.encode())
        while data:
            data = data[sys.stdout.buffer.write(data) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        if is_closed_pipe(error):
            raise ClosedPipe from None
        raise


def drop_unwritable_output() -> None:
    """Sends a stream that can't be flushed to the null device.

    Otherwise Python would flush it again at exit, print an error, and exit with code 120.
    """
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def write_json(data: Any) -> None:
    write_out(json.dumps(data) + "\n")


_PLAINER = str.maketrans({"«": '"', "»": '"', "\u2019": "'", "œ": "oe", "•": "*", "█": "#"})


def _approximate(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_PLAINER))
    bare = "".join(character for character in text if not unicodedata.combining(character))
    return bare.encode("ascii", "replace").decode(), error.end


def tolerate_any_encoding() -> None:
    """Makes the output replace characters that the console lacks, instead of raising an error."""
    codecs.register_error("approximate", _approximate)
    # Windows gives a pipe or a file an old code page, which has no letters for many names.
    use_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if use_utf8 else None, errors="approximate")
