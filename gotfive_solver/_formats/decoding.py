"""From a file's bytes to its text."""

from __future__ import annotations

from gotfive_solver._errors import InvalidInput
from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._text.message import tr

NOT_TEXT = tr("the file is not text in UTF-8, UTF-16 or Windows-1252")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 with its byte-order mark, or Windows-1252; Mac Roman if lines end in CR."""
    from ftfy import guess_bytes  # Slow to import, and not needed for what is text already.

    try:
        return guess_bytes(data)[0]
    except UnicodeDecodeError:
        raise InvalidInput(NOT_TEXT) from None


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InvalidInput(tr("the file is larger than the limit of 2 MB"))
