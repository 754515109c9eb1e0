"""Reprs that fit on a line or two, however large the object is."""

from __future__ import annotations

from reprlib import Repr

_SHORT = Repr()
_SHORT.maxstring, _SHORT.maxtuple, _SHORT.maxdict = 80, 5, 12


def brief(value: object) -> str:
    """A value's repr, with "..." in place of the rest of a long text or collection."""
    # reprlib goes by the name of the type, so it would not know a `Text` for a string.
    return _SHORT.repr(str(value) if isinstance(value, str) else value)


def short_repr(name: str, /, **shown: object) -> str:
    """Such as `<Review player='Ana' hands=1>`."""
    return f"<{name} {' '.join(f'{key}={brief(value)}' for key, value in shown.items())}>"
