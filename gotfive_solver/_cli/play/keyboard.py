"""Where lines come from: a terminal with history and completion, or a pipe."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import Protocol

from gotfive_solver._errors import InvalidInput
from gotfive_solver._file.syntax import decode


class Keyboard(Protocol):
    interactive: bool

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        """Raises EOFError at the end."""


class Pipe:
    interactive = False

    def __init__(self, on_error: Callable[[InvalidInput], None]) -> None:
        self._on_error = on_error

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        while sys.stdin is not None and (line := sys.stdin.buffer.readline()):
            try:
                return decode(line)
            except InvalidInput as error:
                self._on_error(error)
        raise EOFError


class Terminal:
    interactive = True

    def __init__(self) -> None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.filters import Condition
        from prompt_toolkit.key_binding import KeyBindings

        keys = KeyBindings()
        self._session: PromptSession[str] = PromptSession(
            complete_while_typing=False, reserve_space_for_menu=0, key_bindings=keys
        )
        # Ctrl-C drops a half-typed line, and leaves the game only from an empty one.
        typing = Condition(lambda: bool(self._session.default_buffer.text))
        keys.add("c-c", filter=typing)(lambda event: event.current_buffer.reset())

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        from prompt_toolkit.completion import WordCompleter
        from prompt_toolkit.shortcuts import CompleteStyle

        return self._session.prompt(
            [("bold", prompt)],
            completer=WordCompleter(list(completions), ignore_case=True, WORD=True),
            complete_style=CompleteStyle.READLINE_LIKE,
        )
