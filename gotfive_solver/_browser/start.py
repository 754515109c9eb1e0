"""Starting the phone app. The browser's web worker calls `start` once Pyodide has loaded."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import TYPE_CHECKING

from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import tr

if TYPE_CHECKING:
    from gotfive_solver._browser.app import App
    from gotfive_solver._browser.storage import Database


class LaterImports:
    """An import hook for the modules that are downloaded after the start, in a second archive.

    Importing one waits until that archive is unpacked. The hook is last in `sys.meta_path`, so it
    is asked only for modules that were not found.
    """

    def __init__(self, unpack: Callable[[], bool]) -> None:
        self._modules = Path(__file__).with_name("later_modules.txt").read_text().split()
        self._unpack = unpack

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        if not self._unpack():
            raise InvalidInput(
                tr("this part of the app could not be downloaded; check the connection, and retry")
            )
        invalidate_caches()
        return PathFinder.find_spec(name, path)


def start(
    database: Database, unpack_later: Callable[[], bool], site: str, release: str, last_game: str
) -> App:
    sys.meta_path.append(LaterImports(unpack_later))
    # Importing makes many objects and no garbage, so looking for it would only slow the start.
    gc.disable()
    from gotfive_solver._browser.app import App

    gc.freeze()
    gc.enable()
    return App(database, site, release, last_game)
