"""Where lines come from: a terminal with history and completion, or a pipe."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Iterator, Sequence
from typing import TextIO

from gotfive_solver._formats.decoding import decode


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    # Windows calls NUL a terminal too, but Python opens only a real console as other than a file.
    raw = getattr(stream.buffer, "raw", stream.buffer)
    return sys.platform != "win32" or not isinstance(raw, io.FileIO)


class Pipe:
    """Reads plain lines from standard input, with no line editing.

    `interactive` means that a person is typing while the output goes elsewhere. Line editing needs
    a terminal for both.
    """

    def __init__(self, *, interactive: bool) -> None:
        self.interactive = interactive
        self._lines = self._each_line()

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        if self.interactive:
            print(prompt, end="", file=sys.stderr, flush=True)
        if (line := next(self._lines, None)) is None:
            raise EOFError
        return line

    def _each_line(self) -> Iterator[str]:
        if sys.stdin is None:
            return
        for line in sys.stdin.buffer:
            if (encoding := json.detect_encoding(line)).startswith("utf-8"):
                text = decode(line)
            else:
                # In UTF-16 a line doesn't end at the byte of a line feed, so it is all read first.
                text = (line + sys.stdin.buffer.read()).decode(encoding, "replace")
            yield from io.StringIO(text.removeprefix("\ufeff"), newline=None)


class Terminal:
    """Reads lines from a person, with editing, history and completion."""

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
