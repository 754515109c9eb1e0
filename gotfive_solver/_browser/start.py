"""What the worker calls once Pyodide is up."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from gotfive_solver._browser.later_imports import LaterImports

if TYPE_CHECKING:
    from gotfive_solver._browser.app import App
    from gotfive_solver._browser.storage import Database


def start(
    database: Database, unpack_later: Callable[[], bool], site: str, release: str, last_game: str
) -> App:
    later_modules = Path(__file__).with_name("later_modules.txt").read_text().split()
    sys.meta_path.append(LaterImports(frozenset(later_modules), unpack_later))
    # Importing makes many objects and no garbage, so looking for it would only slow the start.
    gc.disable()
    from gotfive_solver._browser.app import App

    gc.freeze()
    gc.enable()
    return App(database, site, release, last_game)
