"""Reading the player's lines in a terminal, and asking the player questions."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from string import ascii_lowercase
from typing import TypeVar

from gotfive_solver._analysis.diagnosis import SHOWN_REPAIRS, Contradiction
from gotfive_solver._cli import context
from gotfive_solver._cli.play.keyboard import Pipe, Terminal, is_terminal
from gotfive_solver._cli.show_reasons import show_contradiction
from gotfive_solver._cli.show_sheet import show_rack
from gotfive_solver._editing.prompts import Prompt
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.line_words import spelt_out_verb
from gotfive_solver._game.view import redacted
from gotfive_solver._table.table import ClashPrompt
from gotfive_solver._text.message import expected, listed, tr
from gotfive_solver._text.words import YES_OR_NO, folded

Reply = TypeVar("Reply")


class Dialogue:
    """Reads lines from a keyboard, a paste or a pipe, asks questions, and reports refused lines."""

    def __init__(self) -> None:
        self.screen, self.messages = context.screen(), context.screen(stderr=True)
        keys, shown = map(is_terminal, (sys.stdin, sys.stdout))
        self.keyboard = Terminal() if keys and shown else Pipe(interactive=keys)
        self.refusals = 0
        """How many lines were refused, and not then kept or repaired."""
        self._ahead: deque[str] = deque()
        self._is_pasted = False

    @property
    def can_ask(self) -> bool:
        """Whether a person can answer a question: not in a pipe, or a paste of several lines."""
        return self.keyboard.interactive and not self._is_pasted

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        if not self._ahead:
            words = [self.screen.words(word) for word in completions]
            typed = self.keyboard.read(self.screen.words(prompt) + " ", words)
            self._ahead.extend(typed.rstrip().split("\n"))
            self._is_pasted = len(self._ahead) > 1
        return self._ahead.popleft().strip()

    def peek(self) -> str:
        """The next line of a pipe or a paste, which is left to be read."""
        if not (self._ahead or self.keyboard.interactive):
            with suppress(EOFError):
                self._ahead.append(self.read(""))
        return self._ahead[0] if self._ahead else ""

    def refuse(self, error: GotFiveError) -> None:
        self.refusals += 1
        if isinstance(error, Contradiction):
            show_contradiction(self.messages, error)
            self.messages.say(tr("The line is refused."), "bold red")
        else:
            self.messages.say(tr("Refused: {cause}", cause=error.message), "red")

    def ask(self, question: str, understand: Callable[[str], Reply]) -> Reply:
        """Asks until `understand` accepts the reply."""
        while True:
            try:
                reply = self.read(question)
                if spelt_out_verb(reply) == "quit":
                    raise EOFError
                if spelt_out_verb(reply) != "help":
                    return understand(reply)
                self.screen.say(tr("Answer this question first, or leave with `quit`."))
            except GotFiveError as error:
                self.refuse(error)

    def confirm(self, question: str) -> bool:
        keys = {word: word for word in YES_OR_NO}
        return YES_OR_NO.get(self.ask(question, partial(_key_for, keys, "y/n")) or "", False)

    def choose(self, prompt: Prompt) -> str | None:
        """The key of the player's reply, or None to drop the line."""
        if isinstance(prompt, ClashPrompt):
            return self._choose_repair(prompt)
        screen = self.screen
        screen.say(prompt.title, "bold yellow")
        screen.bullets(prompt.lines)
        if len(prompt.options) == 1 and not prompt.tiles:
            (only,) = prompt.options
            return only.key if self.confirm(tr("{choice} (y/n):", choice=only.label)) else None
        # Where a number would be a tile, the options go by letters.
        labels = ascii_lowercase if prompt.tiles else map(str, range(1, len(prompt.options) + 1))
        options = dict(zip(labels, prompt.options, strict=False))
        for label, option in options.items():
            screen.say(option.label, lead=f"  {label}. ")
            if option.game is not None:
                show_rack(screen, redacted(option.game))
        keys = {str(tile): str(tile) for tile in prompt.tiles}
        keys |= {folded(screen.words(option.label)): option.key for option in prompt.options}
        keys |= {label: option.key for label, option in options.items()}
        question = (
            tr("Its number; Enter drops the line:")
            if prompt.tiles
            else tr("Which? Enter drops the line:")
        )
        choices = [tr("a tile that could be there")] * bool(prompt.tiles) + [*options]
        return self.ask(question, partial(_key_for, keys, listed(choices, either=True)))

    def _choose_repair(self, prompt: ClashPrompt) -> str | None:
        *repairs, keep = prompt.options
        show_contradiction(self.screen, prompt.clash)
        keys = {option.key: option.key for option in repairs} | {"keep": keep.key, "repair": ""}
        question, choices = (
            tr("`keep` keeps your line as it is; Enter drops the line:"),
            tr("`keep`"),
        )
        if repairs:
            question = tr("A repair's number, `keep` for none, or Enter drops the line:")
            choices = tr("a number from {low} to {high}", low=1, high=len(repairs))
        if len(repairs) > SHOWN_REPAIRS:
            self.screen.say(tr("`repair` lists all {n}.", n=len(repairs)), "dim")
        while (key := self.ask(question, partial(_key_for, keys, choices))) == "":
            self.screen.numbered([option.label for option in repairs])
        return key


def _key_for(keys: Mapping[str, str], choices: str, typed: str) -> str | None:
    verb = spelt_out_verb(typed)
    if not typed or verb == "undo":
        return None
    first, _, rest = typed.partition(" ")
    word = rest.strip() if rest and spelt_out_verb(first) == "repair" else verb or folded(typed)
    if word not in keys:
        raise InvalidInput(expected(choices, typed))
    return keys[word]
