"""Where lines come from: a terminal with history and completion, or a pipe."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Protocol

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.decoding import decode


class Keyboard(Protocol):
    interactive: bool

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        """Raises EOFError at the end."""


class Pipe:
    interactive = False

    def __init__(self, on_error: Callable[[InvalidInput], None]) -> None:
        self._on_error = on_error
        self._lines = self._each_line()

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        if (line := next(self._lines, None)) is None:
            raise EOFError
        return line

    def _each_line(self) -> Iterator[str]:
        if sys.stdin is None:
            return
        chunks = iter(sys.stdin.buffer.readline, b"")
        first = next(chunks, b"")
        chunks = chain([first] if first else [], chunks)
        encoding = json.detect_encoding(first)
        if not encoding.startswith("utf-8"):
            # In UTF-16 a line doesn't end at the byte of a line feed, so it is all read first.
            yield from b"".join(chunks).decode(encoding, "replace").splitlines()
            return
        for chunk in chunks:
            try:
                yield from decode(chunk).removeprefix("\ufeff").splitlines()
            except InvalidInput as error:
                self._on_error(error)


class PlainTerminal(Pipe):
    """A person at the keys, with the output sent elsewhere: line editing would need both."""

    interactive = True

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        print(prompt, end="", file=sys.stderr, flush=True)
        return super().read(prompt)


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
