"""Strategies as they are typed: a built-in name, or `my_bots.py:Bot` for one's own."""

from __future__ import annotations

import re
import sys
from contextlib import redirect_stdout
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from gotfive_solver._bots.dealer import Bot
from gotfive_solver._bots.failures import blame, defined_at
from gotfive_solver._bots.named import can_play
from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import labelled, quoted, tr
from gotfive_solver._text.system import system_error
from gotfive_solver._text.words import unknown_word

_OWN = re.compile(r"(.+\.py)(?::(.*))?", re.IGNORECASE)


def strategies_in(typed: str) -> list[str | Bot]:
    """Spaces may part them too, but not where they may be in a path."""
    found: list[str | Bot] = []
    modules: dict[Path, ModuleType] = {}
    with redirect_stdout(sys.stderr):  # What a bot prints stays out of the results.
        for part in typed.split(","):
            own = _OWN.fullmatch(part.strip())
            found += [_bot(own[1], own[2], modules)] if own else part.lower().split()
    return found


def _bot(file: str, name: str | None, modules: dict[Path, ModuleType]) -> Bot:
    if not name:
        raise InvalidInput(tr("name the bot too, as in {file}:Bot", file=file))
    path = Path(file).expanduser().resolve()
    if path not in modules:
        modules[path] = _imported(path, f"_own_bots_{len(modules)}", name)
    if name not in (names := vars(modules[path])):
        classes = [key for key, value in names.items() if isinstance(value, type)]
        complaint = tr("{file} has nothing called {word}", file=file, word=quoted(name))
        raise InvalidInput(unknown_word(complaint, name, classes) if classes else complaint)
    named = names[name]
    try:
        if can_play(bot := named() if callable(named) else named):
            return bot
    except BaseException as error:
        blame(name, error, named)
    cause = tr("the bot {name} needs the methods draw, ask and guess", name=name)
    raise InvalidInput(labelled(defined_at(named) if callable(named) else file, cause))


def _imported(path: Path, module_name: str, bot_name: str) -> ModuleType:
    spec = spec_from_file_location(module_name, path)
    if not (spec and spec.loader):
        raise InvalidInput(tr("{file} is not a Python file", file=path))
    try:
        path.open("rb").close()
    except OSError as error:
        raise InvalidInput(labelled(path, system_error(error))) from None
    module = sys.modules[module_name] = module_from_spec(spec)
    sys.path.append(str(path.parent))  # It may import the files beside it.
    try:
        spec.loader.exec_module(module)
    except BaseException as error:
        blame(bot_name, error)
    return module
