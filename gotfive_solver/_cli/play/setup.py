"""The questions that set up a new game in a terminal: the players, colours, racks and centre.

A reply is read as the rest of an ordinary line: `gpbro` becomes `colours gpbro`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from gotfive_solver._editing.edits import lacks_centre
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.line_words import Line, names_in, split_line
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import SOLE_PLAYER, colour_order
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import tr

_SET_UP_VERBS = ("players", "colours", "tiles", "centre", "rule", "level", "entries")


class SetUpQuestion(NamedTuple):
    """A question, with the verb (and the player) that make its reply a whole line."""

    prompt: str
    verb: str
    player: str | None = None


class _Passed(NamedTuple):
    """A question that was answered or skipped, and how many undo steps the table then had."""

    question: SetUpQuestion
    steps_done: int
    is_skipped: bool


class SetUp:
    """Decides which question of the set-up comes next.

    The player's colours are asked for whenever they are missing, and the rest only in a new game.
    """

    def __init__(self, table: Table, *, is_new: bool) -> None:
        self.table, self.asks_for_all = table, is_new
        self._passed: list[_Passed] = []

    def due(self) -> SetUpQuestion | None:
        self._passed = [each for each in self._passed if each.steps_done <= self.table.steps_done]
        passed = {(each.question.verb, each.question.player) for each in self._passed}
        for question in _missing(self.table.game):
            is_open = self.asks_for_all and (question.verb, question.player) not in passed
            if is_open or question.verb == "colours":
                return question
        self.asks_for_all, self._passed = False, []
        return None

    def note_passed(self, question: SetUpQuestion, *, is_skipped: bool) -> None:
        self._passed.append(_Passed(question, self.table.steps_done, is_skipped))

    def unskip(self) -> bool:
        """Asks the last question again if it was skipped, which left no step to undo."""
        last = self._passed[-1] if self._passed else None
        if not (last and last.is_skipped and last.steps_done == self.table.steps_done):
            return False
        self._passed.pop()
        return True


def line_or_reply(
    game: Game, question: SetUpQuestion, typed: str, reads: Callable[[Line], bool]
) -> tuple[Line | None, bool]:
    """The typed text as a line, and whether it was a reply to the question.

    A whole line, such as `centre 6 12 18 24 35`, is accepted at any question.
    """
    with suppress(InvalidInput):
        if (line := split_line(game, typed)) is None:
            return None, False
        is_initial = len(line.word) == 1 and not re.search(r"\d", typed)
        is_a_number = typed.isdigit() and question.verb != "colours"
        if line.verb in _SET_UP_VERBS or (not (is_initial or is_a_number) and reads(line)):
            return line, False
    reply = split_line(game, f"{question.verb} {typed}")
    assert reply is not None
    if question.verb == "players" and any(map(str.isdigit, names_in(reply.rest))):
        raise InvalidInput(tr("give their names, such as `Ana Ben`"))
    return reply._replace(name=question.player), True


def _missing(game: Game) -> Iterator[SetUpQuestion]:
    if colour_order(game, game.player()) is None:
        if game.names == (SOLE_PLAYER,):
            yield SetUpQuestion(tr("Players in turn order, you first:"), "players")
        yield SetUpQuestion(tr("Your colours from the - end (like gpbro):"), "colours")
    if game.events:
        return
    for player in game.players:
        if player.name != game.me and player.tiles is None:
            prompt = tr("{name}'s tiles, in any order:", name=player.name)
            yield SetUpQuestion(prompt, "tiles", player.name)
    if lacks_centre(game):
        yield SetUpQuestion(tr("The tiles in the centre:"), "centre")
    if len(game.players) > 1 and not game.are_entries_light:
        yield SetUpQuestion(tr("Who starts? (Enter for {name})", name=game.names[0]), "turn")
