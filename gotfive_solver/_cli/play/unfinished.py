"""Lines that stop short, such as `17 i 17`. The rest is asked for, not read as a new line."""

from __future__ import annotations

from dataclasses import replace

from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.keyboard import Pipe
from gotfive_solver._editing.commands import Edit, Enter, RecordChange
from gotfive_solver._editing.prompts import Replies
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.command_lines import CommandLines
from gotfive_solver._formats.line_words import spelt_out_verb, split_verb
from gotfive_solver._game.record import Clue, Event, Guess, colour_order
from gotfive_solver._game.wording import describe_question
from gotfive_solver._rules.questions import Value
from gotfive_solver._text.message import capitalised, joined, tr
from gotfive_solver._text.words import YES_OR_NO, whole_number, words_in


def finished(dialogue: Dialogue, lines: CommandLines, name: str | None, line: str) -> str | None:
    """The whole line, or None if the player drops it."""
    if (question := _question(lines, name, line)) is None:
        return line
    if isinstance(pipe := dialogue.keyboard, Pipe) and not pipe.interactive:
        # A pipe's next line is the answer only if it can be. Otherwise this one is refused.
        if _last_event(lines, name, line):
            dialogue.screen.say(question)
            if _is_answered(_last_event(lines, name, f"{line} {pipe.peek()}")):
                return f"{line} {dialogue.read(question)}"
        return line

    def understand(reply: str) -> str | None:
        if not reply or spelt_out_verb(reply) == "undo":
            return None
        _command(lines, name, f"{line} {reply}")
        return finished(dialogue, lines, name, f"{line} {reply}")

    return dialogue.ask(question, understand)


def _question(lines: CommandLines, name: str | None, line: str) -> str | None:
    """What to ask, if the line lacks only its end."""
    verb, rest = split_verb(line)
    if verb in ("edit", "insert") and (number := whole_number(rest)) is not None:
        if verb == "edit":
            return tr("What should event {n} be?", n=number)
        return tr("What comes before event {n}?", n=number)
    game = lines.game
    event = _last_event(lines, name, line)
    if event is None and words_in(line)[-1] not in YES_OR_NO:
        # A guess can't be read at all without its verdict.
        event = _last_event(lines, name, f"{line} no")
        if isinstance(event, Guess) and event.tiles:
            return tr("Was {tiles} right? (y/n)", tiles=joined(sorted(event.tiles)))
        return None
    if not isinstance(event, Clue) or event.answer is not None:
        return None
    if (player := game.player(event.player)).tiles is not None:
        return None
    asked = describe_question(colour_order(game, player), event.question)
    clue = capitalised(tr("{name}'s clue: {answer}", name=player.name, answer=asked))
    size = game.deck.rack_size
    if event.question.answer_type is Value.YES_OR_NO:
        return tr("{clue}. The answer? (y/n)", clue=clue)
    if event.question.answer_type is Value.GAP:
        return tr("{clue}. Which gap? (0 to {n})", clue=clue, n=size)
    return tr("{clue}. How many? (0 to {n})", clue=clue, n=size)


def _is_answered(event: Event | None) -> bool:
    return isinstance(event, Clue) and event.answer is not None


def _command(lines: CommandLines, name: str | None, line: str) -> RecordChange:
    """Reads a line for its form alone: an answer may be missing, and nothing is asked."""
    notation = replace(lines.notation, checks_answers=False)
    return replace(lines, notation=notation, replies=Replies(can_ask=False)).change(name, line)


def _last_event(lines: CommandLines, name: str | None, line: str) -> Event | None:
    try:
        command = _command(lines, name, line)
    except InvalidInput:
        return None
    return command.events[-1] if isinstance(command, Enter | Edit) else None
