"""Strategies as they are typed: a built-in name, or `my_bots.py:Bot` for one's own."""

from __future__ import annotations

import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from gotfive_solver._bots.dealer import Bot
from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import labelled, quoted, tr
from gotfive_solver._text.system import system_error
from gotfive_solver._text.words import unknown_word

_OWN = re.compile(r"(.+\.py)(?::(.*))?", re.IGNORECASE)


class OwnBots:
    def __init__(self) -> None:
        self._modules: dict[str, ModuleType] = {}

    def strategies(self, typed: str) -> list[str | Bot]:
        """Spaces may part them too, but not where they may be in a path."""
        found: list[str | Bot] = []
        for part in typed.split(","):
            own = _OWN.fullmatch(part.strip())
            found += [self._bot(own[1], own[2])] if own else part.lower().split()
        return found

    def _bot(self, file: str, name: str | None) -> Bot:
        if not name:
            raise InvalidInput(tr("name the bot too, as in {file}:Bot", file=file))
        with self.running():
            names = vars(self._module(file))
            if name not in names:
                classes = [key for key, value in names.items() if isinstance(value, type)]
                complaint = tr("{file} has nothing called {word}", file=file, word=quoted(name))
                raise InvalidInput(unknown_word(complaint, name, classes) if classes else complaint)
            bot: Bot = names[name]
            try:
                bot = bot() if callable(bot) else bot
            except TypeError as error:
                raise InvalidInput(labelled(file, error)) from None
        if isinstance(bot, str):
            raise InvalidInput(
                tr("the bot {name} needs the methods draw, ask and guess", name=name)
            )
        return bot

    def _module(self, file: str) -> ModuleType:
        path = Path(file).expanduser().resolve()
        if str(path) not in self._modules:
            spec = spec_from_file_location(f"_own_bots_{len(self._modules)}", path)
            if not (spec and spec.loader):
                raise InvalidInput(tr("{file} is not a Python file", file=file))
            module = self._modules[str(path)] = sys.modules[spec.name] = module_from_spec(spec)
            sys.path.append(str(path.parent))  # It may import the files beside it.
            try:
                spec.loader.exec_module(module)
            except SyntaxError as error:
                raise _fault(error.filename or file, error.lineno, error.msg) from None
            except OSError as error:
                cause = system_error(error)
                place = error.filename or file
                raise InvalidInput(labelled(place, cause)) from None
        return self._modules[str(path)]

    @contextmanager
    def running(self) -> Iterator[None]:
        """What a bot prints stays out of the results, and its faults are told by their line."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            if not (own := [frame for frame in frames if frame.filename in self._modules]):
                raise
            cause = f"{type(error).__name__}: {error}"
            raise _fault(own[-1].filename, own[-1].lineno, cause) from None


def _fault(file: str, line: int | None, cause: str) -> InvalidInput:
    return InvalidInput(
        tr("{file}, line {line}: {cause}", file=Path(file).name, line=line or 1, cause=cause)
    )
