"""A deduction assistant for the tabletop game Got Five!

Only the names in `__all__` are public, with the attributes that docs/library.md lists. All else,
and every module whose name starts with an underscore, is internal and may change in any release.
"""

import lazy_loader as _lazy_loader

__version__ = "1.3.0"

# Each name is loaded on first use, so that counting hands doesn't wait for ortools or numpy.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
