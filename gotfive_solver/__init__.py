"""A deduction assistant for the tabletop game Got Five!

Read a game with `load_game`, then give it to a function such as `possible`, `advise` or `check`.

The public names are those in `__all__`, with the attributes and methods that their docstrings list.
Everything else is internal and may change in any release, including every module whose name starts
with an underscore.
"""

from types import FunctionType as _Function

import lazy_loader as _lazy_loader

from gotfive_solver._text.in_notebooks import InNotebooks as _InNotebooks

__version__ = "1.3.0"

# Each name is loaded on first use, so that counting hands doesn't wait for ortools or numpy.
_load, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    """Loads a public name. A function is wrapped so that it checks the types of its arguments."""
    if isinstance(found := _load(name), _Function):
        from gotfive_solver._game.arguments import checks_arguments

        found = checks_arguments(found)
        found.__module__ = __name__  # Pickle looks for it there.
    globals()[name] = found
    return found


def _html_of(result: object) -> str:
    from gotfive_solver._present.notebook import html_of

    return html_of(result)


_InNotebooks._html_of = _html_of
