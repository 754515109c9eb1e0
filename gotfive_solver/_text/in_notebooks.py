"""The base of the classes that a notebook shows as words and tables."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar


class InNotebooks:
    """Gives a class the method that notebooks call to show an object.

    The HTML is made in `_present/notebook.py`, which is in a higher layer than these classes. So
    the package's `__init__.py` supplies the function that makes it.
    """

    _html_of: ClassVar[Callable[[object], str]]

    def _repr_html_(self) -> str:
        return InNotebooks._html_of(self)
