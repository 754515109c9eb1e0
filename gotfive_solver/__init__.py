"""A deduction assistant for the tabletop game Got Five!

Only the names in `__all__` are public, with the attributes that docs/reference/library.md lists. All else,
and every module whose name starts with an underscore, is internal and may change in any release.
"""

from types import FunctionType as _Function

import lazy_loader as _lazy_loader

__version__ = "1.3.0"

# Each name is loaded on first use, so that counting hands doesn't wait for ortools or numpy.
_load, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    """A public function checks its arguments, which the package's own calls don't need."""
    if isinstance(found := _load(name), _Function):
        from gotfive_solver._game.arguments import checks_arguments

        found = checks_arguments(found)
        found.__module__ = __name__  # Pickle looks for it there.
    globals()[name] = found
    return found
