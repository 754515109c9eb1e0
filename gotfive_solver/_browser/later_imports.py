"""Lets an import wait for the archive that is downloaded after the first screen."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder

from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import tr


class LaterImports:
    """The last finder on `sys.meta_path`, so it hears only of modules that are not there yet."""

    def __init__(self, modules: Collection[str], unpack: Callable[[], bool]) -> None:
        self._modules, self._unpack = modules, unpack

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
