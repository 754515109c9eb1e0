"""Running a user's Python file, to get the bot or the kind of clue named as `FILE.py:Name`."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from gotfive_solver._cli import context
from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import labelled, quoted, tr
from gotfive_solver._text.system import system_error
from gotfive_solver._text.words import unknown_word

FILE_AND_NAME = re.compile(r"(.+\.py)(?::(.*))?", re.IGNORECASE)

_modules: dict[Path, ModuleType] = {}
"""A file runs once, so a bot and a kind of clue from the same file know each other."""


def named_in(file: str, name: str, fail: Callable[[BaseException], NoReturn]) -> Any:
    """`fail` is given whatever the file raises as it runs."""
    path = Path(file).expanduser().resolve()
    if name not in (names := vars(_modules.get(path) or _run(path, fail))):
        classes = [key for key, value in names.items() if isinstance(value, type)]
        complaint = tr("{file} has nothing called {word}", file=file, word=quoted(name))
        raise InvalidInput(unknown_word(complaint, name, classes) if classes else complaint)
    return names[name]


def _run(path: Path, fail: Callable[[BaseException], NoReturn]) -> ModuleType:
    context.note_input(path)
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InvalidInput(labelled(path, system_error(error))) from None
    # A worker that loads the same files gives them the same names, by which pickle finds a class.
    module = _modules[path] = ModuleType(f"_own_code_{len(_modules)}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    sys.path.append(str(path.parent))  # It may import the files beside it.
    try:
        with redirect_stdout(sys.stderr):  # What it prints stays out of the results.
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        fail(error)
    return module


def forget_files() -> None:
    """The next command in this process starts afresh."""
    for path, module in _modules.items():
        sys.modules.pop(module.__name__, None)
        with suppress(ValueError):
            del sys.path[-1 - sys.path[::-1].index(str(path.parent))]
    _modules.clear()
