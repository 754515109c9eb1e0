"""Questions put to the player."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from gotfive_solver._analysis.diagnosis import SHOWN_REPAIRS, Contradiction, Repair
from gotfive_solver._cli.play.keyboard import Keyboard
from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_reasons import show_contradiction
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._file.line_words import spelt_out_verb
from gotfive_solver._file.notation import Notation
from gotfive_solver._record.colours import AmbiguousColour, colour_name, read_colour
from gotfive_solver._record.game import Game
from gotfive_solver._text.message import listed, quoted, tr
from gotfive_solver._text.words import whole_number

Reply = TypeVar("Reply")


class Dialogue:
    def __init__(self, screen: Screen, messages: Screen, keyboard: Keyboard) -> None:
        self.screen = screen
        self.messages = messages
        self.keyboard = keyboard

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        words = [self.screen.words(word) for word in completions]
        return self.keyboard.read(self.screen.words(prompt) + " ", words).strip()

    def refuse(self, error: GotFiveError) -> None:
        if isinstance(error, Contradiction):
            show_contradiction(self.messages, error)
            self.messages.say(tr("The line is refused."), "bold red")
        else:
            self.messages.say(tr("Refused: {cause}", cause=error.message), "red")

    def ask(self, question: str, understand: Callable[[str], Reply]) -> Reply:
        """A slip asks this one question again."""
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

    def notation(self, game: Game) -> Notation:
        def choose(doubt: AmbiguousColour) -> str:
            if not self.keyboard.interactive:
                raise doubt
            names = listed(map(colour_name, doubt.choices), either=True)
            reply = self.read(tr("Is {word} {names}?", word=quoted(doubt.word), names=names))
            colour = read_colour(game.deck, reply, self.screen.language) if reply else None
            if colour is None or colour not in doubt.choices:
                raise doubt
            return colour

        return Notation(game, self.screen.language, choose)

    def choose_repair(self, contradiction: Contradiction) -> Repair | None:
        """None drops the line."""
        show_contradiction(self.screen, contradiction)
        if not contradiction.repairs:
            return None
        question = tr("A number makes that repair and keeps your line; Enter drops the line:")
        return self.ask(question, lambda reply: _repair_numbered(contradiction, reply))


def _repair_numbered(contradiction: Contradiction, typed: str) -> Repair | None:
    if not typed or spelt_out_verb(typed) == "undo":
        return None
    shown = contradiction.repairs[:SHOWN_REPAIRS]
    number = whole_number(typed) or 0
    if not 1 <= number <= len(shown):
        expected = tr("a number from {low} to {high}", low=1, high=len(shown))
        raise InvalidInput(tr("expected {kind}, not {found}", kind=expected, found=quoted(typed)))
    return shown[number - 1]
